import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import entropy as scipy_entropy
from sklearn.metrics import mutual_info_score

from mlcore import id3

OUTLOOK = [[2, 3], [4, 0], [3, 2]]
SCORES = [id3.gain, id3.gain_ratio, id3.gini_decrease]
splits = arrays(int, (3, 4), elements=st.integers(0, 30)).filter(np.any)


def test_the_definitions_give_quinlans_figures():
    assert id3.message_bits(16) == 4
    assert id3.information([0.5, 0.25, 0.25, 0]) == 1.5
    assert id3.info([9, 5]) == pytest.approx(0.940286, abs=1e-6)
    assert id3.info_after_split(OUTLOOK) == pytest.approx(0.693536, abs=1e-6)
    assert id3.gain(OUTLOOK) == pytest.approx(0.246750, abs=1e-6)
    assert id3.split_info(OUTLOOK) == pytest.approx(1.577, abs=1e-3)
    assert id3.gain_ratio(OUTLOOK) == pytest.approx(0.156, abs=1e-3)
    assert id3.gini([9, 5]) == pytest.approx(90 / 196)
    assert id3.error_rate([[9, 5], [0, 0]]) == pytest.approx([5 / 14, 0])
    assert id3.variance([3, 1 + 2 + 6, 1 + 4 + 36]) == pytest.approx(np.var([1, 2, 6]))
    assert id3.gini_decrease(OUTLOOK) == pytest.approx(90 / 196 - 10 / 14 * 12 / 25)


@given(splits)
def test_info_and_gain_agree_with_other_libraries(counts):
    assert id3.info(counts.sum(0)) == pytest.approx(scipy_entropy(counts.sum(0), base=2))
    nats = mutual_info_score(None, None, contingency=counts)
    assert id3.gain(counts) == pytest.approx(nats / np.log(2), abs=1e-12)


@pytest.mark.parametrize("measure", SCORES)
@given(splits, splits)
def test_leading_axes_are_carried_through(measure, first, second):
    assert measure([first, second]) == pytest.approx([measure(first), measure(second)])


def test_zero_is_never_negative():
    useless = [np.outer([a, b, 5], [c, 3]) for a, b, c in np.ndindex(6, 6, 6)]
    zeros = [id3.message_bits(1), id3.info([4, 0]), id3.info([0, 0]), id3.gini([0, 0])]
    zeros += [value for measure in SCORES for value in measure(useless)]
    assert {f"{zero:.3f}" for zero in zeros} == {"0.000"}


def test_entropy_and_gain_of_plain_lists():
    assert id3.entropy(list("aabc")) == 1.5
    assert id3.entropy([]) == 0
    assert id3.information_gain(list("ppqq"), list("yynn")) == 1
    assert id3.information_gain(list("pppp"), list("yynn")) == 0
    temperatures = [40, 48, 60, 72, 80, 90]
    assert id3.information_gain(temperatures, list("nnyyyn")) == pytest.approx(0.459148, abs=1e-6)
