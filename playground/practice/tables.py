"""A table to work on by hand: made up, or taken from the user's."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from mlcore import InputError
from mlcore.data import Column, Schema
from playground.document.words import count
from playground.id3.lab import ID3Lab
from playground.id3.new_rows import as_text
from playground.id3.scene import ID3Scene
from playground.practice import stories
from playground.practice.dice import Dice
from playground.practice.draft import Draft
from playground.tables.record import TableRecord

Cells = dict[str, list[str]]  # column by column, with the target last

MOST_OWN_ROWS = 17
MOST_OWN_ATTRIBUTES = 4


def table_lab(draft: Draft, sizes: Sequence[int], measured: bool = False) -> ID3Lab:
    """`measured` gives a made-up table a numeric attribute."""
    story, size = draft.plan.pick(stories.TABLES), draft.plan.pick(sizes)
    if draft.own:
        return _part_of(draft.own.tree, draft, size)
    numeric = story.measure[:1] if measured else ()
    return ID3Lab(_scene(made_up_cells(story, draft.dice, size, measured), numeric, story.about))


def with_held_out(lab: ID3Lab, dice: Dice, share: float, **settings: object) -> ID3Lab:
    total = len(lab.table.y)
    rows = ", ".join(str(row + 1) for row in dice.places(total, max(1, round(share * total))))
    return with_settings(lab, held_out="rows", test_rows=rows, **settings)


def origin(draft: Draft, lab: ID3Lab) -> str:
    """What an exercise is about, where it does not show the table."""
    return f"This is from “{draft.own.tree.scene.title}”." if draft.own else lab.scene.about


def with_settings(lab: ID3Lab, **settings: object) -> ID3Lab:
    return ID3Lab(lab.scene.but(**settings), memory=lab.memory)


def made_up_cells(story: stories.TableStory, dice: Dice, size: int, measured: bool) -> Cells:
    attributes: dict[str, Sequence[object]] = dict(story.attributes)
    if measured:
        attributes[story.measure[0]] = story.measure[1]
    cells, scores = {}, [dice.between(0, 6) for _ in range(size)]
    for name, values in attributes.items():
        # One value is more common than the others, so that the branches differ in size.
        places = [*range(len(values)), dice.between(0, len(values) - 1)]
        drawn, weight = [dice.pick(places) for _ in range(size)], dice.between(2, 10)
        cells[name] = [str(values[place]) for place in drawn]
        scores = [s + weight * n // (len(values) - 1) for s, n in zip(scores, drawn, strict=True)]
    lowest, span = min(scores), max(scores) - min(scores) + 1
    cells[story.target] = [story.classes[(s - lowest) * len(story.classes) // span] for s in scores]
    return cells


def _part_of(own: ID3Lab, draft: Draft, size: int) -> ID3Lab:
    table, total = own.table, len(own.table.y)
    if table.predicts_numbers:
        raise InputError("This exercise needs classes, and your table's target is a number.")
    rows = draft.rows(table.y.cat.codes.to_numpy(), total if total <= MOST_OWN_ROWS else size)
    part = table.X.iloc[rows, draft.dice.places(table.X.shape[1], MOST_OWN_ATTRIBUTES)]
    texts = [as_text(part, place) for place in range(len(rows))]
    cells = {name: [row[name] for row in texts] for name in part}
    cells[table.target] = table.y.take(rows).tolist()
    some = f"{len(rows)} of the" if len(rows) < total else "the"
    width = table.X.shape[1]
    fewer = f", in {part.shape[1]} of its {width} attributes" if part.shape[1] < width else ""
    about = f"These are {some} {count(total, 'row')} of “{own.scene.title}”{fewer}."
    numeric = tuple(name for name in table.numeric if name in part)
    return ID3Lab(_scene(cells, numeric, about).but(notation=own.scene.notation))


def record_of(cells: Cells, numeric: Sequence[str]) -> TableRecord:
    *columns, last = (Column(n, kind="number" if n in numeric else "category") for n in cells)
    schema = Schema((*columns, replace(last, role="target")), merge_spellings=False)
    return TableRecord.of(pd.DataFrame(cells), schema)


def _scene(cells: Cells, numeric: Sequence[str], about: str) -> ID3Scene:
    return ID3Scene(title="An exercise", about=about, data=record_of(cells, numeric))
