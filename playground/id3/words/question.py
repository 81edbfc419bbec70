"""What a page asks while its answer is hidden, with all that the answer depends on."""

import numpy as np

from mlcore import Table
from mlcore.id3 import Path, Settings
from playground.document.blocks import Document, Grid, Heading, Paragraph, Remark
from playground.document.words import as_typed, count, listed, row_list
from playground.id3 import new_rows
from playground.id3.lab import ID3Lab
from playground.id3.options import GROWTH, PARAMETERS
from playground.id3.words.grids import cell, rows_grid
from playground.id3.words.phrases import clipped, group_text

MOST_ROWS = 500
TIES = "Ties go to the leftmost column, the lowest threshold, and the class that comes first."
QUESTIONS = {
    "classify": "What does the tree say of {target} for this row?",
    "rules": "Which rules does the tree give for {target}?",
    "windowing": "Which tree does windowing grow to predict {target}?",
    "test": "How well does the tree predict {target} for the held-out rows?",
    "prune": "What is left of the tree for {target} after pruning?",
}


def question(lab: ID3Lab) -> Document:
    table, panel = lab.table, lab.scene.panel
    asked = QUESTIONS.get(panel, "Which tree does {method} grow to predict {target}?")
    document: Document = [Heading(asked.format(method=lab.method.title, target=table.target))]
    if panel == "classify":
        row = new_rows.chosen_row(lab)
        document.append(Grid(list(row), [list(row.values())]))
    use = {"prune": "pruned", "windowing": "windowed"}.get(panel, lab.use)
    sentences = [f"Method: {lab.method.title}.", *settings_in_words(lab.settings, table)]
    if use == "windowed":
        sentences += _windowing(lab)
    else:
        sentences += forced_in_words(lab.settings)
    if use == "pruned":
        sentences += pruning_in_words(lab)
    document += [Paragraph(" ".join(sentences)), Remark(TIES)]
    if panel == "test" or (use == "pruned" and lab.pruning_method.held_out):
        document += held_out_rows(lab)
    return [*document, *rows_grid(table, np.arange(len(table.y)), MOST_ROWS)]


def settings_in_words(settings: Settings, table: Table) -> list[str]:
    """Each choice that applies, and each limit that is set."""
    sentences = [
        f"{record.title}: {record.in_words(value)}."
        for record in GROWTH
        for value in [getattr(settings, record.name)]
        if record.applies(settings, table)
        and (record.choices or value != getattr(Settings(), record.name))
    ]
    if table.numeric:
        sentences.append(f"Split at thresholds: {listed(table.numeric, MOST_ROWS)}.")
    return sentences


def forced_in_words(settings: Settings) -> list[str]:
    sentences = []
    for path, choice in dict(settings.forced or ()).items():
        name, cut = choice if isinstance(choice, tuple) else (choice, None)
        how = f", {group_text(cut, whole=True)} against the rest" if isinstance(cut, tuple) else ""
        how = f" at {as_typed(cut)}" if isinstance(cut, float) else how
        done = "stop" if name is None else f"split on {clipped(name)}{how}"
        sentences.append(f"Forced {place_in_words(path)}: {done}.")
    return sentences


def place_in_words(path: Path) -> str:
    sides = {"<=": "is at most its threshold", ">": "is above its threshold"}
    steps = [f"{clipped(name)} {sides.get(key, 'is ' + clipped(key))}" for name, key in path]
    return f"where {' and '.join(steps)}" if steps else "at the root"


def pruning_in_words(lab: ID3Lab) -> list[str]:
    method = lab.pruning_method
    record = PARAMETERS[method.parameter]
    value = record.in_words(lab.scene.value_of(record.name))
    return [f"Pruning: {method.title}.", f"{record.title}: {value}."]


def _windowing(lab: ID3Lab) -> list[str]:
    """The draws are given, since nobody could make the same ones."""
    rounds, numbers = lab.windowing().rounds, lab.table.row_numbers
    drawn = [
        f"Round {number} adds only {row_list(numbers[round_.added], MOST_ROWS)}."
        for number, round_ in enumerate(rounds, 1)
        if len(round_.added) < len(round_.exceptions)
    ]
    whole = [f"Round {n} adds every row." for n, round_ in enumerate(rounds, 1) if round_.took_all]
    first = f"Windowing starts with {row_list(numbers[rounds[0].window], MOST_ROWS)}"
    return [f"{first}, and each round adds the rows that its tree gets wrong.", *drawn, *whole]


def held_out_rows(lab: ID3Lab) -> Document:
    held = lab.held_out()
    if not held.from_file:
        rows = row_list(held.row_numbers, MOST_ROWS)
        return [Paragraph(f"Held out, so that the tree is grown without them: {rows}.")]
    cells = zip(held.X[:MOST_ROWS].to_numpy(object), held.y[:MOST_ROWS], strict=True)
    first = f", of which these are the first {MOST_ROWS}" * (len(held.y) > MOST_ROWS)
    return [
        Paragraph(f"Held out: {count(len(held.y), 'row')} of a second table{first}."),
        Grid([*held.X.columns, lab.table.target], [[*map(cell, [*x, y])] for x, y in cells]),
        Paragraph("The tree is grown on these:"),
    ]
