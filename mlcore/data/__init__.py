"""Tables. A file is read once, into cells and a schema; X and y follow from those two."""

from mlcore.data.notes import Note, ReadError
from mlcore.data.numerals import cell_text, parse_number
from mlcore.data.options import ENCODINGS, FILE_OPTIONS, SEPARATORS, SHAPES, ReadOptions
from mlcore.data.reading import NewRows, guess_schema, read_new_rows, read_table
from mlcore.data.reading.new_rows import renamed_cells
from mlcore.data.reading.version_1 import read_version_1
from mlcore.data.schema import Column, Schema
from mlcore.data.table import Table
from mlcore.data.writing import dump_cells, load_cells, write_csv, write_table

__all__ = [
    "ENCODINGS",
    "FILE_OPTIONS",
    "SEPARATORS",
    "SHAPES",
    "Column",
    "NewRows",
    "Note",
    "ReadError",
    "ReadOptions",
    "Schema",
    "Table",
    "cell_text",
    "dump_cells",
    "guess_schema",
    "load_cells",
    "parse_number",
    "read_new_rows",
    "read_table",
    "read_version_1",
    "renamed_cells",
    "write_csv",
    "write_table",
]
