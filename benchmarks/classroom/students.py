"""What simulated students do. Each checks that the page then shows it."""

import json
import random
import secrets
from typing import Any

from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.classroom import tables
from benchmarks.classroom.tab import Tab, WrongAnswerError

CLICKS_FOR_EACH_UPLOAD = 15


def check(what: str, shown: object, expected: object) -> None:
    if shown != expected:
        raise WrongAnswerError(f"{what}: the page shows {shown!r}, not {expected!r}.")


class Student:
    page = ""

    def __init__(self, tab: Tab) -> None:
        self.tab = tab

    async def click(self) -> None:
        raise NotImplementedError


class PlaygroundStudent(Student):
    """Reports numbered events, as `playground/bridge/static/channel.js` does."""

    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self.sent = 0
        self.session = self.message("channel")["session"]

    def message(self, view: str) -> dict[str, Any]:
        return json.loads(self.tab.elements[view].bytes)

    async def report(self, event: dict[str, Any]) -> None:
        self.sent += 1
        events = [event | {"n": self.sent}]
        batch = {"session": self.session, "events": events}
        trigger = WidgetState(
            id=f"$$STREAMLIT_INTERNAL_KEY_{self.tab.elements['channel'].id}__events",
            json_trigger_value=json.dumps([{"event": "batch", "value": batch}]),
        )
        await self.tab.rerun(trigger, fragment=self.tab.fragments["channel"])
        check("Events applied", self.message("channel")["applied"], self.sent)


class Drawer(PlaygroundStudent):
    """Adds points to the plane."""

    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self.points = self.message("plane")["body"]["points"]

    async def click(self) -> None:
        await self.edit({"type": "add", "at": _somewhere(), "label": random.randrange(2)}, more=1)

    async def edit(self, event: dict[str, Any], more: int) -> None:
        await self.report({"to": "knn"} | event)
        self.points += more
        check("Points", self.message("plane")["body"]["points"], self.points)

    async def look_further(self) -> None:
        await self.edit({"type": "add_query", "at": _somewhere()}, more=0)

    async def upload(self, content: bytes) -> None:
        await self.tab.upload("table", "numbers.csv", content)
        earlier, self.points = self.points, self.message("plane")["body"]["points"]
        check("The table was taken", self.points != earlier, True)


class Mover(Drawer):
    """Moves points about, so that the scene itself does not grow."""

    async def click(self) -> None:
        point = random.randrange(self.points)
        await self.edit({"type": "move", "id": point, "at": _somewhere()}, more=0)


class Stepper(PlaygroundStudent):
    """Steps through the growth of a tree, and now and then uploads another table."""

    page = "id3"

    async def click(self) -> None:
        if random.randrange(CLICKS_FOR_EACH_UPLOAD) == 0:
            await self.upload(tables.categories(rows=700, columns=6))
        else:
            await self.look_further()

    async def look_further(self) -> None:
        stepper = self.message("tree")["body"]["stepper"]
        await self.report(stepper["first" if stepper["done"] else "next"])
        after = self.message("tree")["body"]
        check("The step was taken", after["stepper"]["status"] != stepper["status"], True)

    async def upload(self, content: bytes) -> None:
        name = f"{secrets.token_hex(4)}.csv"
        await self.tab.upload("table", name, content)
        check("The table is named", any(name in shown for shown in self.tab.texts), True)


class UsualDrawer(Student):
    """Adds points in the usual app, by selecting one of its invisible markers."""

    def points(self) -> int:
        return json.loads(self.tab.elements["plane"].spec)["layout"]["meta"]["points"]

    async def click(self) -> None:
        expected = self.points() + 1
        marker = dict(zip("xy", _somewhere(), strict=True))
        selection = {"points": [marker], "point_indices": [0], "box": [], "lasso": []}
        value = json.dumps({"selection": selection})
        await self.tab.rerun(WidgetState(id=self.tab.elements["plane"].id, string_value=value))
        check("Points", self.points(), expected)


MIXED = [Drawer, Drawer, Drawer, Stepper]


def _somewhere() -> list[float]:
    return [random.uniform(0, 10), random.uniform(0, 10)]
