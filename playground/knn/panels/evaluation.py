"""Choosing k, testing on points that the model has not seen, and answering a file of new rows."""

from functools import partial

import streamlit as st

from playground.bridge.component import chart
from playground.document.words import count
from playground.evaluation.panels import answer_a_file, choose_rows, cross_validation, show_scores
from playground.knn import evaluation
from playground.knn.figures.accuracy import curves_figure
from playground.knn.lab import KnnLab
from playground.knn.words import accuracy as words
from playground.panels import text
from playground.panels.present import shows_controls
from playground.panels.widgets import choices, explained, folded, progress, setting

ERRORS = {"rmse": "RMSE", "mae": "MAE"}


def choose_k_panel(lab: KnnLab) -> None:
    scene, k = lab.scene, lab.scene.settings.k
    with progress("Trying every k"):
        curves = evaluation.curves_by_k(lab)
    text.show("best-k", words.curves_summary(curves, k))
    pick = {"to": "knn", "field": "k", "least": 1, "most": len(curves.k)}
    chart("accuracy", curves_figure(curves, k), f"The {curves.score} against k", pick)
    if shows_controls():
        _curve_controls(lab, has_test="Test" in curves.lines)
    if scene.mark_errors and not scene.predicts_numbers:
        text.plain(words.missed_points(lab))
    folded("As a table", lambda: text.show("curve", words.curves_table(curves)))


def _curve_controls(lab: KnnLab, has_test: bool) -> None:
    text.quiet(
        "Click the curve to set k." + " Hold rows out in Test to add their line." * (not has_test)
    )
    if lab.scene.predicts_numbers:
        tip = "RMSE is the root of the mean squared error. MAE is the mean absolute error."
        setting(st.radio, "Error", "knn.error", horizontal=True, help=tip, **choices(ERRORS))
    else:
        tip = "Leave-one-out classifies each point from all the others."
        setting(
            st.toggle, "Ring the points that leave-one-out gets wrong", "knn.mark_errors", help=tip
        )


def test_panel(lab: KnnLab) -> None:
    scene = lab.scene
    folds = partial(cross_validation, "knn", partial(evaluation.fold_scores, lab))
    if shows_controls():
        choose_rows("knn", "Test rows")
    if scene.held_out == "split" and not len(lab.test):
        how = " Raise the share to test on unseen points, or use folds:" * shows_controls()
        text.plain(f"No point is held out.{how}")
        return folds()
    with explained():
        with progress("Testing"):
            scores = evaluation.test_scores(lab)
        show_scores("test", scores, remarks=words.about_the_test(lab, evaluation.held_out(lab)))
    return folded("Cross-validation", folds)


def classify_panel(lab: KnnLab) -> None:
    answer_a_file("knn", partial(evaluation.answers_to_file, lab))
    if lab.scene.new_rows is None:
        text.plain("Give a file with the same columns, and get an answer for every row.")
    if len(lab.test):
        text.quiet(f"Held out for testing, and not voting: {count(len(lab.test), 'point')}.")
    if asked := len(lab.scene.points.unlabelled):
        text.quiet(f"The table itself has {count(asked, 'row')} to answer. See Points, under Data.")
