"""Data files as people save them: delimited text, NumPy arrays and LIBSVM."""

from symbounds.experiments.data.read import read_data
from symbounds.experiments.data.table import Data

__all__ = ["Data", "read_data"]
