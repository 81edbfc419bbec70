"""What a page asks while its answer is hidden, with all that the answer depends on."""

import numpy as np

from playground.document.blocks import Document, Grid, Heading, Paragraph, Remark
from playground.document.words import count, listed
from playground.id3 import new_rows
from playground.id3.lab import ID3Lab
from playground.id3.words.grids import rows_grid
from playground.id3.words.phrases import CRITERION_NAMES
from playground.id3.words.summaries import rows_in_words

MOST_ROWS = 500
QUESTIONS = {
    "classify": "What does the tree say of {target} for this row?",
    "rules": "Which rules does the tree give for {target}?",
    "windowing": "Which tree does windowing grow to predict {target}?",
    "test": "How well does the tree predict {target} for the held-out rows?",
    "prune": "What is left of the tree for {target} after pruning?",
}


def question(lab: ID3Lab) -> Document:
    scene, table = lab.scene, lab.table
    asked = QUESTIONS.get(scene.panel, "Which tree does ID3 grow to predict {target}?")
    document: Document = [Heading(asked.format(target=table.target))]
    if scene.panel == "classify":
        row = new_rows.chosen_row(lab)
        document.append(Grid(list(row), [list(row.values())]))
    rules = [f"Each node splits on the highest {CRITERION_NAMES[scene.criterion]}."]
    if scene.max_depth is not None:
        rules.append(f"The depth limit is {scene.max_depth}.")
    if scene.stop_at_zero_gain:
        rules.append("Growth stops at zero gain.")
    if table.numeric:
        rules.append(f"Split at thresholds: {listed(table.numeric, MOST_ROWS)}.")
    document.append(Paragraph(" ".join(rules)))
    if scene.panel in ("test", "prune") or scene.use == "pruned":
        held = lab.held_out()
        if held.row_numbers is not None:
            document.append(Paragraph(f"Held out: {rows_in_words(held.row_numbers, MOST_ROWS)}."))
        else:
            document.append(Remark(f"{count(len(held.y), 'row')} of a second file are held out."))
    return [*document, *rows_grid(table, np.arange(len(table.y)), MOST_ROWS)]
