import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.practice.marking import Amount, Count, MultipleChoice, Slip
from playground.practice.rounding import gains_on_paper, infos_on_paper

# Quinlan's weather table.
OUTLOOK = gains_on_paper(np.array([[2, 3], [4, 0], [3, 2]]))
SLIPS = [Slip("natural log", 0.171034, "ln"), Slip("remainder", 0.693536, "remainder")]
GAIN = Amount("Gain", 0.246750, lambda: OUTLOOK, SLIPS)
ERRORS = Count("Errors", [2], [Slip("own neighbour", 0, "itself")], total=6)


@pytest.mark.parametrize(
    "typed",
    [
        "0.247",
        "0.246",
        "0,247",
        ".25",
        "0.24675",
        " = 0.247 Bits",
        "1/4",
        "¼",
        "０.２４７",
        "0.2467",
    ],
)
def test_honest_answers_are_right(typed):
    assert GAIN.mark(typed).verdict == "right"


@pytest.mark.parametrize("typed", ["0.22", "0.275", "0.156", "0.116", "0.3", "0", "247", "-0.247"])
def test_other_numbers_are_wrong(typed):
    """0.156 is the gain ratio, and 0.116 the decrease in Gini."""
    assert GAIN.mark(typed).verdict == "wrong"


@pytest.mark.parametrize(
    ("typed", "advice"), [("0.171", "ln"), ("0,17", "ln"), ("0.694", "remainder")]
)
def test_a_slip_is_named_even_when_rounded(typed, advice):
    assert GAIN.mark(typed).text == f"Not right. {advice}"


@pytest.mark.parametrize(
    "typed", ["", "dunno", "1/0", "nan", "inf", "1e999", "1/2/3", "0.2", "1 2"]
)
def test_text_that_is_no_answer_gets_a_hint(typed):
    assert GAIN.mark(typed).verdict == "hint"


def test_shares_rounded_to_two_places_are_honest():
    """0.64 × 0.644 + 0.36 × 1.474 is 0.943, where the exact figure is 0.940."""
    key = Amount("Info", 0.940286, lambda: infos_on_paper(np.array([9, 5])), [])
    assert "rounding along the way" in key.mark("0.943").text
    assert key.mark("0.96").verdict == "wrong"


def test_a_slip_within_reach_of_rounding_does_not_pass():
    key = Amount("Gain", 0.246750, lambda: OUTLOOK, [Slip("unweighted average", 0.2504, "weigh")])
    verdicts = [key.mark(typed).verdict for typed in ("0.247", "0.25", "0.2504")]
    assert verdicts == ["right", "hint", "wrong"]


@pytest.mark.parametrize("typed", ["2", "2.0", "2/6", "1/3", "2 of 6", "2 out of 6", "2 errors"])
def test_a_count_in_any_form(typed):
    assert ERRORS.mark(typed).verdict == "right"


def test_other_counts():
    assert ERRORS.mark("0").text == "Not right. itself"
    assert ERRORS.mark("3").verdict == "wrong"
    assert {ERRORS.mark(typed).verdict for typed in ("7", "-1", "2.5", "two", "")} == {"hint"}


def test_a_third_decimal_counts_when_it_is_zero():
    key = Amount("Ratio", 0.540073, lambda: [0.540073], [Slip("split information", 0.543564, "")])
    assert [key.mark(typed).verdict for typed in ("0.540", "0.54")] == ["right", "hint"]


def test_a_comma_is_a_decimal_mark_unless_the_answer_runs_to_thousands():
    def verdicts(right, *typed):
        return {Amount("", right, lambda: [right], []).mark(text).verdict for text in typed}

    assert verdicts(1.082, "1,082", "1.082") == {"right"}
    assert verdicts(52000.0, "52,000", "52000,0", "52,000.0", "52 000") == {"right"}
    assert verdicts(2 / 3, "66.7%", "66,7 %", "2/3") == {"right"}


def test_choices():
    key = MultipleChoice("Split", ["a", "c"], [], options=["a", "b", "c"])
    assert [key.mark(x).verdict for x in ("a", "b", "c", "")] == ["right", "wrong", "right", "hint"]


@given(st.text() | st.text("0123456789.,/-e ", max_size=60))
def test_any_text_gets_a_reply_and_only_a_number_gets_a_mark(typed):
    for key in GAIN, ERRORS:
        assert key.mark(typed).verdict == "hint" or any(letter.isnumeric() for letter in typed)
