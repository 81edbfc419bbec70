"""Lessons as a teacher writes them, mistakes included."""

import re
from pathlib import Path

import pytest

from mlcore import InputError, Limits
from playground.knn.samples import sample_scene
from playground.lessons.claims import Reader
from playground.lessons.files import SETTING, lesson_files
from playground.work import links
from playground.work.scene import Scene

MANUAL = Path(__file__).parents[3] / "docs" / "lessons.md"
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
SCENE = "sample=three-features"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setenv(SETTING, str(tmp_path))

    def write_lesson(content, name="mine.toml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return lesson_files().get("mine")

    return write_lesson


def test_the_manuals_example_works(write):
    file = write(b"\xef\xbb\xbf" + EXAMPLE.replace("\n", "\r\n").encode())
    assert file.topic == "Three features"
    assert "Red, by 2 votes to 1" in file.open(Limits()).lesson.explanation


def test_own_lessons_follow_in_numbered_order_and_replace_their_namesakes(write):
    for name in ("10-late.toml", "9-early.toml", "scale.toml", "._hidden.toml", "notes.txt"):
        write(EXAMPLE, name)
    files = lesson_files()
    assert list(files)[-3:] == ["pruning", "early", "late"]
    assert files["scale"].topic == "Three features"


def test_an_edit_shows_at_once(write):
    write(EXAMPLE).open(Limits())
    assert write(EXAMPLE.replace("A vote in", "Edited")).open(Limits()).lesson.title[:6] == "Edited"


def test_a_whole_link_from_share_serves_as_the_scene(write):
    packed = links.pack(Scene(knn=sample_scene("three-features").but(title="Shared")))
    link = f"https://example.org/?scene={packed}&hide=answers"
    assert write(EXAMPLE.replace(SCENE, link)).open(Limits()).start.title == "Shared"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('topic = "Three features"', "topic = Three", r"not valid TOML.*line 2"),
        ("topic =", "subject =", "topic"),
        ("topic =", 'colour = "red"\ntopic =', "no setting called colour"),
        ('"neighbours"', '"pie"', "figure must be one of"),
        (SCENE, "sample=mons", "no sample called mons"),
        (SCENE, f"{SCENE}&kk=3", "no setting called kk"),
        (SCENE, "", "Give the lesson a scene"),
        (SCENE, "sample=empty", "needs a scene with a query"),
        (SCENE, "scene=eNqrVg", "cut off"),
        ('setting = "k"', 'setting = "criterion"', "no setting called criterion"),
        ("[1, 3, 5]", "[1, 3, 0]", "k (must|can) be"),
        ("[1, 3, 5]", f"[1, 3, {10**400}]", "k (must|can) be"),
        ("[1, 3, 5]", "[1, 3, 3]", "lists a value twice"),
        ("[1, 3, 5]", '[1, 3, 5]\nnames = ["one"]', "name for each value"),
        ("reveal = 3", "reveal = 4", "no value 4. It has 1, 3 and 5"),
        ("{vote at 3}", "{vote at 7}", "no value 7"),
        ("{vote at 3}", "{votes}", "no measure votes"),
        ("{vote at 3}", "{}", "cannot be read"),
        ("{vote at 3}", "{distance}", "distance of POINT"),
        ("{vote at 3}", "{distance of 9}", "no point 9"),
        ("nearest = 6", "nearest = 2", "“nearest = 2” is false: nearest is 6"),
        ("nearest = 6", "1 < nearest < 4", "is false"),
        ("nearest = 6", "nearest=5", "with a space each side"),
        ("nearest = 6", "answer < 5", "compares a name with a number"),
        ("right = true", "", "exactly one option"),
        ("3 = 'Red'", "1 = 'Red'", "“Red” is marked right, but .* answer at 1 is Green"),
        ("3 = 'Green'", "1 = 'Green'", "“Green” is marked wrong, but its claims hold"),
        ("""when = ["answer at 3 = 'Red'"]""", "", "Give the right option"),
        ("[control]", '[curves]\nA = "answer"\n[control]', "A curve needs numbers"),
    ],
)
def test_a_mistake_is_named_with_its_file(write, old, new, cause):
    assert old in EXAMPLE
    with pytest.raises(InputError, match=rf"file mine\.toml cannot be used\. .*{cause}"):
        write(EXAMPLE.replace(old, new)).open(Limits())


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("entropy", "[17, 1, 1, 1]", "[0, 0, 0, 0]", "at least one share"),
        ("entropy", "[17, 1, 1, 1]", "[17, 1]", "4 whole numbers"),
        ("entropy", "bits of Snow", "bits of Hail", "no message Hail"),
        ("entropy", "\ntext =", '\nscene = "k=1"\ntext =', "remove scene"),
        ("gain", '"Wind"]', '"Breeze"]', "cannot be split on Breeze"),
        ("impurity", '["Yes", "No"]', '["Yes", "No", "Maybe"]', "3 whole numbers"),
        ("tree", "Hot, Normal, Strong", "Hot", "a value for each of Outlook"),
        ("growing", "[0, 1,", "[0.5, 1,", "whole number"),
        ("regression", '= "rmse"', '= "accuracy"', "need a scene with classes"),
        ("k", '= "accuracy"', '= "rmse"', "need a scene with a numeric target"),
        ("dimensions", "[0, 1,", "[0, -1,", "whole numbers from 0"),
    ],
)
def test_mistakes_in_the_other_figures(write, name, old, new, cause):
    content = lesson_files()[name].path.read_text("utf-8")
    with pytest.raises(InputError, match=cause):
        write(content.replace(old, new, 1)).open(Limits())


def test_a_broken_file_is_listed_and_the_others_still_open(write):
    file = write(EXAMPLE.encode("utf-16"))
    assert file.topic == "⚠ mine.toml"
    with pytest.raises(InputError, match="UTF-8"):
        file.open(Limits())
    assert lesson_files()["k"].open(Limits()).lesson.topic == "Choosing k"


def test_a_folder_that_is_not_there(monkeypatch, tmp_path):
    monkeypatch.setenv(SETTING, str(tmp_path / "missing"))
    with pytest.raises(InputError, match=SETTING):
        lesson_files()


def test_numbers_are_compared_as_they_are_shown():
    checked = lesson_files()["gain"].open(Limits())
    reader = Reader(checked.lesson, checked.start, Limits())
    assert not reader.fault_in("entropy = 0.94 = 94%")
    assert reader.fault_in("entropy = 0.941")
