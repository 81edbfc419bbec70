"""The KNN exercises: classify a point, and count leave-one-out errors."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from mlcore.knn import NAMED_POWERS, Explanation, KNNClassifier, leave_one_out
from playground.document.blocks import Document, Grid, Heading, Paragraph, Remark
from playground.document.words import measure
from playground.knn.lab import KnnLab
from playground.knn.scene import KnnScene, Query
from playground.knn.words.accuracy import missed_points
from playground.knn.words.answer import (
    distance_name,
    settings_in_words,
)
from playground.knn.words.question import points_table, question
from playground.knn.words.working import working_document
from playground.practice import points, stories
from playground.practice.exercise import Draft, Exercise
from playground.practice.marking import Choice, Count, Slip

# Distances closer than this could change places when they are rounded by hand.
CLEAR_GAP = 0.01
HOW_TO_MEASURE = {
    1: "add the differences, without their signs",
    2: "square the differences, add them, and take the root",
}


def classify(draft: Draft) -> Exercise:
    scene, places = _points(draft, stories.LIKE_UNITS + stories.UNLIKE_UNITS, size=7, n_classes=3)
    slips = _other_methods(scene)
    if scene.settings.k > 1:
        k = scene.settings.k
        advice = f"That is the class of the nearest point alone, but the nearest {k} vote."
        slips.append(Slip("nearest only", _fit(scene.but(k=1)), advice, major=False))
    at = _best_place(scene, np.array(draft.dice.shuffled(places.tolist())), slips)
    lab = KnnLab(scene.but(queries=[Query(id=1, at=at)], panel="working"))
    (answer,), names = lab.answers, scene.classes
    winners = sorted(_winners(answer.working), key=lambda label: label != answer.working.label)
    key = Choice(
        "Its class",
        [names[label] for label in winners],
        [_giving(slip, names[slip.answer.predict([at])[0]]) for slip in slips],
        [names[label] for label in np.unique(scene.points.labels)],
    )
    return Exercise(
        question(lab.scene),
        [Paragraph(f"{scene.about} Use {settings_in_words(scene)}.")],
        [points_table(scene)],
        key,
        lab,
        lambda: working_document(lab, answer),
        awkward=_is_awkward(lab.model.knn, at),
    )


def count_errors(draft: Draft) -> Exercise:
    scene, _ = _points(draft, stories.LIKE_UNITS, size=6, n_classes=2)
    lab = KnnLab(scene.but(mark_errors=True, panel="choose-k"))
    values, labels, total = scene.points.values, scene.points.labels, len(scene.points)
    errors = len(lab.model.missed_when_left_out)
    # A point is its own nearest neighbour, so one more than k leaves k others.
    wider = _fit(scene.but(k=scene.settings.k + 1))
    votes = [wider.explain(point) for point in values]
    outcomes = [_winners(vote, without=row) for row, vote in enumerate(votes)]
    fewest = sum(label not in winners for label, winners in zip(labels, outcomes, strict=True))
    most = sum(winners != [label] for label, winners in zip(labels, outcomes, strict=True))
    itself = "That is the count if each point is its own neighbour. Leave it out of its own vote."
    slips = [
        Slip("own neighbour", int((lab.model.knn.predict(values) != labels).sum()), itself),
        *(
            _giving(slip, int((leave_one_out(slip.answer) != labels).sum()))
            for slip in _other_methods(scene)
        ),
        Slip("right ones", total - errors, "That is how many it gets right.", major=False),
    ]
    allowed = sorted(range(fewest, most + 1), key=lambda number: number != errors)
    once = " Scale once, with all the points." if scene.settings.scale != "none" else ""
    return Exercise(
        "How many points does leave-one-out get wrong?",
        [
            Paragraph(
                f"{scene.about} Classify each point by the other {total - 1}, with "
                f"{settings_in_words(scene)}.{once}"
            )
        ],
        [points_table(scene)],
        Count("Number of errors", allowed, slips, total),
        lab,
        lambda: _left_out_working(lab, votes, tied=fewest < most),
        awkward=2 * (fewest < most) + (errors == total),
    )


def _points(
    draft: Draft, told: tuple[stories.PointStory, ...], size: int, n_classes: int
) -> tuple[KnnScene, np.ndarray]:
    story, k, p = draft.plan.pick(told), draft.plan.pick([1, 3, 3]), draft.plan.pick([1, 2])
    if draft.own:
        scene, places = points.part_of(draft.own.knn, draft, size)
    else:
        scene, places = points.made_up(story, draft.dice, size, n_classes)
    return scene.but(k=k if len(scene.points) > 4 else 1, p=p), places


def _fit(scene: KnnScene) -> KNNClassifier:
    return KNNClassifier(**vars(scene.settings)).fit(scene.points.values, scene.points.labels)


def _other_methods(scene: KnnScene) -> list[Slip[KNNClassifier]]:
    """The classifier that each slip amounts to."""
    other = 1 if scene.settings.p == 2 else 2
    advice = (
        f"That is what {NAMED_POWERS[other]} distance gives. For {distance_name(scene.settings)} "
        f"distance, {HOW_TO_MEASURE[round(scene.settings.p)]}."
    )
    slips = [Slip("wrong distance", _fit(scene.but(p=other)), advice)]
    if scene.settings.scale != "none":
        advice = (
            "That is what the unscaled numbers give. First turn each into "
            "(value − minimum) / (maximum − minimum)."
        )
        slips.insert(0, Slip("no scaling", _fit(scene.but(scale="none")), advice))
    return slips


def _giving(slip: Slip, answer: object) -> Slip:
    return replace(slip, answer=answer)


def _best_place(
    scene: KnnScene, places: np.ndarray, slips: list[Slip[KNNClassifier]]
) -> tuple[float, ...]:
    """Where the most slips change the answer, and if possible no tie has a say."""
    knn = _fit(scene)
    right = knn.predict(places)
    shown = np.sum([slip.answer.predict(places) != right for slip in slips if slip.major], axis=0)
    best = places[shown == shown.max()][:4]
    return tuple(next((at for at in best if not _is_awkward(knn, at)), best[0]).tolist())


def _is_awkward(knn: Any, at: np.ndarray | tuple[float, ...]) -> bool:
    distances = knn.ranking(at, knn.k + 1).distances
    close = distances[-1] - distances[-2] < CLEAR_GAP
    return bool(close or distances[0] == 0 or knn.explain(at).tied_classes)


def _winners(vote: Explanation, without: int | None = None) -> list[int]:
    """Every class that wins under some way of breaking ties, since books break them differently."""
    label_of = dict(zip(vote.neighbours.tolist(), vote.labels.tolist(), strict=True))
    k = vote.k - (label_of.pop(without, None) is not None)
    edge = [label for row, label in label_of.items() if row in vote.tied_at_edge]
    sure = [label for row, label in label_of.items() if row not in vote.tied_at_edge]
    tallies = [Counter([*sure, *more]) for more in [edge, *combinations(edge, k - len(sure))]]
    return sorted({c for tally in tallies for c, n in tally.items() if n == max(tally.values())})


def _left_out_working(lab: KnnLab, votes: list[Explanation], tied: bool) -> Document:
    scene, knn = lab.scene, lab.model.knn
    names = [scene.classes[label] for label in scene.points.labels]
    numbers = [str(row + 1) for row in range(len(names))]
    distances, outcomes = [], []
    for row, (vote, winner) in enumerate(zip(votes, leave_one_out(knn), strict=True)):
        ranking = knn.ranking(vote.query, len(names))
        cells = [measure(d).removesuffix(".000") for d in ranking.distances[ranking.rows.argsort()]]
        distances.append([numbers[row], *cells[:row], "–", *cells[row + 1 :]])
        voters = [n for n in vote.neighbours if n != row]
        said = Counter(names[n] for n in voters).most_common()
        outcomes.append(
            [
                f"{numbers[row]} ({names[row]})",
                ", ".join(numbers[n] for n in voters),
                ", ".join(f"{n} {name}" for name, n in said),
                scene.classes[winner],
            ]
        )
    scaled = " between the scaled points" if scene.settings.scale != "none" else ""
    rule = (
        "Points tied with the k-th nearest all vote, and a tied vote goes to the class with the "
        "nearest point, then the earliest row."
    )
    has_tie = tied or any(len(vote.tied_at_edge) for vote in votes)
    return [
        Heading(f"{distance_name(scene.settings)} distances{scaled}", 3),
        Grid(["Point", *numbers], distances),
        Heading("Each point's vote, with the errors in bold", 3),
        Grid(
            ["Point", "Nearest", "Votes", "Called"],
            outcomes,
            marked=lab.model.missed_when_left_out.tolist(),
        ),
        *[Remark(rule)] * has_tie,
        Paragraph(missed_points(lab)),
    ]
