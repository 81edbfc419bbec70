"""All that one visitor has. The tab keeps every History here; the rest can be worked out again."""

from collections.abc import Iterable, Mapping
from typing import Any

from mlcore import InputError, Limits
from playground.compare.lab import CompareLab
from playground.compare.scene import CompareScene
from playground.id3 import edits as id3_edits
from playground.id3.figures.tree import Viewpoint
from playground.id3.lab import ID3Lab
from playground.knn import samples
from playground.knn.lab import KnnLab
from playground.knn.scene import KnnScene
from playground.lessons.course import Course
from playground.practice.desk import Desk
from playground.work.history import History, Maker, Step
from playground.work.memory import Memory
from playground.work.record import Record
from playground.work.scene import PARTS, Hidden, Scene

# Compare shows KNN's points, so either page would give away the other's answer.
LAB_OF = {"knn": "knn", "compare": "knn", "id3": "id3"}


class Opened(Record):
    """What the links and files that were opened have left behind."""

    hidden: dict[str, tuple[Hidden, ...]] = {}  # noqa: RUF012 (by lab)
    links: dict[str, tuple[str, ...]] = {}  # noqa: RUF012 (the parts in each, by its fingerprint)
    news: str = ""  # said until the next action
    covered: tuple[str, ...] = ()  # the parts in which the news offers earlier work back


class Workspace:
    def __init__(self, limits: Limits) -> None:
        self.knn = History(samples.sample_scene(samples.FIRST_SAMPLE))
        self.id3 = History(id3_edits.sample_scene(id3_edits.FIRST_SAMPLE))
        self.compare = History(CompareScene())
        self.lessons = History(Course())
        self.practice = History(Desk())
        self.opened = History(Opened())

        self.limits = limits
        self.memory = Memory()
        self.viewpoints: dict[str, Viewpoint] = {}  # by the name of the tree's picture
        self.page = "knn"
        self.bare_address = False  # whether the address itself hides the controls

    @property
    def histories(self) -> dict[str, History[Any]]:
        return {name: value for name, value in vars(self).items() if isinstance(value, History)}

    def history(self, part: str) -> History[Any]:
        return self.histories[part]

    def scene(self, *parts: str) -> Scene:
        return Scene(**{part: self.history(part).now for part in parts or PARTS})

    @property
    def hidden(self) -> tuple[Hidden, ...]:
        """What a link or a file hides on this page."""
        return self.opened.now.hidden.get(LAB_OF.get(self.page, ""), ())

    @property
    def answers_hidden(self) -> bool:
        return "answers" in self.hidden

    @property
    def controls_hidden(self) -> bool:
        return self.bare_address or "controls" in self.hidden

    def hide(self, pages: Iterable[str], what: Iterable[Hidden]) -> None:
        """Hide this, and nothing else, on these pages."""
        labs = [LAB_OF[page] for page in pages if page in LAB_OF]
        self.opened.set(hidden=self.opened.now.hidden | dict.fromkeys(labs, tuple(what)))

    def reveal(self, what: Hidden = "answers") -> None:
        self.hide([self.page], [hidden for hidden in self.hidden if hidden != what])

    def knn_lab(self) -> KnnLab:
        return KnnLab(self.knn.now, self.memory.within("knn"))

    def id3_lab(self) -> ID3Lab:
        return ID3Lab(self.id3.now, self.limits, self.memory.within("id3"))

    def compare_lab(self) -> CompareLab:
        return CompareLab(self.knn.now, self.compare.now, self.memory.within("compare"))

    def open(self, scene: Scene, maker: Maker = "user", news: str = "") -> None:
        """Take all of a scene's parts, or none, and say so if they cover the user's work."""
        if scene.knn:
            self.within_limits(scene.knn)
        if scene.id3:
            ID3Lab(scene.id3, self.limits, self.memory.within("id3"))  # reads its table
        covered = {part for part in scene.parts if self.history(part).maker == "user"}
        covered |= set(self.opened.now.covered)  # an offer stands until the user acts
        for part in scene.parts:
            self.history(part).load(getattr(scene, part), "app" if part == "compare" else maker)
        self.hide(scene.parts, scene.hide)
        self.opened.set(news=news, covered=sorted(covered))

    def bring_back(self, covered: Mapping[str, Step]) -> None:
        """Return to earlier work, in each of these parts."""
        for part, step in covered.items():
            self.history(part).bring_back(step)
        self.hide(covered, ())

    def forget_news(self) -> None:
        if self.opened.now.news or self.opened.now.covered:
            self.opened.set(news="", covered=())

    def within_limits[R: Record](self, record: R) -> R:
        if isinstance(record, KnnScene) and len(record.points) > self.limits.rows:
            raise InputError(
                f"This scene has {len(record.points):,} rows, and a table may have at most "
                f"{self.limits.rows:,}."
            )
        return record
