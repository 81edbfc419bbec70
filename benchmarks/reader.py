"""The table reader beside pandas.read_csv, on large clean files."""

import io

import numpy as np
import pandas as pd

from benchmarks.measure import Result, cpu_seconds
from mlcore.data.reading import read_table

MOST = 3


def _file(columns: dict[str, np.ndarray], rng: np.random.Generator) -> bytes:
    frame = pd.DataFrame(columns)
    frame["class"] = rng.choice(["yes", "no"], len(frame))
    return frame.to_csv(index=False).encode()


def _words(rows: int, rng: np.random.Generator) -> bytes:
    words = ["low", "mid", "high", "none"]
    return _file({f"a{place}": rng.choice(words, rows) for place in range(19)}, rng)


def _numbers(rows: int, width: int, rng: np.random.Generator) -> bytes:
    return _file({f"x{place}": rng.normal(size=rows).round(6) for place in range(width - 1)}, rng)


def _beside_pandas(work: str, data: bytes) -> Result:
    table, theirs = read_table(data), pd.read_csv(io.BytesIO(data))
    ours = table.X.join(table.y).astype(theirs.dtypes)
    pd.testing.assert_frame_equal(ours, theirs, rtol=1e-12, atol=0)
    ratio = cpu_seconds(lambda: read_table(data)) / cpu_seconds(
        lambda: pd.read_csv(io.BytesIO(data))
    )
    return Result(
        work, "pandas.read_csv", f"at most {MOST}x the time", f"{ratio:.1f}x", ratio <= MOST
    )


def _growth(small: bytes, large: bytes) -> Result:
    ratio = cpu_seconds(lambda: read_table(large)) / cpu_seconds(lambda: read_table(small))
    work = "Read ten times the rows"
    return Result(work, "itself, on 50,000 rows", "at most 15x", f"{ratio:.1f}x", ratio <= 15)


def run() -> list[Result]:
    rng = np.random.default_rng()
    words = _words(500_000, rng)
    return [
        _beside_pandas("Read 500,000 x 20 words", words),
        _beside_pandas("Read 500,000 x 10 numbers", _numbers(500_000, 10, rng)),
        _beside_pandas("Read 10,000 x 400 numbers", _numbers(10_000, 400, rng)),
        _growth(_words(50_000, rng), words),
    ]
