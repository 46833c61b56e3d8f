"""Data files as people save them: delimited text, NumPy arrays and LIBSVM."""

from symbounds.data.read import read_data
from symbounds.data.table import Data

__all__ = ["Data", "read_data"]
