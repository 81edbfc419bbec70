"""A KNN answer in words."""

from collections.abc import Iterable, Sequence

import numpy as np

from mlcore.knn import METRICS, NAMED_POWERS, SCALES, WEIGHTINGS, Settings
from playground.document.blocks import Document, Grid, Heading, Paragraph, Remark, Shares
from playground.document.words import as_typed, count, listed, measure, shortened
from playground.knn.lab import Answer, KnnLab
from playground.knn.scene import KnnScene, Query

MOST_LISTED = 100
MOST_NAMED = 30
MOST_FEATURES_LISTED = 3


def distance_name(settings: Settings) -> str:
    metric = METRICS[settings.metric]
    if "p" not in metric.settings:
        return metric.title
    return NAMED_POWERS.get(settings.p, f"{metric.title} (p = {as_typed(settings.p)})")


def settings_in_words(scene: KnnScene) -> str:
    settings = scene.settings
    weighting = WEIGHTINGS[settings.weights]
    parts = [f"k = {settings.k}", f"{distance_name(settings)} distance"]
    if not weighting.equal:
        own = [f" ({name} {as_typed(getattr(settings, name))})" for name in weighting.settings]
        parts.append(f"{weighting.title} weights{''.join(own)}")
    if scene.is_scaled:
        parts.append(f"{SCALES[settings.scale].title.lower()} scaling")
    return listed(parts)


def value_text(value: float | str) -> str:
    return value if isinstance(value, str) else "?" if np.isnan(value) else as_typed(value)


def coordinates(values: Iterable[float | str]) -> str:
    return ", ".join(map(value_text, values))


def outcome(scene: KnnScene, answer: Answer) -> float:
    """The predicted number, or the winning class's place."""
    return answer.working.value if scene.predicts_numbers else answer.working.label


def caption(scene: KnnScene, query: Query, result: float) -> str:
    text = measure(result) if scene.predicts_numbers else shortened(scene.classes[int(result)], 16)
    return f"{query.name}: {text}"


def is_counted(scene: KnnScene, answer: Answer) -> bool:
    """Whether each voter counts 1."""
    return WEIGHTINGS[scene.settings.weights].equal or answer.working.exact_match


def verdict(scene: KnnScene, answer: Answer) -> str:
    """Such as "A, by 3 votes to 2", or "4.500, the mean of 2 neighbours"."""
    working = answer.working
    if scene.predicts_numbers:
        number = scene.data.schema.target.with_unit(measure(working.value))
        voters = np.count_nonzero(working.weights) if working.exact_match else len(answer.rows)
        mean = "mean" if is_counted(scene, answer) else "weighted mean"
        source = (
            f"the {mean} of {voters:,} neighbours" if voters > 1 else "as its nearest neighbour is"
        )
        return f"{number}, {source}"
    name, (first, *others) = scene.classes[working.label], working.tally.values()
    if is_counted(scene, answer):
        won, lost = count(round(first), "vote"), [str(round(total)) for total in others] or ["0"]
    else:
        won, lost = f"a weight of {measure(first)}", [measure(total) for total in others] or ["0"]
    if working.tied_classes:
        return f"{name}, after a tie at {won} each"
    return f"{name}, by {won} to {listed(lost, most=4)}"


def points_named(scene: KnnScene, rows: Sequence[int] | np.ndarray, most: int = 8) -> str:
    """Such as "Points 1, 2 and 5", or "Haiti and Chile"."""
    points = scene.points
    if len(rows) == 1:
        return points.name(rows[0])
    names = [points.short_name(row) for row in rows[:most]] + [""] * (len(rows) - most)
    return "Points " * (points.names is None) + listed(names, most)


