"""What is guessed once, and what follows from cells and a schema after that."""

import numpy as np
import pandas as pd
import pytest

from mlcore import InputError, Limits
from mlcore.data import ReadOptions, Table, guess_schema, read_new_rows, read_table, read_version_1
from mlcore.kinds import is_measurement
from mlcore.progress import listening


def content(text):
    return text.replace("/", "\n").encode()


def read(text, **options):
    return read_table(content(text), ReadOptions(**options))


def test_an_edit_guesses_nothing_anew():
    table = read("Day,Heat,Legs,Go/D1,1.5,2,no/D2,2.5,4,yes/D3,3.5,2,no/D4,4.5,4,yes")
    cells = table.cells
    cells.loc[4], cells.loc[5] = ["D1", "9,5", "2.5", "no"], ["D1", "warm", "2", "no"]
    edited = Table.of(cells, table.schema.with_role("Legs", "target").with_role("Go", "target"))
    assert (list(edited.X), edited.numeric) == (["Heat", "Legs"], ("Heat",))
    np.testing.assert_array_equal(edited.X["Heat"][3:], [4.5, 9.5, np.nan])
    assert (list(edited.strays["Heat"]), edited.row_names[4]) == ([6], "D1")
    assert guess_schema(table.cells)[0] == table.schema


@pytest.mark.parametrize(
    ("text", "target", "note"),
    [
        ("Kind,a,b/elm,1.5,2.2/elm,1.1,2.9/oak,4.2,5.1/oak,4.9,6.3", "Kind", "b does not look"),
        ("a,Kind,Name/1.5,elm,Al/2.5,elm,Bo/3.5,oak,Cy/4.5,oak,Di", "Kind", "Name does not look"),
        ("p,q,b/x,u,2.2/x,v,2.9/y,u,5.1/y,v,6.3", "b", "predicted as a number"),
        ("a,b,Winner/1,x,?/2,y,?/3,x,", "b", "No row has a class in the last column, Winner"),
        ("a,Go,Seen/p,no,ok/q,yes,ok", "Seen", "same value in every row"),
        ("1.5,2,A/2.5,3,B/4.5,7,B", "Column 3", "Column 3 is taken as the class"),
    ],
)
def test_the_class_is_named(text, target, note):
    table = read(text)
    assert table.target == target
    assert any(note in line for line in table.notes)


def test_an_empty_column_named_class_is_not_replaced():
    with pytest.raises(InputError, match="No row has a class in Class") as refusal:
        read("a,b,Class/1,x,/2,y,")
    assert (refusal.value.topic, refusal.value.choices) == ("target", ("a", "b", "Class"))


def test_dashes_and_full_stops_make_no_new_class():
    assert list(read("a,y/p,+/q,−/p,-/q,–/p,-").y) == ["+", *"----"]
    assert list(read("a,y/p,no./q,no/p,yes/q,Yes./p,yes").y) == ["no", "no", "yes", "yes", "yes"]


@pytest.mark.parametrize(
    ("numbers", "measured"),
    [
        ([1, 2, 3, 3], False),
        ([0.5, 1.5] * 2, False),
        (list(range(26)) * 3, False),
        ([150, 200, 310, 400], True),
        ([2.2, 2.9, 5.1], True),
        (list(range(40)) * 3, True),
    ],
)
def test_measurements(numbers, measured):
    assert is_measurement(np.array(numbers, float)) == measured


def test_a_target_is_numbers_or_classes():
    table = read("x,price/1,$150/2,$200/3,$310/4,ask/5,$400")
    assert table.predicts_numbers and list(table.y_numbers) == [150, 200, 310, 400]
    assert list(table.unlabelled["x"]) == [4]
    assert list(read_new_rows(b"x,price\n9,$75\n", table).y_numbers) == [75]
    classes = Table.of(table.cells, table.schema.with_column("price", kind="category"))
    assert (classes.y_numbers, classes.y[3]) == (None, "ask")


LANDS = "Land,Heat,Rich/Peru,1.5,no/Mali,2.5,no/Chad,3.5,no/Fiji,4.5,yes/Oman,5.5,yes/Laos,6.5,yes"


def test_text_that_always_differs_names_the_rows():
    table = read(LANDS + "/Togo,7.5,")
    assert (list(table.X), table.row_names[1]) == (["Heat"], "Mali")
    assert list(table.unlabelled_row_names) == ["Togo"]
    assert list(read_new_rows(b"Land,Heat\nCuba,3\n", table).row_names) == ["Cuba"]
    assert read(LANDS.rpartition("/")[0]).row_names is None


