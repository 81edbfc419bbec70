"""The Practice page: choose an exercise, answer it, and hand it to a class."""

import html
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from mlcore import InputError
from playground.explain import practice
from playground.explain.document import Heading
from playground.explain.practice import KINDS, Assignment, Choice, Exercise, Mark, Own
from playground.explain.practice.marking import LONGEST_ANSWER, Bits, Count
from playground.explain.practice.sheet import Sheet
from playground.scene import files, links
from playground.scene.knn.fitted import KnnLab
from playground.scene.scene import Scene
from playground.scene.tree.model import TreeScene
from playground.ui import site, text
from playground.ui.id3.picture import other_tree
from playground.ui.knn.plane import plane
from playground.ui.sharing import page_address
from playground.ui.visit import visit, workspace
from playground.ui.widgets import (
    button,
    choices,
    control,
    download,
    explained,
    folded,
    popover,
    progress,
)

USUAL_SHEET = 6
MOST_ON_A_SHEET = 30
HOW_TO_ANSWER = {
    Choice: "Work it out on paper, then choose. If answers tie, any of them is right.",
    Count: "Work it out on paper. A point is an error if the vote is not for its own class.",
    Bits: "Work it out on paper, to three decimals. A fraction or a decimal comma is fine.",
}
SIGNS = {"right": "✓", "wrong": "✗", "hint": "?"}


@dataclass
class Desk:
    """What the page keeps while the visitor is on another."""

    assignment: Assignment = field(default_factory=Assignment)
    # For each part of the scene: the exercise that was opened there, and the data it covered.
    covered: dict[str, tuple[object, Own]] = field(default_factory=dict)


@dataclass
class Attempt:
    exercise: Exercise
    answer: str = ""
    mark: Mark | None = None
    solved: bool = False  # whether the solution is open


def _desk() -> Desk:
    return st.session_state.setdefault("desk", Desk())


def assignment() -> Assignment:
    """The exercise in the address, or else the last one."""
    desk, address = _desk(), st.query_params.to_dict()
    if address.keys() & {"kind", "seed", "data"}:
        try:
            desk.assignment = Assignment.in_address(address)
        except InputError as error:
            visit().problem = str(error)
            _go(desk.assignment)
    return desk.assignment


def _go(to: Assignment) -> None:
    """A link's scene leaves the address: it is open by now, and would be opened again."""
    hide = {"hide": st.query_params["hide"]} if "hide" in st.query_params else {}
    st.query_params.from_dict(to.address | hide)


def _own() -> Own:
    """The user's data, even while an exercise that was opened in a lab lies on top of it."""
    space, covered = workspace(), _desk().covered
    own = Own(space.knn.now, space.tree_lab())
    for part, data in (("knn", own.knn.points), ("tree", own.tree.scene.source)):
        if part in covered and covered[part][0] == data:
            own = replace(own, **{part: getattr(covered[part][1], part)})
    return own


def practice_controls() -> None:
    now = assignment()

    def setting(widget: Any, label: str, name: str, **more: Any) -> None:
        def change(value: Any) -> None:
            _go(replace(now, **{name: value}))

        control(widget, label, f"practice {name}", getattr(now, name), change, **more)

    text.title("Practice")
    setting(st.radio, "Exercise", "kind", **choices({k: kind.title for k, kind in KINDS.items()}))
    yours = "My points" if KINDS[now.kind].part == "knn" else "My table"
    tip = "Your own data is what the Nearest neighbours or the ID3 page holds now."
    setting(st.radio, "Data", "from_own", help=tip, **choices({False: "Made up", True: yours}))
    tip = "The seed: the same number always gives the same exercise."
    setting(st.number_input, "Number", "seed", min_value=0, max_value=practice.LAST_SEED, help=tip)
    popover("Link for a class", lambda: _class_link(now), icon=":material/share:")
    popover("Sheet to print", lambda: _sheet(now), icon=":material/print:")


def _class_link(now: Assignment) -> None:
    link = f"{page_address()}?{urlencode(now.address)}"
    if not now.from_own:
        st.code(link, language=None, width=420, wrap_lines=True)
        text.quiet("Everyone who opens it gets this exercise, and the same ones after it.")
        return
    own = _own()
    table = TreeScene(source=own.tree.scene.source, notation=own.tree.scene.notation)
    scene = Scene(knn=own.knn) if KINDS[now.kind].part == "knn" else Scene(tree=table)
    packed = links.pack(scene)
    if packed and len(whole := f"{link}&scene={packed}") <= links.LONGEST_LINK:
        st.code(whole, language=None, width=420)
        text.quiet("The link holds all your data, not only what is shown here.")
        return
    text.notice(
        "Your data is too much for a link. Hand out the scene file. Students open it under "
        "Share or save, then choose this exercise, data and number."
    )
    download("Save a scene file", lambda: files.to_file(scene), "scene.json", "application/json")


