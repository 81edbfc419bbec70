"""The points as a table to edit."""

from pathlib import PurePath

import numpy as np

from mlcore import write_csv
from playground.document.words import count, listed, measure
from playground.knn.lab import KnnLab
from playground.panels.widgets import download
from playground.tables.grid import Markings, page_of
from playground.tables.panels import columns
from playground.tables.panels.grid import table_editor

PAGE = "knn"


def points_panel(lab: KnnLab) -> None:
    scene, points = lab.scene, lab.scene.points
    page, rows = page_of(scene), points.unlabelled_rows
    shown = (rows >= page.start) & (rows < page.stop)
    answers = dict(
        zip(rows[shown].tolist(), answers_to(lab, points.unlabelled[shown]), strict=True)
    )
    classes = scene.classes if points.targets is None else ()
    strays = points.table.strays if points.table else {}
    near = (points.rows >= page.start) & (points.rows < page.stop)
    ids = zip(points.rows[near].tolist(), points.ids[near].tolist(), strict=True)
    lights = {row: f"point {point_id}" for row, point_id in ids}
    table_editor(PAGE, Markings(classes, points.rows, points.labels, strays, answers, lights))
    if len(rows) and lab.fitted:
        name = f"{PurePath(scene.title).stem}-answers.csv"
        label = f"Download the answers to {count(len(rows), 'row')}"
        download(label, lambda: _answers_file(lab), name, "text/csv")
    columns.table_notes(PAGE, points.table)


def answers_to(lab: KnnLab, values: np.ndarray, arrow: str = "→ ") -> list[str]:
    """For each row without a class, what KNN gives it, or what it lacks."""
    points = lab.scene.points
    lacks = np.isnan(values) & [known is None for known in points.categories]
    answers = [
        f"needs {listed(np.array(points.features)[row][:3])}" if row.any() else "" for row in lacks
    ]
    complete = np.flatnonzero(~lacks.any(axis=1))
    if lab.fitted and len(complete):
        for place, answer in zip(
            complete, lab.model.knn.predict(points.frame(values[complete])), strict=True
        ):
            is_class = points.targets is None
            answers[place] = arrow + (lab.scene.classes[answer] if is_class else measure(answer))
    return answers


def _answers_file(lab: KnnLab) -> bytes:
    data, points = lab.scene.data, lab.scene.points
    cells = data.frame().iloc[points.unlabelled_rows]
    target = data.schema.target.name
    cells[target] = answers_to(lab, points.unlabelled, arrow="")
    return write_csv(cells.rename(columns={target: f"Predicted {target}"}))
