from playground.document.blocks import Grid
from playground.document.paper import fitted


def test_a_narrow_table_is_left_alone():
    grid = Grid(["If", "Then"], [["a long sentence " * 20, "Yes"]], marked=[0], bars=[0.5])
    assert fitted([grid]) == [grid]


def test_a_wide_table_goes_on_below_and_loses_no_cell():
    header = ["Row", *(f"attribute{n}" for n in range(20))]
    rows = [[str(row), *(f"{row}-{n}" for n in range(20))] for row in (1, 2)]
    parts = [part for part in fitted([Grid(header, rows)]) if isinstance(part, Grid)]
    assert len(parts) == 4
    assert all([row[0] for row in part.rows] == ["1", "2"] for part in parts)
    assert [name for part in parts for name in part.header[1:]] == header[1:]
    assert [cell for part in parts for cell in part.rows[1][1:]] == rows[1][1:]
