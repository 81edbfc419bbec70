"""One query, step by step, with the textbook's code beside it."""

import streamlit as st

from playground.bridge.component import mount
from playground.charts.stepper import set_event, stepper
from playground.document.blocks import Document
from playground.knn.lab import Answer, KnnLab
from playground.knn.panels.answer import show_answer
from playground.knn.scene import QueryStep
from playground.knn.words import steps
from playground.panels import text
from playground.panels.code import show_code
from playground.panels.present import presenting, shows_controls
from playground.panels.widgets import setting


def step_shown(lab: KnnLab) -> int:
    return lab.scene.step if lab.scene.panel == "steps" and lab.answer else QueryStep.VOTE


def steps_panel(lab: KnnLab) -> None:
    """Present shows this for the answer too, so that a clicker can go back through its steps."""
    scene, step = lab.scene, step_shown(lab)
    has_code = scene.code and scene.panel == "steps"

    def write(lab: KnnLab, answer: Answer) -> Document:
        table = [] if has_code or scene.panel != "steps" else steps.step_table(lab, answer, step)
        return [*steps.step_summary(lab, answer, step), *table]

    if lab.answer:
        buttons = stepper("knn", "step", step, QueryStep.VOTE, steps.step_status(step))
        if scene.panel != "steps":
            leads_to = {"first": QueryStep.QUERY, "back": QueryStep.KEEP, "next": QueryStep.QUERY}
            buttons |= {n: set_event("knn", panel="steps", step=to) for n, to in leads_to.items()}
        mount("stepper", "stepper", buttons)
        if shows_controls():
            tip = "The algorithm in Python, with this step's lines lit."
            setting(st.toggle, "Code", "knn.code", help=tip)
    show_answer(lab, write)
    if lab.answer and has_code:
        show_code(*steps.step_code(lab, lab.answer, step))
        if not presenting():
            text.quiet(" ".join(filter(None, steps.code_remarks(lab))))
