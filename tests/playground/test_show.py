import pytest

import playground
from mlcore import ID3Classifier, InputError, KNNClassifier
from mlcore.data.samples import TABLES


def test_each_kind_of_model_is_drawn_with_its_working():
    weather = TABLES["weather"].read()
    tree = playground.show(ID3Classifier().fit(weather.X, weather.y))._repr_html_()
    assert "<svg" in tree and "0.247" in tree
    knn = KNNClassifier(k=1).fit([[0, 0], [6, 8]], ["A", "B"])
    regions = playground.show(knn, query=[3.3, 4.4])._repr_html_()
    assert "<svg" in regions and "4.500" in regions


def test_what_cannot_be_drawn_is_refused_in_words():
    with pytest.raises(InputError, match="not a str"):
        playground.show("tree")
    for unfitted in (ID3Classifier(), KNNClassifier()):
        with pytest.raises(InputError, match="fit"):
            playground.show(unfitted)
