"""The controls and reports that both labs' Test and Classify panels are made of."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from playground.bridge.component import chart
from playground.bridge.visit import workspace
from playground.document.blocks import Block
from playground.evaluation import words
from playground.evaluation.answers import Answers
from playground.evaluation.figures import predictions_figure
from playground.evaluation.scene import MOST_FOLDS, MOST_PERCENT
from playground.evaluation.scores import Scores
from playground.panels import text
from playground.panels.paging import page
from playground.panels.present import shows_controls
from playground.panels.widgets import choices, download, explained, folded, progress, setting
from playground.tables.panels.loading import uploader
from playground.tables.source import Source

WAYS = {"split": "A random share", "rows": "Chosen rows", "file": "A second file"}
ROWS_A_PAGE, CLASSES_A_PAGE = 20, 6


def choose_rows(part: str, purpose: str, resets: Mapping[str, Any] | None = None) -> None:
    """`part` is the lab. A change also sets `resets`."""
    history = workspace().history(part)
    scene, field = history.now, partial(setting, resets=resets)
    with st.container(horizontal=True, gap="xsmall"):
        tip = "These rows are held out: the model does not learn from them."
        field(st.selectbox, purpose, f"{part}.held_out", help=tip, width=170, **choices(WAYS))
        if scene.held_out == "split":
            tip = "The same share of each class."
            share: dict[str, Any] = {
                "min_value": scene.least_percent,
                "max_value": MOST_PERCENT,
                "step": 5,
            }
            field(
                st.slider,
                "Share",
                f"{part}.test_percent",
                format="%d%%",
                help=tip,
                width=125,
                **share,
            )
            seed: dict[str, Any] = {"min_value": 0, "max_value": 999_999}
            field(st.number_input, "Seed", f"{part}.test_seed", width=80, **seed)
        elif scene.held_out == "rows":
            field(st.text_input, "Row numbers", f"{part}.test_rows", placeholder="4, 5, 8-10")
    if scene.held_out == "file":
        tip = "The same columns, with the right answers."
        uploader("The second table", f"{part} test file", _keep(part, "test_file", resets), tip)
        text.quiet(f"In use: {scene.test_file.name}" if scene.test_file else "")


def show_scores(name: str, scores: Scores, beside: str = "", remarks: Sequence[Block] = ()) -> None:
    text.show(name, [*words.scores_report(scores, beside), *remarks])
    if scores.regression:
        chart(f"{name}-predictions", predictions_figure(scores), "Predicted against actual")

    def working() -> None:
        things, size = ("rows", ROWS_A_PAGE) if scores.regression else ("classes", CLASSES_A_PAGE)
        things = things if scores.folds is None else f"{things} of the folds"
        shown = page(things, words.n_worked(scores), size)
        text.show(f"{name}-working", words.scores_working(scores, shown))

    folded("The working" if scores.folds is None else "The working, over all folds", working)


def cross_validation(part: str, score: Callable[[], Scores]) -> None:
    if shows_controls():
        tip = "The table is dealt into this many parts, and each is the test set once."
        setting(st.slider, "Folds", f"{part}.folds", min_value=2, max_value=MOST_FOLDS, help=tip)
    with explained():
        with progress("Testing each fold"):
            scores = score()
        show_scores("folds", scores)


def answer_a_file(part: str, answer: Callable[[Source], Answers]) -> None:
    tip = "Columns are matched by name, in any order. The column to predict may be left out."
    uploader(
        "Classify a file of new rows", f"{part} rows to classify", _keep(part, "new_rows"), tip
    )
    if (file := workspace().history(part).now.new_rows) is not None:
        with explained():
            with progress("Classifying"):
                answers = answer(file)
            _show_answers(answers)


def _show_answers(answers: Answers) -> None:
    text.show("answers", words.answers_summary(answers))
    with explained():
        answers.check_size(workspace().limits)
        download("Download the answers", answers.download, "answers.csv", "text/csv")
    shown = page("answers", len(answers.frame), ROWS_A_PAGE)
    text.show("answered-rows", [words.answers_grid(answers, shown)])


def _keep(
    part: str, field: str, resets: Mapping[str, Any] | None = None
) -> Callable[[str, bytes], None]:
    """A file that is refused is kept too, so that the reason stands where its results would."""

    def keep(name: str, content: bytes) -> None:
        history = workspace().history(part)
        history.edit(
            history.now.but(**(resets or {}), **{field: Source(name=name, content=content)})
        )

    return keep
