import json

import numpy as np
import pytest

from mlcore import Limits
from playground.bridge import wire
from playground.bridge.channel import copy_for_tab, take_batch
from playground.bridge.visit import Visit
from playground.knn import samples
from playground.practice.desk import Attempt
from playground.tables.source import Source
from playground.work import address
from playground.work.workspace import Workspace


class Tab:
    """What keeper.js does, and the sessions that it meets."""

    def __init__(self, page="knn", **link):
        self.pieces = {}
        self._meet(page, link)

    def _meet(self, page, link):
        self.visit = Visit(Workspace(Limits()), page, link)
        self.space = self.visit.workspace
        address.follow(self.space, page, link)

    def send(self, *numbers, **more):
        added = [{"n": n, "to": "knn", "type": "add", "at": [n, n], "label": 0} for n in numbers]
        take_batch(self.visit, {"session": self.visit.session, "events": added} | more)

    def work(self):
        copy = json.loads(json.dumps(copy_for_tab(self.visit)))
        self.fresh = copy.pop("fresh")
        self.pieces |= self.fresh
        return copy | {"pieces": self.pieces, "applied": self.visit.applied}

    def load(self, page="knn", returning=True, queued=(), **link):
        work = self.work() | {"returning": returning}
        self._meet(page, link)
        self.send(*queued, work=work)
        address.follow(self.space, page, link)

    @property
    def xs(self):
        return self.space.knn.now.points.values[:, 0].tolist()


def whole(workspace):
    def dumped(record):
        return json.loads(record.model_dump_json())

    return {
        name: (dumped(history.now), [dumped(step.record) for step in history.past + history.future])
        for name, history in workspace.histories.items()
    }


def test_an_event_sent_again_is_applied_once_even_by_another_session():
    tab = Tab(sample="empty")
    for numbers in ([1, 2], [1, 2], [2, 3]):
        tab.send(*numbers)
    tab.send(4, session="an earlier one")
    assert tab.xs == [1, 2, 3]
    tab.load(queued=[2, 3, 4])
    assert tab.xs == [1, 2, 3, 4]


def test_the_tabs_copy_restores_everything_and_is_not_sent_again():
    tab = Tab()
    tab.space.knn.load(samples.sample_scene("penguins").but(p=np.inf))
    tab.send(1, 2)
    tab.space.knn.undo()
    tab.space.id3.set(toggled={1}, step=2, new_rows=Source(name="new", content=b"Wind\nWeak"))
    tab.space.practice.set(attempt=Attempt(answer="0,5"))
    before = whole(tab.space)
    tab.load()
    assert tab.visit.problem is None and whole(tab.space) == before
    tab.work()
    assert sum(len(piece[0]) for piece in tab.fresh.values()) < 2000


def test_a_click_on_a_large_plane_sends_little_and_nothing_readable():
    tab = Tab(sample="moons", size="15000")
    first = json.dumps(tab.work())
    tab.send(1)
    tab.work()
    assert len(json.dumps(tab.fresh)) < len(first) / 15 and "Moons" not in first


@pytest.mark.parametrize("harm", [dict.pop, lambda pieces, name: pieces[name].insert(0, "x")])
def test_a_damaged_piece_is_reported_and_the_rest_is_restored(harm):
    tab = Tab(sample="empty")
    tab.send(1)
    tab.work()
    tab.space.id3.set(step=2)
    root = tab.work()["root"]
    [changed] = tab.fresh.keys() - {root}
    harm(tab.pieces, changed)
    tab.load()
    assert "could not be restored" in tab.visit.problem and tab.xs == [1]


def test_work_that_a_link_covers_can_be_had_back_after_a_reload():
    tab = Tab(sample="empty")
    tab.send(1, 2, 3)
    tab.load(returning=False, sample="four-points")
    assert (len(tab.xs), tab.space.opened.now.covered) == (4, ("knn",))
    tab.send(*range(4, 30))
    tab.load(sample="four-points")
    assert len(tab.xs) == 30
    tab.space.bring_back({"knn": tab.space.knn.covered[0]})
    assert tab.xs == [1, 2, 3]


def test_an_untouched_link_stays_in_the_address_and_back_returns_to_it():
    link = {"sample": "four-points", "hide": "answers,controls"}
    tab = Tab(**link)
    tab.load(**link)
    assert address.corrections(tab.space, "knn", link) == {}
    tab.load(returning=False, sample="rings")
    tab.load(**link)
    assert len(tab.xs) == 4
    tab.send(1)
    assert address.corrections(tab.space, "knn", link) == {"sample": None, "hide": "controls"}


def test_answers_stay_hidden_or_revealed_wherever_the_reload_is():
    link = {"sample": "four-points", "hide": "answers"}
    tab = Tab(**link)
    tab.load("id3")
    tab.load()
    assert tab.space.answers_hidden
    tab.space.reveal()
    tab.load(**link)
    assert not tab.space.answers_hidden
    tab.load(returning=False, **link)
    assert tab.space.answers_hidden


def hiding(tab, what):
    def hides(page):
        tab.load(page)
        return getattr(tab.space, f"{what}_hidden")

    return [page for page in ("knn", "id3", "compare", "lessons", "practice") if hides(page)]


def test_a_hidden_answer_belongs_to_the_pages_that_show_its_table():
    tab = Tab(sample="four-points", hide="answers")
    assert hiding(tab, "answers") == ["knn", "compare"]
    tab.load("id3", sample="loan")
    assert hiding(tab, "answers") == ["knn", "compare"]
    tab.load("id3", hide="answers")
    assert hiding(tab, "answers") == ["knn", "id3", "compare"]
    tab.load("id3")
    tab.space.reveal()
    assert hiding(tab, "answers") == ["knn", "compare"]
    tab.load(sample="rings")
    assert hiding(tab, "answers") == []


def test_a_file_hides_the_controls_of_its_own_page():
    tab = Tab()
    tab.space.open(tab.space.scene("id3").but(hide=["controls"]))
    assert hiding(tab, "controls") == ["id3"]


def test_only_changed_pieces_travel():
    values = np.random.default_rng(0).random(20_000)
    first, held = wire.encode({"x": values}, set())
    second, _ = wire.encode({"x": np.append(values, 1)}, held)
    assert len(json.loads(second)["fresh"]) == 1 and len(second) < len(first) / 20
