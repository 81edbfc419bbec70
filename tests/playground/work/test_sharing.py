import base64
import json
import math
import random
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import Field

from mlcore import InputError, Limits
from mlcore.data.samples import TABLES
from playground.id3 import edits
from playground.knn import samples
from playground.tables.source import Source
from playground.work import files, host, links, sharing
from playground.work.parameters import with_parameters
from playground.work.record import Record
from playground.work.scene import Scene
from playground.work.workspace import Workspace

STORED = Path(__file__).parent / "stored"
LIMITS = Limits()


def packed(content):
    return base64.urlsafe_b64encode(zlib.compress(content)).decode()


def test_every_sample_fits_a_link_and_comes_back_the_same():
    scenes = [Scene(knn=samples.sample_scene(name)) for name in samples.SAMPLES]
    for scene in scenes + [Scene(id3=edits.sample_scene(name)) for name in TABLES]:
        assert files.to_json(links.unpack(links.pack(scene), LIMITS)) == files.to_json(scene)


@given(st.binary() | st.text().map(str.encode))
def test_any_files_bytes_survive(content):
    scene = Scene(id3=edits.sample_scene("xor").but(test_file=Source(name="t", content=content)))
    assert files.from_file(files.to_json(scene), LIMITS) == scene


def test_a_link_cut_anywhere_says_so():
    link = links.pack(Scene(knn=samples.sample_scene("four-points")))
    for length in range(len(link)):
        with pytest.raises(InputError, match="cut off"):
            links.unpack(link[:length], LIMITS)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("A" * 9000, "at most 8,000"),
        ("notalinkatall", "damaged"),
        ("é" * 8, "damaged"),
        (packed(bytes(3_000_000)), "unpacks to more"),
        (packed(b'{"version": 3, "new": 1}'), "newer"),
        (packed(b"[1]"), "not a scene"),
        (packed(b"[" * 5000), "not JSON"),
        (packed(b'{"version": 1}'), "empty"),
        (packed(b'{"version": 1, "knn": {"k": 0}}'), "k must be"),
        (packed(b'{"version": 1, "knn": {"used": [5]}}'), "features"),
        (packed(b'{"version": 1, "knn": {"view": [0, 0, 0, 0]}}'), "zoomed"),
    ],
    ids=range(11),
)
def test_a_bad_link_names_its_cause(link, cause):
    with pytest.raises(InputError, match=cause):
        links.unpack(link, LIMITS)


JUNK = st.sampled_from([None, -1, 0, 1.5, 10**30, "", "x", [], [[]], [1], [[1], [1, 2]], {}, True])


@given(st.data())
def test_a_tampered_scene_opens_or_is_refused(data):
    stored = json.loads((STORED / "version-1.json").read_bytes())
    part = stored
    while isinstance(part[name := data.draw(st.sampled_from(sorted(part)))], dict) and part[name]:
        part = part[name]
    part[name] = data.draw(JUNK)
    workspace = Workspace(LIMITS)
    before = workspace.scene()
    try:
        workspace.open(files.from_file(json.dumps(stored).encode(), LIMITS))
    except InputError:
        assert workspace.scene() == before
    else:
        assert len(workspace.knn_lab().answers) == len(workspace.knn.now.queries)
        assert workspace.id3_lab().node.n_rows >= 0


def test_short_links():
    knn = links.scene_in_link(
        "knn", {"sample": "Moons", "k": "7", "p": "inf", "size": "30"}, LIMITS
    )
    assert (knn.knn.settings.k, knn.knn.settings.p, len(knn.knn.points), knn.id3) == (
        7,
        math.inf,
        30,
        None,
    )
    tree = links.scene_in_link("id3", {"sample": "restaurant", "step": "2"}, LIMITS).id3
    assert (tree.title, tree.step, tree.selected) == ("Restaurant", 2, 2)
    assert links.scene_in_link("knn", {"utm_source": "mail"}, LIMITS) is None


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"sample": "mons"}, "no sample"), ({"p": "0.5"}, "1 or more"), ({"k": "many"}, "value of k")],
)
def test_bad_short_links(given, cause):
    with pytest.raises(InputError, match=cause):
        links.scene_in_link("knn", given, LIMITS)


def test_a_host_can_only_lower_the_limits(monkeypatch):
    monkeypatch.setenv(host.SETTING, "rows=100, points=50")
    assert host.host_limits() == Limits(rows=100, points=50)
    with pytest.raises(InputError, match="100"):
        Workspace(host.host_limits()).open(Scene(knn=samples.sample_scene("moons")))
    monkeypatch.setenv(host.SETTING, "rows=9999999")
    with pytest.raises(InputError, match="lower"):
        host.host_limits()


def test_a_new_setting_is_a_link_parameter_wherever_it_is_nested():
    @dataclass(frozen=True)
    class Growth:
        depth: int | None = None
        forced: tuple[str, ...] = ()

    class Lab(Record):
        title: str = Field(default="", max_length=9)
        growth: Growth = Growth()
        shape: Literal["round", "square"] = "round"

    assert set(Lab.setting_paths()) == {"depth", "shape"}
    linked = with_parameters(Lab(), {"depth": "3", "shape": "Square", "title": "no"})
    assert linked == Lab(growth=Growth(3), shape="square") and linked.value_of("depth") == 3


def test_a_file_that_could_not_be_opened_is_not_written():
    scene = Scene(knn=samples.generated("moons", 20_000, 0.3, 0))
    assert files.from_file(files.to_file(scene, Limits(megabytes=1)), Limits(megabytes=1)).knn
    wide = Source(name="t", content=random.Random(0).randbytes(2**20))
    with pytest.raises(InputError, match="cannot be opened"):
        files.to_file(
            Scene(id3=edits.sample_scene("loan").but(test_file=wide)), Limits(megabytes=1)
        )


def test_a_file_that_only_the_upload_box_would_refuse_is_not_written():
    rows = Source(name="t", content=random.Random(0).randbytes(765_000))
    scene = Scene(id3=edits.sample_scene("loan").but(test_file=rows))
    assert 10**6 < len(files.to_json(scene)) < 2**20
    with pytest.raises(InputError, match=r"would be 1\.1 MB"):
        files.to_file(scene, Limits(megabytes=1))


@pytest.mark.parametrize("version", [1, 2])
def test_a_scene_of_too_many_features_is_refused_before_it_is_read(version, monkeypatch):
    names = [f"x{n}" for n in range(200_000)]
    points = {"features": names, "values": [[0] * len(names)] * 2, "labels": [0, 1], "ids": [0, 1]}
    columns = [{"name": name, "kind": "number"} for name in names]
    data = {"cells": {"text": "0," * len(names) + "A"}, "schema": {"columns": columns}}
    stored = {"version": version, "knn": {"points": points} if version == 1 else {"data": data}}
    monkeypatch.setattr(Scene, "checked", None)
    with pytest.raises(InputError, match="limit of 500 columns"):
        files.from_file(json.dumps(stored).encode(), LIMITS)


@pytest.mark.parametrize(("held_out", "is_inside"), [("file", True), ("split", False)])
def test_a_file_of_test_rows_is_shared_only_while_in_use(held_out, is_inside):
    exam = Source(name="exam.csv", content=b"x,y,class\n0.4321,1,A\n")
    own = samples.sample_scene("four-points").but(held_out=held_out, test_file=exam)
    given = sharing.shared(Scene(knn=own))
    assert (b"0.4321" in files.to_json(given)) == is_inside
    assert ("test rows" in sharing.contents(own, given.knn)[1]) != is_inside
