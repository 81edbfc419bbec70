import base64
import io
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from mlcore import InputError, KNNClassifier, KNNRegressor
from playground.cli import main
from playground.knn.exports import EXPORTS
from playground.knn.figures.as_svg import SIDE
from playground.knn.lab import KnnLab
from playground.knn.notebook import show
from playground.knn.samples import sample_scene

SVG = "{http://www.w3.org/2000/svg}"
WEATHER = sample_scene("weather").data.download()


@pytest.mark.parametrize(
    ("name", "picture"),
    [("penguins", None), ("weather", None), ("restaurant", "axes"), ("wave", None), ("hill", None)],
)
def test_every_file_of_every_kind_of_picture(name, picture):
    lab = KnnLab(sample_scene(name).but(picture=picture, test_percent=20))
    files = {form: export.write(lab).decode() for form, export in EXPORTS.items()}
    assert all("Q1" in text for text in files.values())
    assert "held out" in files["markdown"] and files["svg"] in files["html"]
    assert ElementTree.fromstring(files["svg"]).tag == f"{SVG}svg"


def test_the_svg_has_each_point_in_its_place_over_the_regions():
    scene = sample_scene("four-points")
    svg = ElementTree.fromstring(EXPORTS["svg"].write(KnnLab(scene)))
    plane = svg.find(f".//{SVG}g/{SVG}svg")
    circles = [(float(c.get("cx")), float(c.get("cy"))) for c in plane.iter(f"{SVG}circle")]
    shares = (np.array([(1, 1.1), (1, 1)]) - scene.view[::2]) / scene.view.spans
    assert np.allclose(circles, shares * [SIDE, -SIDE] + [0, SIDE], atol=0.06)
    png = base64.b64decode(plane.find(f"{SVG}image").get("href").partition(",")[2])
    assert Image.open(io.BytesIO(png)).convert("RGB").getpixel((500, 10)) == (0x1F, 0x83, 0xC4)


def test_users_text_stays_text():
    X = pd.DataFrame({"<b>a": ["<script>", "y", "y"], "$b$": ["&amp;", "\x01", "q"]})
    model = KNNClassifier(k=1).fit(X, ["<img src=x>", "n", "n"])
    for axes in [(), ("<b>a", "$b$")]:
        page = show(model, axes=axes)._repr_html_()
        assert not any(tag in page for tag in ("<script", "<img", "<b>"))
        svg = ElementTree.fromstring(page[page.index("<svg") : page.rindex("</svg>") + 6])
        assert "<img src=x>" in "".join(svg.itertext())


def test_a_notebook_shows_the_models_own_answer():
    X = pd.DataFrame({"a": [0, 1, 5, 6.0], "on": [True, False, True, False], "c": [1, 2, 3, 4.0]})
    query = {"c": 3, "a": 4, "on": True}
    assert "So Q1 is 7, by 1 vote to 0" in repr(
        show(KNNClassifier(k=1).fit(X, [9, 9, 7, 9]), query)
    )
    regressor = KNNRegressor(k=2).fit(X, [1, 2, 3, 5])
    assert "(3 + 5)/2 = 4.000" in repr(show(regressor, query, axes=["c"]))
    with pytest.raises(InputError, match="no column z"):
        show(regressor, axes=["z"])
    with pytest.raises(InputError, match="Call fit"):
        show(KNNClassifier())


@pytest.mark.parametrize(
    ("content", "flags", "output"),
    [
        (WEATHER, "--query sunny,hot,high,weak --metric hamming -k 1", "Q1 is No, by 1 vote"),
        (WEATHER + b"Overcast,Hot,High,Weak,?", "-k 1 --format markdown", "So Q1 is Yes"),
        (
            b"x,y\n" + b"".join(b"%d,%d.25\n" % (n, n) for n in range(30)),
            "--query 3 -k 3",
            "3.250,",
        ),
        (b"x,y\n1,1.5\n2,2.5\n9,2.5", "--query 1 -k 3 --predict class", "2.5, by 2 votes to 1"),
        (
            b"x,y\n0,1\n2,4\n4,6\n7,4\n10,2",
            "--query 5 --predict number --weights gaussian --bandwidth 1.41421356",
            "5.233,",
        ),
    ],
    ids=["categories", "rows without a class", "regression", "numbers as classes", "whole numbers"],
)
def test_the_command_takes_any_table(tmp_path, capsys, content, flags, output):
    (table := tmp_path / "t.csv").write_bytes(content)
    assert main(["knn", str(table), *flags.split()]) == 0
    assert output in capsys.readouterr().out
