"""Exercises for the tests to share."""

import os
from functools import cache

from playground.document.render import to_text
from playground.id3 import edits
from playground.id3.lab import ID3Lab
from playground.id3.scene import ID3Scene
from playground.knn import samples
from playground.practice import Assignment, Own
from playground.practice.colouring import Colouring
from playground.practice.growing import Growing
from playground.tables.record import TableRecord
from playground.tables.source import Source

# `make test` asks for 200.
SEEDS = range(int(os.environ.get("PRACTICE_SEEDS", "6")))


@cache
def made(kind, seed):
    return Assignment(kind, seed).exercise()


def own(knn="moons", id3="weather"):
    points = samples.sample_scene(knn) if isinstance(knn, str) else knn
    if "\n" in id3:
        data = TableRecord.read(Source(name="Mine", content=id3.encode()))
        return Own(points, ID3Lab(ID3Scene(title="Mine", data=data)))
    return Own(points, ID3Lab(edits.sample_scene(id3)))


def shown(exercise):
    return to_text([*exercise.given, *exercise.tree_in_text, *exercise.data]) + exercise.question


def diagnosis(key, answer):
    mark = key.mark(f"{answer:.4f}" if isinstance(answer, float) else str(answer))
    return f"{mark.verdict}: {mark.text}"


def takes_its_own_answer(key):
    if isinstance(key, Colouring):
        return key.mark({cell: right[0] for cell, right in key.right.items()}).verdict == "right"
    if isinstance(key, Growing):
        choices = []
        while node := (grown := key.grow(choices)).waiting:
            choices.append(key.at(node).right[0])
        return {move.mark.verdict for move in grown.moves} == {"right"}
    answer = key.right if isinstance(key.right, float) else key.right[0]
    return diagnosis(key, answer).startswith("right")
