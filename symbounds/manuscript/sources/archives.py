"""Unpack the text files of a download from Overleaf or arXiv into a scratch folder."""

import gzip
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from symbounds.core.errors import InputError, LimitError
from symbounds.manuscript.sources import files, size_limits

_SUFFIXES = (".zip", ".tar", ".gz", ".tgz")
_BROKEN = (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError, ValueError)
_CHUNK = 1 << 20


class _Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], Any] | None
    """None for a folder, a link or a device."""


def is_archive(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and files.is_file(path)


def unpack(archive: Path, folder: Path) -> None:
    """Only plain files are written, so that no link can lead out of the folder."""
    _require_size(archive.stat().st_size)
    total = 0
    try:
        for count, (name, size, opened) in enumerate(_members(archive), 1):
            _require_size(total := total + size)
            if count > size_limits.ARCHIVE_MEMBERS:
                raise LimitError(f"it holds more than {size_limits.ARCHIVE_MEMBERS:,} files")
            path = PurePosixPath(name.replace("\\", "/"))
            if not (opened and files.may_be_read(path.name)):
                continue
            if path.is_absolute() or ".." in path.parts or ":" in path.parts[0]:
                raise InputError(f"it holds {name[:200]}, which leads out of it")
            (target := folder / path).parent.mkdir(parents=True, exist_ok=True)
            with target.open("wb") as copy:
                shutil.copyfileobj(opened(), copy)
    except (*_BROKEN, OSError) as error:
        if isinstance(error, InputError):
            raise
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"it cannot be unpacked ({reason})") from None


def _require_size(size: int) -> None:
    if size > size_limits.ARCHIVE_BYTES:
        raise LimitError(
            f"it unpacks to more than the limit of {size_limits.ARCHIVE_BYTES // 10**6} MB"
        )


def _members(archive: Path) -> Iterator[_Member]:
    if archive.suffix.lower() == ".zip":
        with zipfile.ZipFile(archive) as packed:
            for info in packed.infolist():
                opened = None if info.is_dir() else partial(packed.open, info)
                yield _Member(info.filename, info.file_size, opened)
        return
    # A tar file's own headers can be of any size, so the whole is measured first.
    with TemporaryFile() as plain:
        with (
            open(archive, "rb") if archive.suffix.lower() == ".tar" else gzip.open(archive) as data
        ):
            while chunk := data.read(_CHUNK):
                _require_size(plain.tell() + plain.write(chunk))
        plain.seek(0)
        yield from _tar_members(plain, archive)


def _tar_members(plain: IO[bytes], archive: Path) -> Iterator[_Member]:
    name = archive.stem.lower()
    if (
        archive.suffix.lower() == ".gz"
        and not name.endswith(".tar")
        and not tarfile.is_tarfile(plain)
    ):
        # So arXiv sends a paper that has only one file.
        plain.seek(0)
        yield _Member(archive.stem + ".tex" * (not files.may_be_read(name)), 0, lambda: plain)
        return
    plain.seek(0)
    with tarfile.open(fileobj=plain, mode="r:") as packed:
        for info in packed:
            opened = partial(packed.extractfile, info) if info.isfile() else None
            yield _Member(info.name, info.size, opened)
