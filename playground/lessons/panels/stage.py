"""A lesson: read, predict, then try it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from playground.bridge.component import chart
from playground.bridge.visit import visit, workspace
from playground.document.blocks import Heading, Paragraph
from playground.knn.lab import KnnLab
from playground.lessons import readouts
from playground.lessons.checking import Checked
from playground.lessons.course import Progress
from playground.lessons.figures import curves_figure
from playground.lessons.files import LessonFile, lesson_files
from playground.lessons.model import MOST_COUNT, Value
from playground.lessons.panels.pictures import PICTURES
from playground.lessons.scenes import Lab, lab_at, scene_of
from playground.lessons.shares import Distribution
from playground.panels import site, text
from playground.panels.widgets import button, choices, control, explained, folded

PARAMETER = "lesson"


@dataclass(frozen=True)
class OpenLesson:
    """The lesson on the page, and what the visitor can do in it."""

    checked: Checked

    @property
    def progress(self) -> Progress:
        course = workspace().lessons.now
        return course.begun[course.current]

    def lab(self, value: Value) -> Lab:
        space, start = workspace(), self.checked.start_at(self.progress)
        memory = space.memory.within("lesson")
        return lab_at(self.checked.lesson, start, value, space.limits, memory)

    def move_to(self, value: Value) -> None:
        self.lab(value)  # a value that is refused leaves the old one in place
        self._set(value=value)

    def reveal(self, predicted: int | None) -> None:
        self._set(revealed=True, predicted=predicted, value=self.checked.lesson.control.revealed)

    def start_again(self) -> None:
        history = workspace().lessons
        first = Progress(edition=self.checked.edition, value=self.checked.lesson.control.first)
        history.set(begun=history.now.begun | {history.now.current: first})

    def _set(self, **changes: Any) -> None:
        workspace().lessons.now = workspace().lessons.now.with_progress(**changes)


def lesson_stage() -> None:
    files = lesson_files()
    last = workspace().lessons.now.current
    name = visit().address.get(PARAMETER, last if last in files else next(iter(files)))
    if not workspace().controls_hidden:
        _contents(files, name)
    if name in files:
        _lesson(name, files)
    else:
        text.notice(f"There is no lesson called {name[:40]}. Try one of {', '.join(files)}.")


def _go_to(name: str) -> None:
    site.go_to({PARAMETER: name})


def _contents(files: dict[str, LessonFile], name: str) -> None:
    done = {key for key, progress in workspace().lessons.now.begun.items() if progress.revealed}
    topics = {
        key: text.label(f"{'✓' if key in done else f'{n}.'} {files[key].topic}")
        for n, key in enumerate(files, 1)
    }
    look = {"required": True, "label_visibility": "collapsed", "wrap": True}
    chosen = name if name in files else None
    control(st.pills, "Lesson", "lessons", chosen, _go_to, **look, **choices(topics))


def _lesson(name: str, files: dict[str, LessonFile]) -> None:
    opened = _open(name, files[name].open(workspace().limits))
    lab, lesson = opened.lab(opened.progress.value), opened.checked.lesson
    words, picture, beside = st.container(key="lesson").columns([12, 20, 10], gap="medium")
    with words.container(key="lesson-words"):
        text.title(lesson.title)
        text.plain(*readouts.paragraphs(lesson.text))
        text.show("question", [Heading(" ".join(lesson.question.split()))])
        if opened.progress.revealed:
            _explanation(opened, name, list(files))
        else:
            _options(opened)
    with picture.container(key="lesson-picture"), explained():
        PICTURES[lesson.figure](lesson, lab, opened.progress.revealed)
    with beside.container(key="lesson-beside"):
        _beside(opened, name, lab)


def _open(name: str, checked: Checked) -> OpenLesson:
    """Each lesson stays as the visitor left it, unless its file has changed."""
    history, opened = workspace().lessons, OpenLesson(checked)
    history.set(current=name)
    if name not in history.now.begun or opened.progress.edition != checked.edition:
        opened.start_again()
    return opened


def _options(opened: OpenLesson) -> None:
    for number, option in enumerate(opened.checked.lesson.options):
        predict = partial(opened.reveal, number)
        button(text.label(option.text), predict, key=f"option {number}", width="stretch", wrap=True)
    button("Skip, and show me", partial(opened.reveal, None), type="tertiary")


def _explanation(opened: OpenLesson, name: str, names: list[str]) -> None:
    lesson = opened.checked.lesson
    with st.container(key="lesson-outcome"):
        place = opened.progress.predicted
        text.alert(readouts.outcome(lesson, None if place is None else lesson.options[place]))
    text.show("explanation", [*map(Paragraph, readouts.paragraphs(lesson.explanation))])
    with st.container(horizontal=True, vertical_alignment="center"):
        if name != names[-1] and not workspace().controls_hidden:
            button("Next lesson", partial(_go_to, names[names.index(name) + 1]))
        button("Start again", opened.start_again, type="tertiary")


def _beside(opened: OpenLesson, name: str, lab: Lab) -> None:
    checked, lesson = opened.checked, opened.checked.lesson
    if opened.progress.revealed:
        _control(opened, f"lesson {name}")
        with explained():
            text.show("readout", readouts.readout(lesson, lab))
        if checked.curves:
            label = f"{' and '.join(checked.curves)} against {lesson.control.label}"
            chart("curves", curves_figure(checked, opened.progress.value), label)
        if lesson.figure == "neighbours" and isinstance(lab, KnnLab) and lab.scene.has_numeric_axes:
            text.quiet("Drag the star, or click the plane, to move the query.")
    else:
        text.quiet("Predict first. Then the figure shows its answer, and you can change it here.")
    if not isinstance(lab, Distribution) and (opened.progress.revealed or lesson.figure != "tree"):
        in_text = partial(readouts.in_text, checked, lab, opened.progress.revealed)
        folded("The figure as text", lambda: text.show("in-text", in_text()))
    tip = "Opens this scene as it stands. Your own work there is kept, and can be brought back."
    button("Open in the lab", partial(_open_in_lab, lab, lesson.page), help=tip, width="stretch")


def _open_in_lab(lab: Lab, page: str) -> None:
    workspace().open(scene_of(lab), "app")
    site.open_page(page)


def _control(opened: OpenLesson, key: str) -> None:
    wanted, value = opened.checked.lesson.control, opened.progress.value
    label, titles = text.label(wanted.label), wanted.titles
    if isinstance(value, tuple):
        text.quiet(wanted.label)
        for place, title in enumerate(titles.values()):
            drag = partial(_set_share, opened, place)
            limits = {"min_value": 0, "max_value": MOST_COUNT}
            control(st.slider, text.label(title), f"{key} {place}", value[place], drag, **limits)
    elif wanted.names or isinstance(value, str | bool):
        names = {value: text.label(title) for value, title in titles.items()}
        control(st.radio, label, key, value, opened.move_to, **choices(names))
    else:
        control(st.select_slider, label, key, value, opened.move_to, **choices(titles))


def _set_share(opened: OpenLesson, place: int, count: int) -> None:
    assert isinstance(opened.progress.value, tuple)
    opened.move_to((*opened.progress.value[:place], count, *opened.progress.value[place + 1 :]))
