import csv
import io
from contextlib import suppress
from pathlib import Path

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from mlcore import InputError
from mlcore.data.reading import ReadOptions, read_new_rows, read_table
from mlcore.data.writing import write_csv

SAMPLES = [
    path.read_bytes()
    for path in sorted(Path(__file__).with_name("tables").iterdir())
    if path.suffix != ".json"
]
PIECES = [*",;\t| \n\r\"'?#=-+@.01aAé天%$\\\u00a0", "NA", "class", "count", "---", "\r\n", "1,5"]
awkward = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
words = st.text("abcxyzéß天气", min_size=1, max_size=5)
phrases = st.tuples(words, st.sampled_from(["", " ", ",", ";", "|", '"', "\n"]), words).map("".join)


def tables(cells):
    return st.integers(2, 5).flatmap(
        lambda width: st.lists(
            st.lists(cells, min_size=width, max_size=width), min_size=1, max_size=6
        )
    )


@given(
    tables(phrases),
    st.sampled_from([2, 110]),
    st.sampled_from(",;\t| "),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]),
)
def test_any_separator_line_ending_and_encoding(rows, copies, separator, ending, encoding):
    if separator == " ":  # there, each line is a row
        rows = [[cell.replace("\n", "") for cell in row] for row in rows]
    header = [f"Attribute{place}" for place in range(len(rows[0]) - 1)] + ["Class"]
    text = ""
    for row in [header, *rows * copies]:
        line = io.StringIO()
        csv.writer(line, delimiter=separator).writerow(row)
        text += line.getvalue()[:-2] + ending
    cells = read_table(text.encode(encoding)).cells
    assert [list(cells), *cells.to_numpy().tolist()] == [header, *rows * copies]


@given(tables(awkward), st.sampled_from([1, 110]), st.sampled_from(["=a", "'@b", "c;d", "'e'"]))
def test_written_cells_read_back_and_hold_no_formula(rows, copies, name):
    frame = pd.DataFrame(rows * copies, dtype="str").add_prefix(name).assign(label="k")
    data = write_csv(frame)
    options = ReadOptions(separator=",", header=True, skip_rows=0, columns=tuple(frame))
    pd.testing.assert_frame_equal(read_table(data, options).cells, frame)
    for row in csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")):
        for cell in row:
            if cell.lstrip().startswith(tuple("=+-@")):
                assert set(cell.strip()[1:]) <= set("0123456789.,")
                assert cell.strip()[0] in "+-"


def test_written_numbers_stay_numbers():
    frame = pd.DataFrame({"x": [-1.5, None, 1e-7], "=y": ["-2", "-A1", "'tis"]})
    assert write_csv(frame).decode() == (
        '\ufeffx,"\'=y"\r\n-1.5,-2\r\n,"\'-A1"\r\n1e-07,"\'tis"\r\n'
    )


@st.composite
def damaged_samples(draw):
    data = draw(st.sampled_from(SAMPLES))
    start = draw(st.integers(0, len(data)))
    patch = draw(st.binary(max_size=4) | awkward.map(str.encode))
    return data[:start] + patch + data[start + draw(st.integers(0, 600)) :]


soup = st.lists(st.sampled_from(PIECES), max_size=60).map(lambda parts: "".join(parts).encode())
TRAINED = read_table(b"a,A,class\n1.5,x,p\n2.5,y,q\n")


@given(st.binary(max_size=200) | soup | damaged_samples())
def test_any_bytes_give_a_table_or_an_input_error(data):
    with suppress(InputError):
        assert list(read_new_rows(data, TRAINED).X) == ["a", "A"]
    try:
        table = read_table(data)
    except InputError:
        return
    assert len(table.X) == len(table.y) == len(table.frame) == len(table.numbers) > 0
    again = read_table(write_csv(table.cells), table.options_for_cells)
    for part in ("cells", "X", "unlabelled"):
        pd.testing.assert_frame_equal(getattr(again, part), getattr(table, part))
