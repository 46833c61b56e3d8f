"""The one way in which a result reaches a file: whole or not at all, and never over other work."""

import errno
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from symbounds.core.arguments import as_path
from symbounds.core.errors import InputError

_BYTES_TO_RECOGNISE = 2**24
_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/(\d+)")
# The folder is closed to us, or the file is mounted by itself.
_NO_RENAMING = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY)


@dataclass(frozen=True)
class FileKind:
    """A kind of output. `recognises` tells from a file's content whether it is one."""

    name: str
    recognises: Callable[[bytes], object]

    def require_writable(self, path: object, inputs: Iterable[str | Path] = ()) -> None:
        """Refuse a place that holds an input, or anything but an earlier output of this kind."""
        file = as_path(path)
        with _explained(file):
            found = _status(file)
            if found is None:
                os.stat(file.resolve().parent)
            elif stat.S_ISDIR(found.st_mode):
                raise InputError(f"cannot write {file}: it is a folder")
            elif stat.S_ISREG(found.st_mode) and _descriptor(file) is None:
                if any(os.path.exists(each) and file.samefile(each) for each in inputs):
                    raise InputError(f"{file} is an input, so it is not overwritten")
                self._require_replaceable(file, found)

    def _require_replaceable(self, file: Path, found: os.stat_result) -> None:
        with file.open("rb") as stream:
            content = stream.read(_BYTES_TO_RECOGNISE)
        if content.strip() and not self.recognises(content):
            raise InputError(
                f"{file} exists and is not {self.name}, so it is not overwritten;"
                " choose another name, or remove it first"
            )
        if not (found.st_mode & 0o222 and os.access(file, os.W_OK)):
            raise InputError(f"cannot write {file}: it is read-only")

    def write(self, path: object, content: str | bytes, inputs: Iterable[str | Path] = ()) -> None:
        """Write to a file, through any link. A pipe or a device takes the content as it comes."""
        self.require_writable(path, inputs)
        file = as_path(path)
        data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
        with _explained(file):
            found, descriptor = _status(file), _descriptor(file)
            if descriptor is not None or (found and not stat.S_ISREG(found.st_mode)):
                with open(file if descriptor is None else os.dup(descriptor), "wb") as stream:
                    stream.write(data)
            elif found and found.st_nlink > 1:
                _rewrite(file, data)
            else:
                try:
                    _replace(file.resolve(), data, found)
                except OSError as error:
                    if not found or error.errno not in _NO_RENAMING:
                        raise
                    _rewrite(file, data)


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None


def _status(file: Path) -> os.stat_result | None:
    try:
        return file.stat()
    except FileNotFoundError:
        return None


def _descriptor(file: Path) -> int | None:
    """The stream of this process that the path stands for, as /dev/stdout does."""
    if named := _DESCRIPTOR.fullmatch(str(file)):
        return int(named[1])
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(file.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _replace(file: Path, data: bytes, old: os.stat_result | None) -> None:
    """Write beside the file, and then take its name in one step."""
    draft = file.with_name(f".symbounds-{os.urandom(8).hex()}")
    try:
        with draft.open("xb") as stream:
            if old:
                with suppress(PermissionError, AttributeError):  # Windows has no owners.
                    os.chown(draft, old.st_uid, old.st_gid)
                draft.chmod(stat.S_IMODE(old.st_mode))
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink()


def _rewrite(file: Path, data: bytes) -> None:
    """Write into the file itself. Its old content still has its room, should it be needed again."""
    with file.open("r+b", buffering=0) as stream:

        def put(content: bytes) -> None:
            stream.seek(0)
            while content:
                content = content[stream.write(content) :]
            stream.truncate()

        old = stream.readall()
        try:
            put(data)
        except BaseException:
            put(old)
            raise
