"""Teachers have handed these links out. If this fails, change the code, never `released.json`.

It holds a digest of what release 0.1 gave for each kind and seed, and for two pairs of samples.
"""

import hashlib
import json
from pathlib import Path

import pytest

from playground.document.blocks import Grid
from playground.id3.lab import ID3Lab
from playground.practice import Assignment
from tests.playground.practice.making import SEEDS, made, own

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text())


def digest(exercise):
    """Of the question, the data, the settings and the answer."""
    lab, right, settings = exercise.lab, exercise.key.right, []
    blocks = [*exercise.given, *exercise.data]
    grids = [[grid.header, *grid.rows] for grid in blocks if isinstance(grid, Grid)]
    if isinstance(lab, ID3Lab):
        grids.append([lab.table.X.astype(str).values.tolist(), list(lab.table.y)])
    else:
        settings = [lab.scene.settings.k, float(lab.scene.settings.p), lab.scene.settings.scale]
    facts = [
        exercise.question,
        grids,
        settings,
        round(right, 6) if isinstance(right, float) else right,
    ]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    "kind", ["classify", "leave-one-out", "entropy", "gain", "split", "follow"]
)
def test_a_link_keeps_its_exercise(kind):
    for seed in [*SEEDS[:40], 12345, 999_999]:
        assert digest(made(kind, seed)) == RELEASED[f"{kind} {seed}"], seed
    for samples in ("moons", "weather"), ("iris", "loan"):
        for seed in range(min(4, len(SEEDS) // 6)):
            exercise = Assignment(kind, seed, from_own=True).exercise(own(*samples))
            assert digest(exercise) == RELEASED[f"{kind} {seed} {' '.join(samples)}"]
