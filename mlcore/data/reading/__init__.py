"""The one table reader: bytes -> grid of text -> header and body -> attributes and class."""

from mlcore.data.reading.new_rows import NewRows, read_new_rows
from mlcore.data.reading.numerals import parse_number
from mlcore.data.reading.options import ENCODINGS, SEPARATORS, Note, ReadOptions
from mlcore.data.reading.read import read_table
from mlcore.data.reading.table import Table

__all__ = [
    "ENCODINGS",
    "SEPARATORS",
    "NewRows",
    "Note",
    "ReadOptions",
    "Table",
    "parse_number",
    "read_new_rows",
    "read_table",
]
