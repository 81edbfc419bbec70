"""The one table reader: file -> rows of text -> named columns -> schema."""

from mlcore.data.notes import Note
from mlcore.data.numerals import parse_number
from mlcore.data.options import ENCODINGS, SEPARATORS, ReadOptions
from mlcore.data.reading.new_rows import NewRows, read_new_rows
from mlcore.data.reading.read import read_table
from mlcore.data.table import Table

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
