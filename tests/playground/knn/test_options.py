"""A distance is one record, and then it is on the page, in the command and in links."""

import numpy as np
import pytest

from mlcore.knn import METRICS, Distance
from playground.cli import main
from tests.playground.panels.test_pages import opened, words


class Up(Distance):
    name, title, formula = "up", "Upwards", r"d = |q_2 - x_2|"

    def between(self, a, b):
        return np.abs(a[1] - b[1])


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(METRICS, Up.name, Up)


def test_on_the_page():
    app = opened(sample="two-distances", query="6,2.6")
    assert "Q1 is A" in words(app)
    assert "Jaccard" not in app.selectbox(key="distance").options
    assert "Q1 is B" in words(app.selectbox(key="distance").select("Upwards").run())


def test_in_a_link():
    shown = words(opened(sample="two-distances", query="6,2.6", metric="up", panel="working"))
    assert "Upwards distances" in shown and "So Q1 is B" in shown


def test_in_the_command(tmp_path, capsys):
    (table := tmp_path / "t.csv").write_text("x,y,class\n5,1,A\n4,4,B")
    for flags, answer in [([], "Q1 is A"), (["--metric", "up"], "Q1 is B")]:
        assert main(["knn", str(table), "--query", "6,2.6", "-k", "1", *flags]) == 0
        assert answer in capsys.readouterr().out