@pytest.mark.parametrize(
    ("text", "target", "attributes", "numeric"),
    [
        (LANDS, "Rich", ["Land", "Heat"], ["Heat"]),
        ("Kind,a,b/elm,1.5,2.2/elm,1.1,2.9/oak,4.2,5.1/oak,4.9,6.3", "b", ["Kind", "a"], ["a"]),
        ("Day,Pay,h,y/D1,125K,1.5,p/D2,70K,2.5,q/D3,60K,x,p/D4,9K,3.5,q", "y", ["Pay", "h"], []),
    ],
)
def test_version_1_keeps_its_guesses(text, target, attributes, numeric):
    table = read_version_1(content(text), ReadOptions())
    assert (table.target, list(table.X), list(table.numeric)) == (target, attributes, numeric)
    assert not table.predicts_numbers


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("sky,go/d,d/wet,no/dry,yes", ["d", "d"]),
        ("Age,Loan,Late/25,40,000,N/35,60,000,Y", ["25", "40", "000", "N"]),
    ],
)
def test_version_1_keeps_its_rows(text, first):
    assert list(read_version_1(content(text), ReadOptions()).cells.iloc[0]) == first


def test_long_labels_are_bounded():
    with pytest.raises(InputError, match="limit of 1,000 characters"):
        read(f"a,y,count/p,{'n' * 30_000},2/q,y,1")
    with pytest.raises(InputError, match="limit of 1,000 characters"):
        read(f"{'a' * 30_000},class/p,n/q,y")
    with pytest.raises(InputError, match="limit of 10 MB of text"):
        read_table(content(f"a,y,count/p,{'n' * 900},50000/q,y,1"), limits=Limits(megabytes=5))
    with pytest.raises(InputError, match="limit of 1,048 characters"):
        read_table(content(f"a,y/{'n' * 1100},y" + "/p,n" * 999), limits=Limits(megabytes=1))
    table = read(f"a,essay,y/p,{'n' * 1001},n/q,short,y")
    assert list(table.X) == ["a"] and "over 1,000 characters: essay" in table.notes[0]


def test_cells_must_match_the_schema():
    with pytest.raises(InputError, match="do not match"):
        Table.of(pd.DataFrame({"a": ["1"]}), read("a,y/p,n").schema)


def test_a_long_read_reports_and_can_be_stopped():
    data, shares = b"a b\n" + b"x y\n" * 12_000, []
    with listening(shares.append):
        read_table(data)
    assert shares == sorted(shares) and 0 < shares[1] < shares[2] < 0.6

    def stop(share):
        if share:
            raise TimeoutError

    with listening(stop), pytest.raises(TimeoutError):
        read_table(data)


def test_a_stray_word_among_whole_numbers_is_missing_and_marked():
    table = read("Legs,Kind/2,hen/4,cat/two,hen/4,cat/2,hen/4,cat")
    np.testing.assert_array_equal(table.X["Legs"], [2, 4, np.nan, 4, 2, 4])
    assert list(table.strays["Legs"]) == [3]
    assert list(read("Doors,y/2,n/4,y/more,n/2,n/4,y/more,y").X["Doors"][:3]) == ["2", "4", "more"]


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("Play,Sky,Wind/no,sun,weak/no,sun,strong/yes,rain,weak/yes,rain,weak", True),
        ("Kind,Size,Sky/elm,big,sun/elm,big,fog/oak,low,rain/oak,big,sun/oak,low,sun", True),
        ("Wind,Sky,Play/weak,sun,no/strong,sun,no/weak,rain,yes/weak,rain,yes", False),
    ],
)
def test_a_first_column_that_is_the_likelier_class_is_noted(text, doubted):
    first = text.partition(",")[0]
    notes = [note for note in read(text).notes if note.topic == "target"]
    assert [f"{first} could be the class too" in note for note in notes] == [True] * doubted


@pytest.mark.parametrize(("other", "classes"), [("no.", 3), ("NO", 2)])
def test_version_1_merged_spellings_by_letter_case_alone(other, classes):
    content = f"sky,go\nsun,yes\nrain,no\nfog,no\nhail,{other}\n".encode()
    assert read_version_1(content, ReadOptions()).y.nunique() == classes