def _sheet(now: Assignment) -> None:
    kept: dict[str, Any] = {"persist_state": "session"}
    with st.container(horizontal=True, vertical_alignment="bottom", width=400):
        label = f"Exercises, from number {now.seed}"
        length = st.number_input(label, 1, MOST_ON_A_SHEET, USUAL_SHEET, key="sheet length", **kept)
        mixed = st.checkbox("Mix all the kinds", key="sheet mixed", **kept)
    kinds, own = list(KINDS) if mixed else [now.kind], _own()
    key = (now, length, mixed, own.knn, own.tree.scene)
    with explained(), st.container(horizontal=True, gap="xsmall", width=400):
        with progress("Making the sheet", heavy=length > USUAL_SHEET):
            make = partial(practice.series, now, kinds, length, own)
            sheet = workspace().memory.get("sheet", key, make)
        for label, name, write in (
            ("Download the exercises", "exercises.html", practice.question_sheet),
            ("Download the answer key", "answer-key.html", practice.answer_key),
        ):
            download(label, partial(_encoded, write, sheet), name, "text/html")


def _encoded(write: Callable[[Sheet], str], sheet: Sheet) -> bytes:
    return write(sheet).encode()


def practice_stage() -> None:
    now = assignment()
    own = _own() if now.from_own else None
    key = (now, own and (own.knn if KINDS[now.kind].part == "knn" else own.tree.scene))
    with explained():
        attempt = workspace().memory.get("attempt", key, lambda: Attempt(now.exercise(own)))
        asked, answered = st.columns([3, 2], gap="medium")
        with asked.container(key="question"):
            _question(now, attempt.exercise)
        with answered.container(key="beside"):
            _answer(now, attempt)
            _next_steps(now, attempt)
    if now != Assignment.in_address(st.query_params.to_dict()):
        _write_address_soon(count())


@st.fragment(run_every=0.5)
def _write_address_soon(runs: Iterator[int]) -> None:
    """Written on arrival, it would go into the history of the page just left, as a link there."""
    if next(runs):
        _go(_desk().assignment)
        st.rerun()


def _question(now: Assignment, exercise: Exercise) -> None:
    lab = exercise.lab
    text.show("exercise", [Heading(exercise.question), *exercise.given])
    if isinstance(lab, KnnLab):
        with st.container(key="figures", horizontal=True):
            plane(lab, to=None, editable=False, reveal=False)
            text.show("data", exercise.data)
    elif now.kind == "follow":
        other_tree("exercise-tree", lab.tree, short=True)
        folded("The tree as text", lambda: text.show("data", exercise.data))
    else:
        text.show("data", exercise.data)


def _answer(now: Assignment, attempt: Attempt) -> None:
    key, name = attempt.exercise.key, f"answer {now}"

    def check() -> None:
        attempt.answer = st.session_state[name] or ""
        attempt.mark = key.mark(attempt.answer)

    with (
        st.form("answer form", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        label = text.label(key.label)
        if isinstance(key, Choice):
            chosen = key.options.index(attempt.answer) if attempt.answer in key.options else None
            st.radio(
                label, key.options, chosen, text.label, key=name, horizontal=True, width="stretch"
            )
        else:
            st.text_input(label, attempt.answer, LONGEST_ANSWER, key=name, autocomplete="off")
        st.form_submit_button("Check", type="primary", on_click=check)
    st.html(_mark_html(attempt.mark, HOW_TO_ANSWER[type(key)]))


def _mark_html(mark: Mark | None, how_to: str) -> str:
    if mark is None:
        return f'<p class="mark unmarked" data-testid="mark">{how_to}</p>'
    words = f'<span aria-hidden="true">{SIGNS[mark.verdict]}</span>{html.escape(mark.text)}'
    return f'<p class="mark {mark.verdict}" role="alert" data-testid="mark">{words}</p>'


def _next_steps(now: Assignment, attempt: Attempt) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        button("Next exercise", lambda: _go(now.later()))
        label = "Hide the solution" if attempt.solved else "Worked solution"
        button(label, lambda: setattr(attempt, "solved", not attempt.solved), key="solve")
        tip = "It takes the place of your work on that page. Undo, there, brings your work back."
        if st.button("Open in the lab", help=tip):
            _open_in_lab(attempt.exercise)
    if attempt.solved:
        text.show("solution", attempt.exercise.solution())


def _open_in_lab(exercise: Exercise) -> None:
    lab = exercise.lab
    if isinstance(lab, KnnLab):
        _desk().covered["knn"] = (lab.scene.points, _own())
    else:
        _desk().covered["tree"] = (lab.scene.source, _own())
    workspace().open(exercise.scene)
    st.switch_page(site.script("knn" if isinstance(lab, KnnLab) else "id3"))
