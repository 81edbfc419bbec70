"""A lesson: read, predict, then try it."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from playground.bridge.component import chart
from playground.bridge.visit import attempt, visit, workspace
from playground.document.blocks import Heading, Paragraph
from playground.id3.panels.picture import other_tree
from playground.id3.words import candidates_grid, node_rows
from playground.knn.lab import KnnLab
from playground.knn.panels.plane import plane
from playground.knn.scene import KnnScene
from playground.knn.words.answer import plane_remarks
from playground.lessons import readouts
from playground.lessons.checking import Checked
from playground.lessons.figures import curves_figure, shares_figure
from playground.lessons.files import LessonFile, lesson_files
from playground.lessons.model import MOST_COUNT, Option, Value
from playground.lessons.scenes import Lab, Start, lab_at, pruned, scene_of
from playground.lessons.shares import Shares
from playground.panels import site, text
from playground.panels.widgets import button, choices, control, explained, folded
from playground.work.history import History

PARAMETER = "lesson"


@dataclass
class Progress:
    """How far this visitor has come in one lesson."""

    checked: Checked
    value: Value
    preview: History[KnnScene] | None
    revealed: bool = False
    predicted: Option | None = None

    def lab(self, value: Value) -> Lab:
        space = workspace()
        start: Start = self.preview.now if self.preview else self.checked.start
        memory = space.memory.within("lesson")
        return lab_at(self.checked.lesson, start, value, space.limits, memory)

    def move_to(self, value: Value) -> None:
        self.lab(value)  # a value that is refused leaves the old one in place
        self.value = value

    def reveal(self, predicted: Option | None) -> None:
        self.revealed, self.predicted = True, predicted
        self.value = self.checked.lesson.control.revealed


def lesson_stage() -> None:
    files = lesson_files()
    name = visit().address.get(PARAMETER, next(iter(files)))
    if not workspace().controls_hidden:
        _contents(files, name)
    if name in files:
        _lesson(name, files)
    else:
        text.notice(f"There is no lesson called {name[:40]}. Try one of {', '.join(files)}.")


def _go_to(name: str) -> None:
    site.go_to({PARAMETER: name})


def _contents(files: dict[str, LessonFile], name: str) -> None:
    topics = {key: text.label(f"{n}. {files[key].topic}") for n, key in enumerate(files, 1)}
    look = {"required": True, "label_visibility": "collapsed", "wrap": True}
    chosen = name if name in files else None
    control(st.pills, "Lesson", "lessons", chosen, _go_to, **look, **choices(topics))


def _lesson(name: str, files: dict[str, LessonFile]) -> None:
    progress = _progress(name, files[name].open(workspace().limits))
    lab, lesson = progress.lab(progress.value), progress.checked.lesson
    words, picture, beside = st.container(key="lesson").columns([12, 20, 10], gap="medium")
    with words.container(key="lesson-words"):
        text.title(lesson.title)
        text.plain(*readouts.paragraphs(lesson.text))
        text.show("question", [Heading(" ".join(lesson.question.split()))])
        if progress.revealed:
            _explanation(progress, name, list(files))
        else:
            _options(progress)
    with picture.container(key="lesson-picture"), explained():
        _picture(progress, lab)
    with beside.container(key="lesson-beside"):
        _beside(progress, name, lab)


def _progress(name: str, checked: Checked) -> Progress:
    """Each lesson stays as the visitor left it, unless its file has changed."""
    begun = st.session_state.setdefault("lessons begun", {})
    if name not in begun or begun[name].checked is not checked:
        preview = History(checked.start) if isinstance(checked.start, KnnScene) else None
        begun[name] = Progress(checked, checked.lesson.control.first, preview)
    workspace().preview = begun[name].preview or workspace().preview
    return begun[name]


def _options(progress: Progress) -> None:
    for number, option in enumerate(progress.checked.lesson.options):
        predict = partial(progress.reveal, option)
        button(text.label(option.text), predict, key=f"option {number}", width="stretch", wrap=True)
    button("Skip, and show me", partial(progress.reveal, None), type="tertiary")


def _explanation(progress: Progress, name: str, names: list[str]) -> None:
    lesson = progress.checked.lesson
    with st.container(key="lesson-outcome"):
        text.alert(readouts.outcome(lesson, progress.predicted))
    text.show("explanation", [*map(Paragraph, readouts.paragraphs(lesson.explanation))])
    with st.container(horizontal=True, vertical_alignment="center"):
        if name != names[-1] and not workspace().controls_hidden:
            button("Next lesson", partial(_go_to, names[names.index(name) + 1]))
        button(
            "Start again",
            partial(st.session_state["lessons begun"].pop, name, None),
            type="tertiary",
        )


def _picture(progress: Progress, lab: Lab) -> None:
    revealed = progress.revealed
    if isinstance(lab, Shares):
        label = "A bar for each message, as wide as its share and as tall as its bits"
        chart("shares", shares_figure(lab, revealed), label)
        text.show("working", readouts.shares_working(lab, revealed))
    elif isinstance(lab, KnnLab):
        # The question is about the query where it is, so it moves only afterwards.
        to = "preview" if revealed and lab.scene.queries else None
        plane(lab, to=to, editable=False, reveal=revealed)
        if lab.scene.queries:
            text.quiet(*plane_remarks(lab))
    elif progress.checked.lesson.figure == "pruning":
        tree, weighed = pruned(lab)
        other_tree("lesson-tree", tree, selected=weighed)
        text.quiet(readouts.pruning_step(lab) if revealed else "")
    elif revealed:
        other_tree("lesson-tree", lab.tree, short=True)
        text.show("candidates", candidates_grid(lab.tree, lab.tree.root_))
    else:
        text.show("rows", node_rows(lab.table, lab.tree.root_))


def _beside(progress: Progress, name: str, lab: Lab) -> None:
    checked, lesson = progress.checked, progress.checked.lesson
    if progress.revealed:
        _control(progress, f"lesson {name}")
        with explained():
            text.show("readout", readouts.readout(lesson, lab))
        if checked.curves:
            label = f"{' and '.join(checked.curves)} against {lesson.control.label}"
            chart("curves", curves_figure(checked, progress.value), label)
        if lesson.figure == "neighbours":
            text.quiet("Drag the star, or click the plane, to move the query.")
    else:
        text.quiet("Predict first. Then the figure shows its answer, and you can change it here.")
    if not isinstance(lab, Shares) and (progress.revealed or lesson.figure != "tree"):
        in_text = partial(readouts.in_text, checked, lab, progress.revealed)
        folded("The figure as text", lambda: text.show("in-text", in_text()))
    tip = "Opens this scene as it stands. Undo there brings your own work back."
    if st.button("Open in the lab", help=tip, width="stretch"):
        attempt(workspace().open, scene_of(lab))
        if not visit().problem:
            st.switch_page(site.script(lesson.page))


def _control(progress: Progress, key: str) -> None:
    wanted, value = progress.checked.lesson.control, progress.value
    label, titles = text.label(wanted.label), wanted.titles
    if isinstance(value, tuple):
        text.quiet(wanted.label)
        for place, title in enumerate(titles.values()):
            drag = partial(_set_share, progress, place)
            limits = {"min_value": 0, "max_value": MOST_COUNT}
            control(st.slider, text.label(title), f"{key} {place}", value[place], drag, **limits)
    elif wanted.names or isinstance(value, str | bool):
        names = {value: text.label(title) for value, title in titles.items()}
        control(st.radio, label, key, value, progress.move_to, **choices(names))
    else:
        control(st.select_slider, label, key, value, progress.move_to, **choices(titles))


def _set_share(progress: Progress, place: int, count: int) -> None:
    assert isinstance(progress.value, tuple)
    progress.move_to((*progress.value[:place], count, *progress.value[place + 1 :]))
