"""Every kind's key against an independent calculation."""

from collections import Counter
from random import Random

import pytest

from playground.document.render import to_text
from playground.practice import KINDS
from playground.practice.colouring import CELLS
from playground.practice.marking import APART
from tests.playground.practice import by_hand
from tests.playground.practice.making import SEEDS, diagnosis, made


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"build", "regions"}))
def test_the_key_agrees_and_accepts_the_answer_and_names_each_slip(kind):
    named = 0
    for seed in SEEDS:
        exercise = made(kind, seed)
        key, (right, slips) = exercise.key, getattr(by_hand, kind.replace("-", "_"))(exercise)
        if isinstance(right, set):
            assert set(key.right) == right, seed
            assert all(diagnosis(key, answer).startswith("right") for answer in right), seed
            slips = [(advice, answer) for advice, answer in slips if answer not in right]
        else:
            assert key.right == pytest.approx(right, abs=1e-9), seed
            assert key.mark(f"{right:.3f}").verdict == "right", seed
            assert key.text.split()[0] in to_text(exercise.solution()), seed
            slips = [(advice, float(n)) for advice, n in slips if abs(n - right) >= APART]
        for advice, answer in slips:
            assert diagnosis(key, answer).startswith("wrong"), seed
            assert advice in diagnosis(key, answer), seed
        named += bool(slips)
    assert named >= 0.5 * len(SEEDS)


def choices_at(rows, above):
    """The right choices at a node, the slips, and the attributes that divide its rows."""
    splits = by_hand.candidates(rows) if len(set(by_hand.labels(rows))) > 1 else {}
    if not splits:
        most = by_hand.best(Counter(by_hand.labels(rows or above)))
        others = set(by_hand.labels(above)) - most
        return {f"Leaf: {c}" for c in most}, [("most common", f"Leaf: {c}") for c in others], splits
    right, slips = by_hand.best_split(splits)
    slips += [("Its gain is", name) for name in splits]
    slips += [("divides nothing", name) for name in list(rows[0])[1:-1] if name not in splits]
    slips = [(advice, f"Split on {name}") for advice, name in slips if name not in right]
    early = ("still mixed", f"Leaf: {by_hand.labels(rows)[0]}")
    return {f"Split on {name}" for name in right}, [*slips, early], splits


@pytest.mark.parametrize("careless", [False, True])
def test_each_choice_is_marked_on_the_students_own_tree(careless):
    for seed in SEEDS:
        exercise, dice = made("build", seed), Random(seed)
        key, everything = exercise.key, by_hand.table(exercise)
        choices, expected, waiting = [], [], [(everything, everything)]
        while waiting:
            rows, above = waiting.pop()
            right, slips, splits = choices_at(rows, above)
            choice = dice.choice(key.options if careless and dice.random() < 0.6 else sorted(right))
            choices.append(choice)
            expected.append((choice in right, [words for words, at in slips if at == choice]))
            if (name := choice.removeprefix("Split on ")) in splits:
                values = dict.fromkeys(row[name] for row in everything)
                waiting += [([r for r in rows if r[name] == v], rows) for v in reversed(values)]
            elif name != choice:
                waiting.append((rows, above))
        grown = key.grow(choices)
        assert grown.waiting is None, seed
        assert key.grow(choices[:-1]).waiting, seed
        for move, (is_right, advice) in zip(grown.moves, expected, strict=True):
            assert (move.mark.verdict == "right") == is_right, seed
            assert all(words in move.mark.text for words in advice), seed
            assert "see the worked solution" not in move.mark.text, seed
        assert list(grown.labels.values()) == [c[6:] for c in choices if c.startswith("Leaf")]


def test_an_unbuilt_tree_holds_nothing_of_the_answer():
    key = made("build", 1).key
    assert key.grow([]).tree.n_nodes_ == 1
    assert key.grow(key.at(key.lab.tree.root_).right[:1]).tree.depth_ == 1 < key.lab.tree.depth_


def test_the_regions_agree_and_wrong_cells_are_explained():
    for seed in SEEDS:
        exercise = made("regions", seed)
        key, (X, y, k, p) = exercise.key, by_hand.plane(exercise)
        right = {cell: by_hand.winners(X, y, at, k, p) for cell, at in CELLS.items()}
        assert {cell: set(classes) for cell, classes in key.right.items()} == right, seed
        for pick in min, max:
            assert key.mark({cell: pick(right[cell]) for cell in CELLS}).verdict == "right"
        for advice, settings in ("distance gives", (k, 3 - p)), ("point alone", (1, p)):
            (slip,) = [s for s in key.slips if advice in s.advice] or [None]
            colours = slip.answer if slip else {cell: min(right[cell]) for cell in CELLS}
            assert all(
                colours[c] in by_hand.winners(X, y, at, *settings) for c, at in CELLS.items()
            )
            missed = [cell for cell in CELLS if colours[cell] not in right[cell]]
            assert key.missed(colours) == missed, seed
            assert (advice in key.mark(colours).text) == bool(missed), seed
            for cell, _, classes in key.reasons(missed).rows:
                assert min(right[cell]) in classes
    assert key.mark({}).verdict == "hint"
