"""The textbooks' tables, each with its credit and what it teaches."""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.resources import files

import pandas as pd

from mlcore.data.reading import ReadOptions, Table, read_table
from mlcore.data.samples import generated
from mlcore.kinds import MISSING


@dataclass(frozen=True)
class TableSample:
    """`held_out` lists the rows, from 0, that the book keeps back from training."""

    title: str
    credit: str
    teaches: str
    source: Callable[[], pd.DataFrame]
    options: ReadOptions = field(default_factory=ReadOptions)
    held_out: tuple[int, ...] = ()

    def content(self) -> bytes:
        """The table as a CSV file."""
        return self.source().to_csv(index=False, lineterminator="\n").encode()

    def read(self) -> Table:
        return read_table(self.content(), self.options)


def _stored(name: str, *columns: str) -> Callable[[], pd.DataFrame]:
    """A file in this folder: all of it, or the given columns in the given order."""

    def load() -> pd.DataFrame:
        with (files(__name__) / f"{name}.csv").open("rb") as file:
            frame = pd.read_csv(file, dtype=str, na_filter=False)
        return frame[list(columns or frame.columns)]

    return load


def _in_english(source: Callable[[], pd.DataFrame]) -> Callable[[], pd.DataFrame]:
    def load() -> pd.DataFrame:
        english = dict(_stored("watermelon-words")().to_numpy())
        return source().rename(columns=english).map(english.get)

    return load


def _with_gaps() -> pd.DataFrame:
    melons = _stored("watermelon")()
    for name, rows in _GAPS.items():
        melons.loc[[row - 1 for row in rows], name] = MISSING
    return melons


_GAPS = {
    "色泽": (1, 5, 13),
    "根蒂": (9, 17),
    "敲声": (3, 12),
    "纹理": (8, 10),
    "脐部": (6, 15),
    "触感": (2, 11),
}
_PRUNING = _stored("watermelon", "脐部", "色泽", "根蒂", "敲声", "纹理", "触感", "好瓜")
_HELD_OUT = (3, 4, 7, 8, 10, 11, 12)
_WEATHER = ("Outlook", "Temperature", "Humidity", "Wind")
_QUINLAN = (
    "J. R. Quinlan, “Induction of Decision Trees”, 1986, "
    "as spelt in Tom Mitchell, Machine Learning."
)
_ZHOU = "Zhou Zhihua, Machine Learning, watermelon data set 2.0."
_THRUN = (
    "Sebastian Thrun and others, “The MONK's Problems”, 1991. Generated from the definition: "
    "all 432 rows, not the published training set."
)

# Points without classes, so they are not among the tables.
KD_TREE_POINTS = ((2, 3), (5, 4), (9, 6), (4, 7), (8, 1), (7, 2))
KD_TREE_CREDIT = "Li Hang, Statistical Learning Methods, example 3.2."

TABLES = {
    "weather": TableSample(
        "Weather (play tennis)",
        _QUINLAN,
        "The classic first example: Outlook gains most, and five leaves fit all 14 days.",
        _stored("weather", *_WEATHER, "PlayTennis"),
    ),
    "weather-day": TableSample(
        "Weather with its Day column",
        _QUINLAN,
        "A column that names each row has the highest gain, and predicts nothing.",
        _stored("weather"),
        ReadOptions(columns=("Day", *_WEATHER)),
    ),
    "restaurant": TableSample(
        "Restaurant",
        "Stuart Russell and Peter Norvig, Artificial Intelligence: A Modern Approach, "
        "4th edition, figure 19.2.",
        "Five attributes tie under Patrons = Full, and one branch gets no rows.",
        _stored("restaurant"),
    ),
    "contact-lenses": TableSample(
        "Contact lenses",
        "J. Cendrowska, “PRISM: An algorithm for inducing modular rules”, 1987.",
        "Three classes, and one row for every combination of values.",
        _stored("contact-lenses"),
    ),
    "loan": TableSample(
        "Loan applications (贷款申请)",
        "Li Hang, Statistical Learning Methods, table 5.1.",
        "Two questions, about a house and a job, settle all 15 applications.",
        _stored("loan"),
    ),
    "watermelon": TableSample(
        "Watermelons (西瓜)",
        _ZHOU,
        "Texture (纹理) gains most; further down there are ties and an empty branch.",
        _stored("watermelon"),
    ),
    "watermelon-pruning": TableSample(
        "Watermelons, for pruning",
        _ZHOU,
        "Grown on ten rows, the tree gets 3 of the other 7 right; pruned on them, it gets 5.",
        _PRUNING,
        held_out=_HELD_OUT,
    ),
    "watermelon-pruning-english": TableSample(
        "Watermelons, for pruning (English)",
        f"{_ZHOU} Translated.",
        "Grown on ten rows, the tree gets 3 of the other 7 right; pruned on them, it gets 5.",
        _in_english(_PRUNING),
        held_out=_HELD_OUT,
    ),
    "watermelon-missing": TableSample(
        "Watermelons, with missing values",
        "Zhou Zhihua, Machine Learning, watermelon data set 2.0α.",
        "With fractional missing values, a row whose texture (纹理) is unknown takes every branch.",
        _with_gaps,
    ),
    "regression": TableSample(
        "Ten numbers to predict",
        "Li Hang, Statistical Learning Methods, exercise 5.2.",
        "A regression tree fits steps: each leaf predicts the mean of its rows.",
        _stored("regression"),
    ),
    "buys-computer": TableSample(
        "Buys a computer",
        "Jiawei Han and Micheline Kamber, Data Mining: Concepts and Techniques.",
        "The weather table under other names: gain depends only on the counts.",
        _stored("buys-computer"),
    ),
    "temperatures": TableSample(
        "Temperatures",
        "Tom Mitchell, Machine Learning.",
        "A numeric column is split at a threshold, and may be used again further down.",
        _stored("temperatures"),
    ),
    "xor": TableSample(
        "XOR",
        "The truth table of exclusive or.",
        "Each attribute alone gains nothing, yet the two together settle the class.",
        _stored("xor"),
    ),
    "tic-tac-toe": TableSample(
        "Tic-tac-toe endgames",
        "After David W. Aha, Tic-Tac-Toe Endgame, 1991. Generated from the rules; b is blank.",
        "“Three in a row” is short to say, but takes a large tree.",
        generated.tic_tac_toe,
    ),
    "monks-1": TableSample(
        "MONK's problem 1",
        _THRUN,
        "The class is 1 when a1 = a2 or a5 = 1. Gain sees nothing in a1 or a2 alone.",
        generated.monks_1,
    ),
    "monks-2": TableSample(
        "MONK's problem 2",
        _THRUN,
        "The class is 1 when exactly two attributes are 1. Trees are poor at counting.",
        generated.monks_2,
    ),
    "monks-3": TableSample(
        "MONK's problem 3",
        f"{_THRUN} A seeded 5% of the classes are flipped.",
        "A simple rule with noise: the full tree learns the noise, and pruning helps.",
        generated.monks_3,
    ),
    "titanic": TableSample(
        "Titanic",
        "Counts from Robert J. MacG. Dawson, “The ‘Unusual Episode’ Data Revisited”, 1995.",
        "People alike in every column met different fates, so no tree can fit every row.",
        _stored("titanic"),
    ),
}
