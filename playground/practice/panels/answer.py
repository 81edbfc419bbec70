"""One answer to type or choose, and a mark."""

import html

import streamlit as st

from playground.bridge.visit import visit
from playground.document.blocks import Paragraph
from playground.document.render import to_text
from playground.panels import text
from playground.practice import Exercise
from playground.practice.marking import LONGEST_ANSWER, SIGNS, Amount, Count, Mark, MultipleChoice
from playground.practice.panels.desk import attempt_at, record

HOW_TO_ANSWER = {
    MultipleChoice: "Work it out on paper, then choose. If answers tie, any of them is right.",
    Count: "Work it out on paper. A point is an error if the vote is not for its own class.",
    Amount: "Work it out on paper, to three decimals. A fraction or a decimal comma is fine.",
}


def one_answer(exercise: Exercise, key: MultipleChoice | Count | Amount) -> None:
    answer = attempt_at(exercise).answer
    # After a reload the box is first made before the tab's answer arrives, so it is made anew.
    name = f"answer {exercise.fingerprint} {visit().restored}"

    def check() -> None:
        record(exercise, answer=st.session_state[name] or "")

    with (
        st.form("answer form", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        label = text.label(_plain(key.label))
        if isinstance(key, MultipleChoice):
            chosen = key.options.index(answer) if answer in key.options else None
            st.radio(
                label, key.options, chosen, text.label, key=name, horizontal=True, width="stretch"
            )
        else:
            st.text_input(label, answer or "", LONGEST_ANSWER, key=name, autocomplete="off")
        st.form_submit_button("Check", type="primary", on_click=check)
    show_mark(None if answer is None else key.mark(answer), HOW_TO_ANSWER[type(key)])


def show_mark(mark: Mark | None, how_to: str) -> None:
    if mark is None:
        st.html(f'<p class="mark unmarked" data-testid="mark">{how_to}</p>')
        return
    words = f'<span aria-hidden="true">{SIGNS[mark.verdict]}</span>{html.escape(_plain(mark.text))}'
    st.html(f'<p class="mark {mark.verdict}" role="alert" data-testid="mark">{words}</p>')


def _plain(sentence: str) -> str:
    """Some notations have subscripts, which only a document can show."""
    return to_text([Paragraph(sentence)]).strip()
