import io
import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from mlcore import InputError, Limits
from playground.id3.lab import ID3Lab
from playground.id3.scene import ID3Scene
from playground.knn.scene import KnnScene
from playground.tables import cells as cells_module
from playground.tables import edits
from playground.tables.cells import Cells
from playground.tables.record import TableRecord
from playground.tables.source import Source
from playground.work import files
from playground.work.scene import Scene

TEXT = st.text('a1,"\n\r é', max_size=4)
ROWS = st.lists(st.lists(TEXT, min_size=2, max_size=2), max_size=12)


def read(content, name="t.csv"):
    content = content.encode() if isinstance(content, str) else content
    return TableRecord.read(Source(name=name, content=content))


@given(ROWS, st.lists(st.tuples(st.integers(0, 14), ROWS, st.sets(st.integers(0, 14))), max_size=4))
def test_cells_in_blocks_behave_as_a_list_of_rows(rows, steps):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cells_module, "BLOCK_BYTES", 16)
        cells = Cells.of(pd.DataFrame(rows, columns=["a", "b"], dtype="str"))
        for start, block, gone in steps:
            start = min(start, len(rows))
            rows[start : start + len(block)] = block
            cells = cells.replaced(start, block)
            cells = cells.without(np.array([n for n in gone if n < len(rows)], int))
            rows = [row for n, row in enumerate(rows) if n not in gone]
            assert cells.rows(start, start + 3) == rows[start : start + 3]
        assert cells.frame(["a", "b"]).to_numpy().tolist() == rows == cells.rows(0, 99)
        assert len(cells) == len(rows) and Cells.from_csv(cells.csv) == cells


def test_an_edit_shares_all_blocks_but_one():
    cells = Cells.from_csv(b"".join(b"%d,a\n" % n for n in range(20_000)))
    for edited in (cells.replaced(9000, [["1", "b"]]), cells.without(np.array([9000]))):
        assert len(set(edited.blocks) - set(cells.blocks)) == 1 < len(cells.blocks)


FILES = [
    "Day,Sky,Heat,Go\n" + "".join(f"D{n},{'ab'[n % 2]},{n}.5,{'yn'[n // 4]}\n" for n in range(8)),
    "size;price;class\n1,204;25.000;a\n2,5;900;b\n3,75;1.200;a\n",
    "class,Height,kind\n1.5,158 cm,x\n2.5,160 cm,y\n3.5,$3,x\n",
    "a,b,Freq,c\nx,1,2,p\ny,2,3,q\nx,2,1,p\ny,1,4,?\n",
]
PLACE = st.integers(0, 2)
TYPED = st.sampled_from(["", "?", "9,5", "1,204", "=1+1", "a", "A", "no.", "7", "12 cm", 'x"y, z'])
GRID_EVENTS = st.one_of(
    st.fixed_dictionaries(
        {"does": st.just("type"), "row": st.integers(0, 9), "column": PLACE, "text": TYPED}
    ),
    st.fixed_dictionaries({"does": st.just("rename"), "column": PLACE, "text": TYPED}),
    st.just({"does": "add_column"}),
    st.just({"does": "delete_rows", "rows": [3, 3]}),
)
COLUMN_EDITS = st.sampled_from(
    [
        lambda data, name: edits.with_target(data, name),
        lambda data, name: edits.with_attributes(data, [name]),
        lambda data, name: edits.with_numbers(data, [name], [name]),
        lambda data, name: edits.with_numbers(data, [], [name]),
    ]
)


@given(st.sampled_from(FILES), st.lists(GRID_EVENTS | st.tuples(COLUMN_EDITS, PLACE), max_size=4))
def test_load_edit_download_and_load_gives_the_same_table(content, steps):
    scene = ID3Scene(data=read(content))
    for step in steps:
        try:
            if isinstance(step, dict):
                scene = edits.from_grid(scene, step | {"again": True})
            else:
                scene = scene.with_data(step[0](scene.data, scene.data.schema.names[step[1]]))
        except InputError:
            continue
    ours = scene.data.table()
    assume(len(ours.y))
    again = read(scene.data.download()).table()
    assert (again.target, again.predicts_numbers) == (ours.target, ours.predicts_numbers)
    assert again.X.astype(object).equals(ours.X.astype(object))
    answers = "y_numbers" if ours.predicts_numbers else "y"
    assert getattr(again, answers).tolist() == getattr(ours, answers).tolist()
    assert again.names == ours.names


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["Pupil", "Hours", "Sleep", "Remark", "Passed"])
    for n, pupil in enumerate(["Amara", "Bodhi", "Chidi", "Dalia", "Emeka", "Farah"]):
        book.active.append([pupil, n + 0.5, 9.5 - n, f"secret {n % 2}", "yes" if n > 2 else "no"])
    marks = book.create_sheet("Marks")
    marks.sheet_state = "hidden"
    marks.append(["Pupil", "Mark"])
    marks.append(["Amara", "confidential"])
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("part", ["knn", "id3"])
@pytest.mark.parametrize("row_names", [False, True])
def test_what_is_shared_is_only_the_table_in_use(part, row_names):
    data = edits.with_attributes(read(workbook(), "class.xlsx"), ["Hours"])
    if part == "knn":
        scene = KnnScene().with_table("Class", read(workbook())).with_data(data)
    else:
        file = Source(name="test.xlsx", content=workbook())
        scene = ID3Scene(
            data=data,
            test_file=file,
            new_rows=file,
            held_out="file",
            row={"Hours": "2", "Remark": "secret 1"},
        )
    content = files.to_json(Scene(**{part: scene.in_use(row_names)}))
    text = json.dumps(json.loads(content))
    assert [word for word in ("packed", "Marks", "secret", "Remark", "Sleep") if word in text] == []
    assert ("Amara" in text) == row_names
    opened = getattr(files.from_file(content, Limits()), part)
    assert opened.data.origin is None and opened.data.table().X.equals(data.table().X)
    if part == "id3":
        assert ID3Lab(opened).held_out().X.equals(ID3Lab(scene).held_out().X)
