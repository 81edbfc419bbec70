"""The table that a command is given."""

import argparse
import sys
from collections.abc import Callable
from typing import Any

from mlcore import InputError, ReadOptions, Table, read_table
from mlcore.data import Note
from playground.document.render import one_line
from playground.document.words import listed
from playground.work.host import host_limits

KINDS = {"class": "category", "number": "number"}
READING = ("target", "columns", "numeric", "sheet", "encoding", "separator", "header")


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a table: CSV, text, Excel, ODS, ARFF or Markdown")
    parser.add_argument("--target", help="the class column")
    parser.add_argument("--predict", choices=list(KINDS), help="guessed unless given")
    parser.add_argument(
        "--columns", type=comma_list, help="the attributes to use, with commas between"
    )
    for guessed in ("sheet", "encoding", "separator"):
        parser.add_argument(f"--{guessed}", help="guessed unless given")
    parser.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="guessed unless given"
    )


def comma_list(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def table_of(options: argparse.Namespace, settled: Callable[[Note], object] | None = None) -> Table:
    """Its notes go to stderr, except those on guesses that the command itself settles."""
    given: dict[str, Any] = {name: getattr(options, name, None) for name in READING}
    if options.separator in ("\\t", "tab"):
        given["separator"] = "\t"
    table = read_table(options.file, ReadOptions(**given), host_limits())
    for name in (*(given["columns"] or ()), *(given["numeric"] or ())):
        if name not in table.names:
            raise InputError(f"The table has no column {name}. It has {listed(table.names)}.")
    notes = [line for line in table.notes if not (settled and settled(line))]
    if options.predict:
        notes = [line for line in notes if line.offer not in KINDS.values()]
        schema = table.schema.with_column(table.target, kind=KINDS[options.predict])
        guesses, table = table.guesses, Table.of(table.cells, schema, host_limits())
        table.guesses = guesses
    note("" if options.target else f"The class column is {table.target}.", *notes)
    return table


def note(*lines: str) -> None:
    for line in filter(None, lines):
        print(f"note: {one_line(line)}", file=sys.stderr)
