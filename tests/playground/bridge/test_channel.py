import json

import numpy as np

from mlcore import Limits
from playground.bridge import wire
from playground.bridge.channel import take_batch
from playground.bridge.visit import Visit
from playground.knn import samples
from playground.work import files, keeping
from playground.work.workspace import Workspace


def batch(visit, numbers, **more):
    added = [{"n": n, "to": "knn", "type": "add", "at": [n, n], "label": 0} for n in numbers]
    return {"client": "tab", "session": visit.session, "events": added} | more


def test_an_event_sent_again_is_applied_once():
    visit = Visit(Workspace(Limits()))
    for numbers in ([1, 2], [1, 2], [2, 3]):
        take_batch(visit, batch(visit, numbers))
    assert visit.workspace.knn.now.points.values[200:, 0].tolist() == [1, 2, 3]
    take_batch(visit, batch(visit, [4], session="an earlier one"))
    assert visit.applied == 3


def test_the_tabs_copy_restores_all_and_later_events_follow_it():
    old = Workspace(Limits())
    old.knn.load(samples.sample_scene("penguins").but(p=np.inf))
    old.id3.set(toggled={1}, step=2)
    sent = json.loads(wire.encode({"body": keeping.copy_for_tab(old)}, set())[0])
    visit, kept = (
        Visit(Workspace(Limits())),
        {"body": sent["body"], "pieces": sent["fresh"], "returning": True},
    )
    take_batch(visit, batch(visit, [], restore=kept))
    assert files.to_file(visit.workspace.scene()) == files.to_file(old.scene())
    take_batch(visit, batch(visit, [7], restore=kept))
    assert len(visit.workspace.knn.now.points) == 345


def test_a_damaged_copy_is_reported():
    visit = Visit(Workspace(Limits()))
    take_batch(
        visit, batch(visit, [], restore={"body": {"scene": {"$pieces": ["a"]}}, "pieces": {}})
    )
    assert "could not be restored" in visit.problem


def test_only_changed_pieces_travel():
    values = np.random.default_rng(0).random(20_000)
    first, held = wire.encode({"x": values}, set())
    second, _ = wire.encode({"x": np.append(values, 1)}, held)
    assert len(json.loads(second)["fresh"]) == 1 and len(second) < len(first) / 20
