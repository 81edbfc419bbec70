"""Tables as people save them, against answers worked out apart from the reader."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

from mlcore import InputError
from mlcore.data.reading import read_table
from mlcore.data.writing import write_csv

TABLES = Path(__file__).with_name("tables")
EXPECTED = json.loads((TABLES / "expected.json").read_text(encoding="utf-8"))
READABLE = [name for name in EXPECTED if "refused" not in EXPECTED[name]]


def gain(column, y):
    splits = [column <= value for value in column] if column.dtype == float else [column]
    return max(mutual_info_score(split, y) for split in splits) / np.log(2)


def assert_same(one, other):
    for part in ("X", "unlabelled", "cells", "frame"):
        pd.testing.assert_frame_equal(getattr(one, part), getattr(other, part))
    pd.testing.assert_series_equal(one.y, other.y)


@pytest.mark.parametrize("name", READABLE)
def test_reads_rightly(name):
    table, right = read_table(TABLES / name), EXPECTED[name]
    assert len(table.y) == right["rows"]
    if "target" in right:
        assert (list(table.X), table.target) == (right["features"], right["target"])
    assert [table.X[column].nunique() for column in table.X] == right["values"]
    gains = [gain(table.X[column], table.y) for column in table.X]
    assert gains == pytest.approx(right["gains"], abs=1e-6)
    assert bool(table.numeric) == ("threshold" in right)


@pytest.mark.parametrize("name", sorted(set(EXPECTED) - set(READABLE)))
def test_refusal_names_the_cause(name):
    with pytest.raises(InputError, match=f"(?i){EXPECTED[name]['refused']}"):
        read_table(TABLES / name)


@pytest.mark.parametrize("name", READABLE)
def test_settled_options_and_written_cells_give_the_same_table(name):
    table = read_table(TABLES / name)
    again = read_table((TABLES / name).read_bytes(), table.options)
    assert_same(table, again)
    assert again.options == table.options
    assert_same(table, read_table(write_csv(table.cells), table.options_for_cells))


@pytest.mark.parametrize(
    ("name", "topics"),
    [
        ("clean.csv", []),
        ("quoted.csv", []),
        ("markup_is_text.csv", []),
        ("none_is_a_value.csv", []),
        ("genotypes.csv", []),
        ("cp1252.csv", ["encoding", "separator"]),
        ("decimal_commas.csv", ["separator", "decimal"]),
        ("title_rows.xlsx", ["skip_rows", "columns"]),
        ("no_header.data", ["header", "target"]),
        ("class_first.csv", ["target"]),
        ("day_column.csv", ["columns"]),
        ("case_and_spaces.csv", ["merge_spellings"]),
        ("count_column.csv", ["repeat_counts"]),
        ("unlabelled_last_row.csv", [None]),
    ],
)
def test_each_guess_has_one_note(name, topics):
    assert [note.topic for note in read_table(TABLES / name).notes] == topics
