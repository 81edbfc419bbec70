"""The exercise of predicting a number from the nearest points."""

from itertools import combinations

import numpy as np

from mlcore import InputError
from playground.document.blocks import Paragraph, Remark
from playground.document.words import as_typed
from playground.knn.lab import KnnLab
from playground.knn.scene import KnnScene, Query
from playground.knn.tables import with_natural_view
from playground.knn.words.answer import coordinates, settings_in_words
from playground.knn.words.question import points_table
from playground.knn.words.working import working_document
from playground.practice import stories
from playground.practice.draft import Draft
from playground.practice.exercise import Exercise
from playground.practice.marking import Amount, Slip
from playground.practice.neighbours import giving, is_awkward, nearest_only, other_methods
from playground.practice.points import STEPS, UNLIKE_RANGES, rounded_to_range
from playground.practice.rounding import Step, on_paper
from playground.practice.tables import record_of

SIZE = 6
PLACES_TRIED = 6


def predict(draft: Draft) -> Exercise:
    k, p = draft.plan.pick([2, 3, 3]), draft.plan.pick([1, 2])
    weights = draft.plan.pick(["uniform", "distance"])
    scene, places = _own(draft.own.knn, draft) if draft.own else _made_up(draft)
    scene = scene.but(k=min(k, len(scene.points) - 1), p=p, weights=weights)
    knn, others = KnnLab(scene).model.knn, other_methods(scene)
    places = np.array(draft.dice.shuffled(places.tolist()))
    shows = ~np.isclose(others[0].answer.predict(places), knn.predict(places))
    likely = places[np.argsort(~shows, kind="stable")][:PLACES_TRIED]
    at = tuple(next((at for at in likely if not is_awkward(knn, at)), likely[0]).tolist())
    lab = KnnLab(scene.but(queries=[Query(id=1, at=at)], panel="working"))
    (answer,) = lab.answers
    working = answer.working
    values, distances = working.values, working.distances
    weighed = weights == "distance" and not working.exact_match
    slips = [giving(s, float(s.answer.predict([at])[0])) for s in others + nearest_only(scene)]
    everyone = "That is the mean of all the points. Use only the nearest."
    slips.append(Slip("all points", float(scene.outcomes.mean()), everyone, major=False))
    if weighed:
        by_k = "That is divided by k. Divide by the sum of the weights."
        by_d = "That weighs each point by d. The weight is 1/d, so that near points count more."
        slips += [
            Slip("no weights", values.mean(), "That is the plain mean. Weigh each point by 1/d."),
            Slip("divided by k", (values / distances).mean(), by_k),
            Slip("weights of d", np.average(values, weights=distances), by_d, major=False),
        ]
    else:
        total = "That is the sum. Divide it by the number of neighbours."
        slips.append(Slip("sum", values.sum(), total, major=False))

    def by_hand(distance: Step, weight: Step, term: Step) -> float:
        each = weight(1 / np.maximum(distance(distances), 1e-9))
        return float(term(each * values).sum() / each.sum()) if each.any() else working.value

    tie = "Points that tie for the last place all count."
    exact = "A point at distance 0 takes all the weight."
    results = on_paper(by_hand, 3) if weighed else lambda: [working.value]
    return Exercise(
        f"What does KNN predict for Q1, at ({coordinates(at)})?",
        [
            Paragraph(f"{scene.about} Use {settings_in_words(scene)}."),
            *[Remark(tie)] * (len(values) > scene.settings.k),
            *[Remark(exact)] * bool(weights == "distance" and working.exact_match),
        ],
        [points_table(scene)],
        Amount("The prediction", working.value, results, slips),
        lab,
        lambda: working_document(lab, answer),
        awkward=2 * is_awkward(knn, at),
        plane=True,
    )


def _made_up(draft: Draft) -> tuple[KnnScene, np.ndarray]:
    story, dice = draft.plan.pick(stories.NUMBERS), draft.dice
    spots = np.array([divmod(n, STEPS) for n in dice.places(STEPS**2, SIZE)]) + 1
    spots = np.array(dice.shuffled(spots.tolist()))
    slopes = [dice.between(1, 3), dice.between(1, 3)]
    targets = story.lowest + spots @ slopes + [dice.between(0, 6) for _ in spots]
    inner = np.array([divmod(n, STEPS - 4) for n in range((STEPS - 4) ** 2)]) + 3.0
    table = np.column_stack([spots, targets])
    return _scene([*story.features, story.target], table, story.about), inner


def _own(own: KnnScene, draft: Draft) -> tuple[KnnScene, np.ndarray]:
    if not (own.predicts_numbers and own.has_numeric_axes):
        raise InputError(
            "This exercise needs a target that is a number, and numbers on the KNN page's axes."
        )
    table = np.column_stack([own.points.values[:, own.drawn], own.outcomes])
    table = table[~np.isnan(table).any(axis=1)]
    if len(table) < 3:
        raise InputError("An exercise needs at least three points. Add some on the KNN page.")
    spans = np.ptp(table, axis=0)
    if not 0.1 <= spans[-1] < 1e9:
        raise InputError("Your target does not suit answers with three decimals. Change its unit.")
    chosen = rounded_to_range(table[draft.dice.places(len(table), SIZE)], spans)
    names = [*(own.points.features[n] for n in own.drawn), own.data.schema.target.name]
    scene = _scene(names, chosen, f"These are {len(chosen)} points of “{own.title}”, rounded.")
    unlike = spans[:-1].max() > UNLIKE_RANGES * spans[:-1].min() > 0
    between = np.array([(2 * a + b) / 3 for a, b in combinations(chosen[:, :-1], 2)])
    return scene.but(scale="minmax" if unlike else "none"), rounded_to_range(between, spans[:-1])


def _scene(names: list[str], table: np.ndarray, about: str) -> KnnScene:
    cells = {name: list(map(as_typed, column)) for name, column in zip(names, table.T, strict=True)}
    axes = (0, 1 if len(names) > 2 else None)
    data = record_of(cells, names)
    return with_natural_view(KnnScene(title="An exercise", about=about, data=data, axes=axes))
