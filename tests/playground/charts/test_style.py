import tomllib
from pathlib import Path

import numpy as np

from playground.charts.style import NUMBER_COLOURS, class_style, class_styles

CONFIG = Path(__file__).parents[3] / ".streamlit/config.toml"


def colours(*names):
    return [tuple(bytes.fromhex(style.colour[1:])) for style in class_styles(names)]


def test_a_class_named_after_a_colour_has_it():
    for channel, colour in enumerate(colours("Red", " green", "BLUE")):
        assert colour[channel] == max(colour)


def test_no_other_class_takes_a_named_colour():
    assert len(set(colours("A", "Blue", "B", "Orange", "C"))) == 5


def test_twenty_classes_have_twenty_colours_and_the_usual_order():
    styles = class_styles(range(20))
    assert len({style.colour for style in styles}) == 20
    assert styles == [class_style(number) for number in range(20)]


def luminance(colour):
    """As WCAG defines it."""
    parts = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def test_the_scale_for_numbers_grows_lighter_and_shows_on_both_themes():
    theme = tomllib.loads(CONFIG.read_text())["theme"]
    scale = np.array([luminance(colour) for colour in NUMBER_COLOURS])
    assert (np.diff(scale) > 0).all()
    for name in ("light", "dark"):
        ratios = (scale + 0.05) / (luminance(theme[name]["backgroundColor"]) + 0.05)
        assert np.maximum(ratios, 1 / ratios).min() > 2
