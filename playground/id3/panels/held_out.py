"""Does the tree generalise? Testing on rows that it was not grown on."""

from contextlib import suppress

from mlcore import InputError
from playground.bridge.component import chart
from playground.evaluation import panels as evaluation
from playground.id3.figures.charts import size_figure
from playground.id3.lab import ID3Lab
from playground.id3.panels.picture import other_tree
from playground.id3.words import scores
from playground.panels import text
from playground.panels.present import shows_controls
from playground.panels.widgets import folded


def test_picture(lab: ID3Lab) -> None:
    tree = lab.tested
    held = lab.held_out()
    status = f"The test rows, in a tree grown on {tree.root_.n_rows:,} others"
    other_tree("tested", tree, status=status, poured=(held.X, held.y))


def test_panel(lab: ID3Lab) -> None:
    if shows_controls():
        choose_rows("Test rows")
    with suppress(InputError):  # the reason stands in the tree's place
        evaluation.show_scores("test", lab.test_scores(), *scores.about_the_test(lab))
        by_size, regression = lab.accuracy_by_size(), lab.regression
        label = f"Training and test {'error' if regression else 'accuracy'} against tree size"
        chart("sizes", size_figure(by_size, regression), label)
        folded("As a table", lambda: text.show("by-size", scores.sizes_table(by_size, regression)))
    folded("Cross-validation", lambda: evaluation.cross_validation("id3", lab.fold_scores))


def choose_rows(purpose: str) -> None:
    evaluation.choose_rows("id3", purpose, resets={"prune_step": 0})
