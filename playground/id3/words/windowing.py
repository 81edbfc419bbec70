"""Windowing in words: each round's window, its exceptions, and those that are added."""

from mlcore import Table
from mlcore.id3 import Windowing
from mlcore.id3.windowing import PATIENT_ROUNDS
from playground.document.blocks import Document, Grid, Heading, Paragraph
from playground.document.words import count, row_list
from playground.id3.words.grids import rows_grid

MOST_ROWS = 20
CHANGE_OF_PACE = (
    f" After round {PATIENT_ROUNDS}, “Add up to” no longer holds: a round adds up to as many rows "
    "as the window has, so that windowing comes to an end."
)


def round_verdict(table: Table, run: Windowing, place: int) -> str:
    round_, numbers = run.rounds[place], table.row_numbers
    grown = (
        f"A window of {count(len(round_.window), 'row')} ({row_list(numbers[round_.window])}) "
        f"gives a tree with {count(round_.tree.n_leaves_, 'leaf', 'leaves')}."
    )
    if not (outside := len(numbers) - len(round_.window)):
        return f"{grown} The window holds every row, so windowing ends."
    if not len(round_.exceptions):
        return f"{grown} It gets every row outside the window right, so windowing ends."
    if round_.took_all:
        added = "The window is growing too slowly, so all the other rows join it."
    elif len(round_.added) == len(round_.exceptions):
        added = f"{'That row joins' if len(round_.added) == 1 else 'They all join'} the window."
    else:
        added = f"Of these, the window takes {row_list(numbers[round_.added])}, drawn at random."
    if round_.hurried and not round_.took_all:
        added += CHANGE_OF_PACE
    return (
        f"{grown} Of the {count(outside, 'row')} outside, it gets "
        f"{len(round_.exceptions):,} wrong: {row_list(numbers[round_.exceptions])}. {added}"
    )


def round_rows(table: Table, run: Windowing, place: int) -> Document:
    round_ = run.rounds[place]
    document: Document = []
    if len(round_.exceptions):
        document.append(Heading("The exceptions; those added are in bold", 4))
        document += rows_grid(table, round_.exceptions, MOST_ROWS, marked=round_.added)
    return [*document, Heading("The window", 4), *rows_grid(table, round_.window, MOST_ROWS)]


def windowing_summary(table: Table, run: Windowing) -> Paragraph:
    used = f"{len(run.rounds[-1].window):,} of {count(len(table.y), 'row')}"
    pace = CHANGE_OF_PACE * any(round_.hurried for round_ in run.rounds)
    return Paragraph(f"Windowing ended after {count(len(run.rounds), 'round')}, with {used}.{pace}")


def rounds_table(run: Windowing) -> Grid:
    rows = [
        [f"{n:,}" for n in (number, len(round_.window), len(round_.exceptions), len(round_.added))]
        for number, round_ in enumerate(run.rounds, 1)
    ]
    return Grid(["Round", "Window", "Exceptions", "Added"], rows)
