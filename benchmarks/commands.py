"""The command, exports and links, on a usual table and on ten times that."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.harness import ROOT
from benchmarks.measure import Result, cpu_seconds
from benchmarks.page import categories_csv, numbers_csv
from mlcore import ID3Classifier, Limits, read_table
from playground.id3.exports import EXPORTS, Subject
from playground.knn.samples import generated
from playground.work import files, links
from playground.work.scene import Scene


def _seconds(*arguments: str) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], cwd=ROOT, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return min(times)


def _commands(times: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        words, numbers = Path(folder, "words.csv"), Path(folder, "numbers.csv")
        words.write_bytes(categories_csv(1000 * times))
        numbers.write_bytes(numbers_csv(2000 * times))
        query = ",".join("0" * 10)
        return {
            "The `tree` command, 1,000 rows": _seconds("-m", "playground", "tree", str(words)),
            "The same with C4.5": _seconds(
                "-m", "playground", "tree", str(words), "--method", "c45"
            ),
            "The same with CART, on 2,000 rows of numbers": _seconds(
                "-m", "playground", "tree", str(numbers), "--method", "cart"
            ),
            "The `knn` command, 2,000 rows": _seconds(
                "-m", "playground", "knn", str(numbers), "--query", query
            ),
        }


def _exports(times: int) -> dict[str, float]:
    table = read_table(categories_csv(1000 * times))
    tree = ID3Classifier().fit(table.X, table.y)
    scene = Scene(knn=generated("moons", 200 * times))
    each = [cpu_seconds(partial(export.write, Subject(table, tree))) for export in EXPORTS.values()]
    return {
        "The slowest export, 1,000 rows": max(each),
        "Packing a link, 200 points": cpu_seconds(lambda: links.pack(scene)),
        "Saving and opening a scene, 200 points": cpu_seconds(
            lambda: files.from_file(files.to_json(scene), Limits())
        ),
    }


def run() -> list[Result]:
    usual, large = (_commands(times) | _exports(times) for times in (1, 10))
    return [
        Result(
            f"{work}: ten times the data",
            f"The usual size ({1000 * usual[work]:.3g} ms)"
            if usual[work] < 1
            else f"The usual size ({usual[work]:.1f} s)",
            "at most 15x",
            f"{large[work] / usual[work]:.1f}x",
            large[work] <= 15 * usual[work],
        )
        for work in usual
    ]
