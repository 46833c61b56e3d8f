"""Read a data file, in the format that its content shows."""

import os
from collections.abc import Iterable
from dataclasses import replace
from io import StringIO
from pathlib import Path

from symbounds.core.arguments import as_path, several
from symbounds.core.decoding import decode, require_encoding
from symbounds.core.errors import InputError, LimitError
from symbounds.data.delimited import read_delimited
from symbounds.data.libsvm import looks_like_libsvm, read_libsvm
from symbounds.data.numpy_files import read_npy, read_npz
from symbounds.data.table import Data, ReadingOptions

MOST_BYTES = 2 * 10**9

_LIBSVM_SUFFIXES = (".libsvm", ".svm", ".svmlight")
_REFUSED = {
    (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ"): "it is compressed; unpack it first",
    (b"\xd0\xcf\x11\xe0", b"PAR1", b"\x89HDF"): "it is in a binary format; save it as CSV",
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"): "it is a pickle, which could run code",
}


def read_data(
    path: str | os.PathLike[str],
    *,
    label: str | int | None = None,
    labelled: bool = False,
    ignore: Iterable[str | int] = (),
    header: bool | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    array: str | None = None,
    like: Data | None = None,
    encoding: str | None = None,
) -> Data:
    """The rows of a CSV, TSV, .npy, .npz or LIBSVM file. Its content tells which it is.

    `label` sets a column aside: a name, a number from 1, "first" or "last", or an array of an .npz
    file. With `labelled` and no `label`, that is a column named label, class or target, else the
    only column of text, else y, else the last. `ignore` lists columns to leave out. `array` picks
    the points of an .npz file. `header`, `delimiter`, `decimal` and `encoding` are found unless
    given. `like` is data whose columns these must match, such as the training set of a test set.
    """
    if decimal not in (None, ".", ","):
        raise InputError(f'the decimal mark must be "." or ","; got {decimal}')
    require_encoding(encoding)
    options = ReadingOptions(
        label=label,
        labelled=labelled,
        ignore=several(ignore),
        header=header,
        delimiter=delimiter,
        decimal=decimal,
        array=array,
        encoding=encoding,
        like=like,
    )
    file = as_path(path)
    try:
        data = _parse(_content(file), file.suffix.lower(), options)
        return data if like is None else _aligned(data, like)
    except InputError as error:
        raise type(error)(f"{os.fspath(path)}: {error}") from error
    except MemoryError:
        raise LimitError(f"{os.fspath(path)}: its numbers do not fit into memory") from None


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # A pipe has no size, so it is read up to the limit.
            content = b"" if size > MOST_BYTES else file.read((size or MOST_BYTES) + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"it cannot be read: {getattr(error, 'strerror', error)}") from error
    if max(size, len(content)) > MOST_BYTES:
        raise LimitError(f"it is larger than {MOST_BYTES:,} bytes")
    return content


def _parse(content: bytes, suffix: str, options: ReadingOptions) -> Data:
    if content.startswith(b"\x93NUMPY"):
        return read_npy(content, options)
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_npz(content, options)
    for marks, reason in _REFUSED.items():
        if content.startswith(marks):
            raise InputError(reason)
    if suffix in (".npy", ".npz"):
        raise InputError("it is not a NumPy file, despite its name")
    text, notes = decode(content, options.encoding)
    lines = StringIO(text.rstrip("\x1a")).readlines()
    if not any(line.strip() for line in lines):
        raise InputError("it is empty")
    is_libsvm = suffix in _LIBSVM_SUFFIXES or looks_like_libsvm(lines)
    data = (read_libsvm if is_libsvm else read_delimited)(lines, options)
    return replace(data, notes=(*notes, *data.notes))


def _aligned(data: Data, like: Data) -> Data:
    ours, theirs = data.points.shape[1], like.points.shape[1]
    if ours != theirs:
        raise InputError(f"it has {ours} columns of numbers, but the other file has {theirs}")
    if data.columns is None or like.columns is None or data.columns == like.columns:
        return data
    if strays := [name for name in like.columns if data.columns.count(name) != 1]:
        raise InputError(f'it must have one column "{strays[0]}", as the other file does')
    points = data.points[:, [data.columns.index(name) for name in like.columns]]
    notes = (*data.notes, "the columns were put in the order of the other file")
    return replace(data, points=points, columns=like.columns, notes=notes)
