"""The KNN exercises: classify a point, and count leave-one-out errors."""

from collections import Counter

import numpy as np

from mlcore.knn import KNN, Explanation, leave_one_out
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
from playground.practice.draft import Draft
from playground.practice.exercise import Exercise
from playground.practice.marking import Count, MultipleChoice, Slip
from playground.practice.neighbours import (
    fit,
    giving,
    is_awkward,
    nearest_only,
    other_methods,
    winners_of,
)


def classify(draft: Draft) -> Exercise:
    scene, places = _points(draft, stories.LIKE_UNITS + stories.UNLIKE_UNITS, size=7, n_classes=3)
    slips = other_methods(scene) + nearest_only(scene)
    at = _best_place(scene, np.array(draft.dice.shuffled(places.tolist())), slips)
    lab = KnnLab(scene.but(queries=[Query(id=1, at=at)], panel="working"))
    (answer,), names = lab.answers, scene.classes
    winners = sorted(winners_of(answer.working), key=lambda label: label != answer.working.label)
    key = MultipleChoice(
        "Its class",
        [names[label] for label in winners],
        [giving(slip, names[slip.answer.predict([at])[0]]) for slip in slips],
        [names[label] for label in np.unique(scene.points.labels)],
    )
    return Exercise(
        question(lab.scene),
        [Paragraph(f"{scene.about} Use {settings_in_words(scene)}.")],
        [points_table(scene)],
        key,
        lab,
        lambda: working_document(lab, answer),
        awkward=is_awkward(lab.model.knn, at),
        plane=True,
    )


def count_errors(draft: Draft) -> Exercise:
    scene, _ = _points(draft, stories.LIKE_UNITS, size=6, n_classes=2)
    lab = KnnLab(scene.but(mark_errors=True, panel="choose-k"))
    values, labels, total = scene.points.values, scene.points.labels, len(scene.points)
    errors = len(lab.model.missed_when_left_out)
    # A point is its own nearest neighbour, so one more than k leaves k others.
    wider = fit(scene, k=scene.settings.k + 1)
    votes = [wider.explain(point) for point in values]
    outcomes = [winners_of(vote, without=row) for row, vote in enumerate(votes)]
    fewest = sum(label not in winners for label, winners in zip(labels, outcomes, strict=True))
    most = sum(winners != [label] for label, winners in zip(labels, outcomes, strict=True))
    itself = "That is the count if each point is its own neighbour. Leave it out of its own vote."
    slips = [
        Slip("own neighbour", int((lab.model.knn.predict(values) != labels).sum()), itself),
        *(
            giving(slip, int((leave_one_out(slip.answer) != labels).sum()))
            for slip in other_methods(scene)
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
        plane=True,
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


def _best_place(scene: KnnScene, places: np.ndarray, slips: list[Slip[KNN]]) -> tuple[float, ...]:
    """Where the most slips change the answer, and if possible no tie has a say."""
    knn = fit(scene)
    right = knn.predict(places)
    shown = np.sum([slip.answer.predict(places) != right for slip in slips if slip.major], axis=0)
    best = places[shown == shown.max()][:4]
    return tuple(next((at for at in best if not is_awkward(knn, at)), best[0]).tolist())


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
