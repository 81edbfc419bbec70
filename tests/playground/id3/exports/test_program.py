"""The exported function gives the page's answers on the very file that the tree was grown on."""

import csv
import io

import pandas as pd
import pytest

from playground.id3.exports import EXPORTS
from tests.playground.id3.tables import VARIANTS

LABELS = "abcdabcdabcd"


def function(subject):
    namespace = {"__name__": __name__}
    exec(EXPORTS["python"].text(subject), namespace)
    return namespace["predict"]


def through_csv_and_pandas(text, separator=","):
    yield list(csv.DictReader(io.StringIO(text), delimiter=separator))
    yield pd.read_csv(io.StringIO(text), sep=separator).to_dict("records")


UNTIDY = {
    "case": ["Sunny", "Rain", "Fog", "Snow", "sunny", " RAIN ", "Fog", "Snow"],
    "booleans": ["TRUE", "FALSE", "TRUE", "FALSE"],
    "codes": ["1", "2", "", "3", "1.0", "2", "", "3"],
    "padded": ["007", "010", "020", "100"],
    "none": ["None", "Some", "Full", "Other"],
    "commas": ["4,5", "5,5", "6,25", "7,5", "4,6", "5,6", "NA", "7,6"],
    "thousands": ["1,200.5", "2,400", "13,000", "1,000,000", "900", "2,500", "?", "2,000,000"],
    "units": ["$125K", "$60K", "$90K", "$220K", "$120K", "$70K", "$95K", "$200K"],
    "stray": ["1.5", "2.5", "3.5", "4.5", "1.6", "2.6", "3.6", "4.6", "1.7", "n.a.", "oops", "4.7"],
}


@pytest.mark.parametrize("missing", ["branch", "fractional"])
@pytest.mark.parametrize("name", UNTIDY)
def test_untidy_files(subject_of, name, missing):
    cells = (UNTIDY[name] * 3)[:12]
    text = "\ufeff Sky ;class\n" + "".join(map("{};{}\n".format, cells, LABELS, strict=False))
    subject = subject_of(text, missing=missing)
    answers = list(subject.tree.predict(subject.table.X))
    assert len(set(answers)) > 1
    for rows in through_csv_and_pandas(text, ";"):
        assert list(map(function(subject), rows)) == answers


def test_what_pandas_has_confused_is_refused(subject_of):
    text = "cover,class\n" + "None,a\nNA,b\nFull,c\n" * 2
    by_csv, by_pandas = through_csv_and_pandas(text)
    predict = function(subject_of(text))
    assert list(map(predict, by_csv)) == list("abcabc")
    with pytest.raises(ValueError, match="keep_default_na=False"):
        predict(by_pandas[0])


@pytest.mark.parametrize("name", VARIANTS)
def test_every_method_with_gaps_and_new_values(subject_of, name):
    text, settings = VARIANTS[name]
    subject = subject_of(text, **settings)
    X, predict = subject.table.X.astype(object), function(subject)
    frames = [X, *(X.assign(**{column: None}) for column in X)]
    frames += [X.assign(**{column: "new"}) for column in X if column not in subject.table.numeric]
    for frame in frames:
        answers = list(subject.tree.predict(frame))
        assert list(map(predict, frame.to_dict("records"))) == pytest.approx(answers)
    for rows in through_csv_and_pandas(text):
        assert list(map(predict, rows)) == pytest.approx(list(subject.tree.predict(X)))
