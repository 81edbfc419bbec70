import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlcore import InputError
from mlcore.data import cell_text, parse_number, read_table


@pytest.mark.parametrize("decimal", [None, ".", ","])
@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[("9,5", 9.5), ("9.5", 9.5), ("0,125", 0.125), ("1,234.5", 1234.5), ("1.234,5", 1234.5)],
        *[("1 234", 1234), ("1,000,000", 1e6), ("1,00,000", 1e5), ("-$3", -3), ("1.5M", 1.5e6)],
    ],
)
def test_most_numbers_have_one_reading(text, number, decimal):
    assert parse_number(text, decimal) == number


def test_a_doubtful_number_follows_the_mark_or_is_refused():
    assert [parse_number("52,000", mark) for mark in ".,"] == [52000, 52]
    assert [parse_number("52.000", mark) for mark in ".,"] == [52, 52000]
    with pytest.raises(InputError, match="could be 52000 or 52"):
        parse_number("52,000")


@given(st.floats(allow_nan=False, allow_infinity=False), st.sampled_from(".,"))
def test_cell_text_reads_back(number, decimal):
    assert parse_number(cell_text(number, decimal=decimal), decimal) == number


@pytest.mark.parametrize(
    ("cells", "numbers", "label", "shown"),
    [
        (["125K", "70k", "125K", "70K"], [125, 70, 125, 70], "v (K)", "-9K"),
        (["125K", "1.2M", "900"], [125e3, 1.2e6, 900], "v", "-9"),
        (["158 cm", "160cm", "171 cm", "150"], [158, 160, 171, 150], "v (cm)", "-9 cm"),
        (["$40,000", "-$950", "$1.5K"], [40000, -950, 1500], "v ($)", "-$9"),
        (["1 year", "2 years", "5 years"], [1, 2, 5], "v (years)", "-9 years"),
        (["5%", "9,5 %", "7%"], [5, 9.5, 7], "v (%)", "-9%"),
        (["21°C", "−3°C"], [21, -3], "v (°C)", "-9°C"),
        (["50 km/h", "80 km/h"], [50, 80], "v (km/h)", "-9 km/h"),
    ],
)
def test_a_query_is_read_like_a_cell(cells, numbers, label, shown):
    table = read_table(
        "".join(f"{cell}\tyes\n" for cell in cells).join(["v\tclass\n", ""]).encode()
    )
    assert list(table.X["v"]) == [table.schema.parse_number("v", cell) for cell in cells] == numbers
    assert (table.schema["v"].label, table.schema["v"].with_unit("-9")) == (label, shown)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("a;y\n25.000;p\n900;q\n", 25000),
        ("a;y\n1.234;p\n2.345;q\n", 1.234),
        ("a,y\n25.000,p\n900,q\n", 25),
        ('a,y\n"25,000",p\n900,q\n', 25000),
    ],
)
def test_a_doubtful_mark_in_a_file_is_noted(text, first):
    table = read_table(text.encode())
    assert table.X["a"][0] == first
    assert "decimal" in [note.topic for note in table.notes]