def rules_used(lab: KnnLab, answer: Answer) -> list[str]:
    """A sentence for each rule that had a say in this answer."""
    scene, working, settings = lab.scene, answer.working, lab.scene.settings
    sentences = list(working.notes)
    if working.k < settings.k:
        there = "is only one point" if working.k == 1 else f"are only {working.k:,} points"
        sentences.append(
            f"k is {settings.k}, but there {there}, so all vote. Add points or lower k."
        )
    if not scene.predicts_numbers and len(lab.model.knn.classes_) == 1:
        sentences.append("Every point is of one class. Pick another class and click to add some.")
    sentences += held_out_points(lab)
    if len(working.tied_at_edge):
        tied = points_named(scene, lab.training[working.tied_at_edge])
        voters = f"they all vote, which makes {len(answer.rows):,} neighbours"
        result = voters if settings.ties == "all" else "the earliest rows are taken"
        sentences.append(f"{tied} tie at distance {measure(working.radius)}; {result}.")
    if working.exact_match:
        sentences.append("Points at distance 0 take the whole vote, since 1/0 has no value.")
    if working.rescaled:
        sentences.append(
            "The weights are too small to write, so each is divided by the nearest point's. "
            "That does not change the answer."
        )
    if not scene.predicts_numbers and working.tied_classes:
        tied = listed(scene.classes[n] for n in working.tied_classes)
        winner = scene.classes[working.label]
        reason = (
            f"{winner} has the nearest point"
            if working.settled_by == "nearest"
            else f"their nearest points tie too, and {winner} has the earlier row"
        )
        sentences.append(f"{tied} tie in the vote; {reason}, so it wins.")
    return sentences


def held_out_points(lab: KnnLab) -> list[str]:
    scene, test = lab.scene, lab.test
    if len(test) == 1:
        return [f"{scene.points.name(test[0])} is held out for testing, and does not vote."]
    few = len(scene.points) <= MOST_NAMED
    points = points_named(scene, test, MOST_NAMED) if few else f"{len(test):,} hollow points"
    return [f"{points} are held out for testing, and do not vote."] if len(test) else []


def missing_rows(lab: KnnLab) -> str:
    missing = len(lab.scene.points) - len(lab.training) - len(lab.test)
    return f"Left out for a missing number: {count(missing, 'row')}." if missing else ""


def vote_bar(scene: KnnScene, answer: Answer) -> Document:
    if scene.predicts_numbers:
        return []
    tally, counted = answer.working.tally, is_counted(scene, answer)
    totals = [count(round(n), "vote") if counted else measure(n) for n in tally.values()]
    captions = [f"{scene.classes[n]}: {total}" for n, total in zip(tally, totals, strict=True)]
    return [Shares(captions, list(tally.values()), scene.styles_of(list(tally)))]


def brief_answer(lab: KnnLab, answer: Answer) -> Document:
    return [
        Heading(f"{answer.query.name} is {verdict(lab.scene, answer)}"),
        *vote_bar(lab.scene, answer),
        *map(Paragraph, rules_used(lab, answer)),
    ]


def answer_document(lab: KnnLab, answer: Answer) -> Document:
    return [*brief_answer(lab, answer), *neighbours_table(lab.scene, answer)]


def points_grid(
    scene: KnnScene, rows: np.ndarray, columns: Sequence[tuple[str, Iterable[str]]], marked: int = 0
) -> Grid:
    """A row for each of these points, which lights up with it. The first `marked` are stressed."""
    points = scene.points
    names = map(points.short_name, rows)
    return Grid(
        ["Point", *(title for title, _ in columns)],
        list(map(list, zip(names, *(cells for _, cells in columns), strict=False))),
        marked=range(marked),
        dots=scene.styles_of(scene.outcomes[rows]),
        keys=[f"point {point}" for point in points.ids[rows]],
    )


def target_column(scene: KnnScene, rows: np.ndarray) -> tuple[str, list[str]]:
    if scene.predicts_numbers:
        return scene.target_title, list(map(as_typed, scene.outcomes[rows]))
    return "Class", [scene.classes[label] for label in scene.outcomes[rows]]


def feature_columns(scene: KnnScene, rows: np.ndarray) -> list[tuple[str, list[str]]]:
    points = scene.points
    values = [points.decode(row) for row in points.values[rows]]
    return [
        (title, [value_text(row[n]) for row in values]) for n, title in enumerate(points.titles)
    ]


def neighbours_table(scene: KnnScene, answer: Answer, most: int = MOST_LISTED) -> Document:
    working, rows = answer.working, answer.rows[:most]
    columns = [target_column(scene, rows), ("Distance", map(measure, working.distances))]
    if not WEIGHTINGS[scene.settings.weights].equal:
        columns.append(("Weight", map(measure, working.weights)))
    if len(scene.points.features) <= MOST_FEATURES_LISTED:
        columns += feature_columns(scene, rows)
    document: Document = [points_grid(scene, rows, columns)]
    if len(answer.rows) > most:
        more = " The worked solution, under Export, has more." * (most == MOST_LISTED)
        document.append(Remark(f"The nearest {most:,} of {len(answer.rows):,} are listed.{more}"))
    if scene.is_scaled:
        document.append(Remark("Distances are between scaled points."))
    return document
