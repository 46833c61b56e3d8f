"""NumPy's .npy and .npz files, read without pickle."""

import math
import zipfile
import zlib
from io import BytesIO
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from symbounds.core.errors import InputError, nearest_hint
from symbounds.data.table import (
    LABEL_NAMES,
    Columns,
    Data,
    ReadingOptions,
    require_room,
)
from symbounds.experiments import validation

_POINT_NAMES = ("x", "data", "points", "features")
_DAMAGE = (ValueError, EOFError, TokenError, zipfile.BadZipFile, zlib.error, RuntimeError)


def read_npy(content: bytes, options: ReadingOptions) -> Data:
    return _split(_array(BytesIO(content)), options, ())


def read_npz(content: bytes, options: ReadingOptions) -> Data:
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            return _from_archive(archive, options)
    except _DAMAGE as error:
        raise InputError(f"the archive is damaged: {error}") from error


def _from_archive(archive: zipfile.ZipFile, options: ReadingOptions) -> Data:
    names = [name.removesuffix(".npy") for name in archive.namelist() if name.endswith(".npy")]
    if not names:
        raise InputError("it is a workbook or an archive without arrays; save the table as CSV")
    if {"data", "format", "shape"} <= set(names):
        raise InputError("it holds a sparse matrix; save it as a dense array or as LIBSVM")
    labels_name = _labels_name(names, options)
    points_name = _points_name([name for name in names if name != labels_name], options.array)
    unused = [name for name in names if name not in (points_name, labels_name)]
    notes = (f"read the array {points_name}, and not {', '.join(unused)}",) if unused else ()
    points = _array(archive.open(f"{points_name}.npy"))
    if labels_name is None:
        return _split(points, options, notes)
    matrix = _split(points, ReadingOptions(ignore=options.ignore), ()).points
    labels = _labels(_array(archive.open(f"{labels_name}.npy")))
    if len(labels) != len(matrix):
        raise InputError(
            f"{points_name} has {len(matrix)} rows, but {labels_name} has {len(labels)} labels"
        )
    return Data(matrix, labels, notes=(*notes, f"the labels are the array {labels_name}"))


def _labels_name(names: list[str], options: ReadingOptions) -> str | None:
    if options.label is not None:
        return str(options.label) if options.label in names else None
    if not options.labelled or len(names) == 1:
        return None
    name = next((name for name in names if name.lower() in LABEL_NAMES), None)
    if name is None:
        raise InputError(f"it holds the arrays {', '.join(names)}; name the labels with --label")
    return name


def _points_name(names: list[str], wanted: str | None) -> str:
    listed = ", ".join(names) or "none"
    if wanted is not None:
        if wanted not in names:
            hint = nearest_hint(wanted, names)
            raise InputError(f"there is no array {wanted}; it holds {listed}{hint}")
        return wanted
    likely = names if len(names) == 1 else [n for n in names if n.lower() in _POINT_NAMES]
    if len(likely) != 1:
        raise InputError(f"its arrays for the points are {listed}; choose one with --array")
    return likely[0]


def _array(file: IO[bytes]) -> NDArray[Any]:
    """The header is read first, so that no claim of a huge shape is acted on."""
    formats = np.lib.format
    try:
        is_first = formats.read_magic(file) == (1, 0)
        read_header = formats.read_array_header_1_0 if is_first else formats.read_array_header_2_0
        shape, _, dtype = read_header(file)
        if dtype.hasobject:
            raise InputError(
                "it holds Python objects, which only pickle could load, and pickle can run code; "
                "save an array of numbers"
            )
        require_room(shape[0] if shape else 1, math.prod(shape[1:]) * -(-dtype.itemsize // 8))
        file.seek(0)
        return formats.read_array(file, allow_pickle=False)
    except _DAMAGE as error:
        raise InputError(f"the array is damaged: {error}") from error


def _matrix(array: NDArray[Any]) -> validation.Floats:
    matrix = validation.table(array, "the array")
    validation.largest_entry(matrix, "the array")
    return matrix


def _labels(array: NDArray[Any]) -> NDArray[Any]:
    if array.ndim == 0 or array.size != len(array):
        raise InputError(f"the labels must be one for each row; got the shape {array.shape}")
    return array.ravel().astype(str) if array.dtype.kind in "SU" else _matrix(array).ravel()


def _split(array: NDArray[Any], options: ReadingOptions, notes: tuple[str, ...]) -> Data:
    matrix = _matrix(array)
    columns = Columns.chosen(options, None, matrix.shape[1])
    points = matrix if len(columns.points) == matrix.shape[1] else matrix[:, columns.points]
    labels = None if columns.label is None else matrix[:, columns.label]
    return Data(points, labels, notes=(*notes, *columns.notes))
