"""Which rows are held out: a random share, chosen rows, or those of a second file."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlcore import InputError, Limits, Table, read_new_rows
from mlcore.evaluation import stratified_split
from mlcore.kinds import MISSING
from mlcore.limits import check_size
from playground.document.words import count
from playground.evaluation.scene import EvaluatedScene


@dataclass(frozen=True, eq=False)
class Examples:
    """The rows that a model can learn from. `y` holds floats if it predicts numbers."""

    X: pd.DataFrame
    y: pd.Series
    row_numbers: np.ndarray  # in the table, from 1
    n_lines: int  # the table's rows, examples or not
    table: Callable[[], Table]  # by which another file is read
    needs_numbers: bool = False  # the model cannot answer a row that lacks a number

    @property
    def regression(self) -> bool:
        return self.y.dtype.kind == "f"

    def answerable(self, rows: pd.DataFrame) -> np.ndarray:
        complete = rows.select_dtypes(float).notna().all(axis="columns").to_numpy()
        return complete | (not self.needs_numbers)


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Rows kept back from training."""

    training: np.ndarray  # the positions of the other examples
    X: pd.DataFrame
    y: pd.Series
    row_numbers: np.ndarray  # in the table, or in the second file
    from_file: bool = False
    notes: tuple[str, ...] = ()


def strata(y: pd.Series) -> pd.Series:
    """What a random share keeps in proportion: the classes, if there are any."""
    return y * 0 if y.dtype.kind == "f" else y


def hold_out(scene: EvaluatedScene, examples: Examples, limits: Limits) -> HeldOut:
    if scene.held_out == "file":
        return _from_file(scene, examples, limits)
    held = held_rows(scene, examples)
    X, y, numbers = examples.X[held], examples.y[held], examples.row_numbers[held]
    return HeldOut(np.flatnonzero(~held), X, y, numbers)


def held_rows(scene: EvaluatedScene, examples: Examples) -> np.ndarray:
    """Which of the examples a share or a list of rows holds out."""
    if scene.held_out == "rows":
        held = np.isin(examples.row_numbers, parse_rows(scene.test_rows, examples.n_lines))
        if held.all() or not held.any():
            raise InputError("Hold out at least one row that has a class, and leave one to train.")
        return held
    held = stratified_split(strata(examples.y), scene.test_percent / 100, scene.test_seed)
    if not held.any():
        raise InputError("This share holds out no row. Raise it, or add rows.")
    return held


def _from_file(scene: EvaluatedScene, examples: Examples, limits: Limits) -> HeldOut:
    if scene.test_file is None:
        raise InputError("Upload a second table with the same columns.")
    table = examples.table()
    rows = read_new_rows(scene.test_file.content, table, limits)
    y = rows.y_numbers if examples.regression else rows.y
    if y is None or not (known := np.asarray(y.notna() & (y != MISSING))).any():
        answers = "numbers to predict" if examples.regression else "classes"
        raise InputError(f"The second table needs its {answers}, in a {table.target} column.")
    usable = known & examples.answerable(rows.X)
    if not usable.any():
        raise InputError("Every row of the second table lacks a number. Fill them in.")
    lacking = {f"no {table.target}": (~known).sum(), "a missing number": (known & ~usable).sum()}
    notes = [f"Left out for {lack}: {count(n, 'row')}." for lack, n in lacking.items() if n]
    times = usable * (1 if rows.counts is None else rows.counts.to_numpy())
    if not times.any():
        raise InputError("Every row of the second table has a count of 0.")
    check_size(int(times.sum()), rows.X.shape[1], limits)
    everyone, held = np.arange(len(examples.y)), np.repeat(np.arange(len(y)), times)
    return HeldOut(everyone, rows.X.iloc[held], y.iloc[held], held + 1, True, (*rows.notes, *notes))


def parse_rows(text: str, n_rows: int) -> np.ndarray:
    """Row numbers from `4, 5, 8-9`."""
    chosen = np.zeros(n_rows + 1, bool)
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", text).strip(",; ")):
        found = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)
        if not found:
            raise InputError("Type the numbers of the rows to hold out, such as 4, 5, 8-10.")
        first, last = sorted((int(found[1]), int(found[2] or found[1])))
        if first < 1 or last > n_rows:
            raise InputError(f"The table has rows 1 to {n_rows:,}, so {part} is not in it.")
        chosen[first : last + 1] = True
    return np.flatnonzero(chosen)
