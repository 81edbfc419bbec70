import numpy as np
import pytest

from mlcore.data.samples import TABLES
from mlcore.id3 import CRITERIA, Criterion
from playground.cli import main
from playground.id3 import scene as id3_scene
from tests.playground.id3.tables import GAPS, GOLF, STEPS, VARIANTS
from tests.playground.panels.test_pages import opened, through_every_panel, upload, words


def history(app):
    return app.session_state["visit"].workspace.id3


def unfolded(app, label="Growing"):
    app.session_state[f"open {label}"] = True
    return app.run()


@pytest.fixture
def command(tmp_path, capsys):
    def run(content, *flags):
        (tmp_path / "table.csv").write_text(content, "utf-8")
        status = main(["tree", str(tmp_path / "table.csv"), *flags])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("name", VARIANTS)
def test_every_panel_works_for_every_method(name):
    source, settings = VARIANTS[name]
    app = upload(opened("id3"), source)
    history(app).set(**settings, working=True, prune_step=1)
    shown = through_every_panel(app, "id3", id3_scene)
    refused = [panel for panel, (_, reasons) in shown.items() if reasons]
    assert refused == ["windowing"] * ("regression" in name)
    in_use = history(app).now.use != "grown"
    assert all(("In use: " in said) == in_use for said, _ in shown.values())


def test_a_new_criterion_reaches_the_page_links_and_the_command(monkeypatch, command):
    def mixed(counts):
        """1 if there are two classes or more: all that counts is how many rows end up pure."""
        return (np.count_nonzero(counts, axis=-1) > 1).astype(float)

    record = Criterion("mixed", "Rows made pure", "[k > 1]", "Mixture", "Mixed", mixed)
    monkeypatch.setitem(CRITERIA, "mixed", record)
    linked = opened("id3", sample="restaurant", criterion="mixed", working="true")
    assert "ΔMixed(Patrons, T) = 0.500" in words(linked)
    rows = "a,b,class\n" + "p,u,y\n" * 5 + "p,u,n\n" + "q,u,n\n" * 4 + "q,v,n\n" + "q,u,y\n"
    app = unfolded(upload(opened("id3"), rows))
    assert "Split on a" in words(app) and "Rows made pure" in app.selectbox("id3.criterion").options
    app.selectbox("id3.criterion").select("mixed")
    assert "Split on b" in words(unfolded(app))
    assert command(rows)[1].startswith("a = p")
    assert command(rows, "--criterion", "mixed")[1].startswith("b = u")


def test_a_choice_is_shown_only_when_it_applies():
    def shown(content, **settings):
        app = upload(opened("id3"), content)
        history(app).set(**settings)
        app = unfolded(app)
        widgets = [*app.selectbox, *app.number_input, *app.toggle]
        return {widget.key.rpartition(".")[2] for widget in widgets if widget.key}

    assert {"splits", "stop_at_zero_gain"} <= shown(GOLF)
    assert shown(GAPS) - shown(GOLF) == {"missing"}
    assert shown(GAPS, method="c45") ^ shown(GAPS) == {"confidence", "stop_at_zero_gain"}
    assert not shown(STEPS) & {"splits", "missing"}


def test_a_refused_file_shows_no_answers():
    app = opened("id3", panel="classify")
    uploader = lambda: app.file_uploader(key="id3 rows to classify")  # noqa: E731
    uploader().set_value(("good.csv", TABLES["weather"].content(), "text/csv")).run()
    assert "good.csv: 14 rows answered" in words(app)
    uploader().set_value(("bad.csv", b"Sky,Sea\nblue,calm\n", "text/csv")).run()
    assert "has no column" in words(app) and "answered" not in words(app)


def test_a_long_list_of_rules_says_so():
    assert "Rules 1 to 50 of " in words(opened("id3", sample="tic-tac-toe", panel="rules"))


def test_the_command_takes_the_pages_settings(command):
    status, out, err = command(GOLF, "--method", "c45", "--format", "j48")
    assert status == 0 and "|   humidity <= 75: yes (2.0)" in out and "pessimistic" in err
    assert "pessimistic" not in command(GOLF, "--method", "c45", "--pruning", "none")[2]
    assert "outlook in {sunny, rainy}" in command(GOLF, "--method", "cart")[1]
    assert command(GOLF, "--significance", "0.001")[1] == "yes (14 rows: 5 no and 9 yes)\n"
    assert command(STEPS, "--alpha", "1")[1].startswith("x ≤ 6.5 → 6.237 (6 rows)")
    assert command(GOLF, "--notation", "quinlan", "--stop-at-zero-gain")[0] == 0


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        (GOLF, ["--alpha", "1", "--pruning", "chi_square"], "only with --pruning cost_complexity"),
        (GOLF, ["--criterion", "variance"], "--criterion is one of"),
        (STEPS, ["--confidence", "0.1"], "--pruning is one of"),
        (GOLF, ["--min-samples-leaf", "none"], "min_samples_leaf"),
    ],
)
def test_a_flag_that_cannot_apply_is_refused(command, content, flags, cause):
    status, out, err = command(content, *flags)
    assert (status, out) == (1, "") and cause in err
