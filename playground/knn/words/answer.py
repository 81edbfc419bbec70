"""A KNN answer in words, and the arithmetic behind it."""

from typing import Any

import numpy as np

from mlcore.knn import METRICS, NAMED_POWERS, SCALES, WEIGHTINGS, Settings
from playground.document.blocks import Document, Grid, Heading, Paragraph, Remark, Shares
from playground.document.words import as_typed, count, listed, measure
from playground.knn.lab import Answer, KnnLab
from playground.knn.scene import KnnScene, Query

MOST_LISTED = 100
MOST_ASKED = 30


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


def coordinates(values: Any) -> str:
    return ", ".join(as_typed(value) for value in values)


def caption(scene: KnnScene, query: Query, label: int) -> str:
    name = scene.classes[label]
    return f"{query.name}: {name if len(name) <= 16 else name[:15] + '…'}"


def verdict(scene: KnnScene, answer: Answer) -> str:
    """Such as "A, by 3 votes to 2"."""
    working, name = answer.working, scene.classes[answer.working.label]
    first, *others = working.tally.values()
    if scene.settings.weights == "uniform" or working.exact_match:
        won, lost = count(round(first), "vote"), [str(round(total)) for total in others] or ["0"]
    else:
        won, lost = f"a weight of {measure(first)}", [measure(total) for total in others] or ["0"]
    if working.tied_classes:
        return f"{name}, after a tie at {won} each"
    return f"{name}, by {won} to {listed(lost, most=4)}"


def rules_used(lab: KnnLab, answer: Answer) -> list[str]:
    """A sentence for each rule that had a say in this answer."""
    scene, working, training = lab.scene, answer.working, lab.model.training
    sentences = []
    if working.k < scene.settings.k:
        there = "is only one point" if working.k == 1 else f"are only {working.k:,} points"
        sentences.append(
            f"k is {scene.settings.k}, but there {there}, so all vote. Add points or lower k."
        )
    if len(lab.model.knn.classes_) == 1:
        sentences.append("Every point is of one class. Pick another class and click to add some.")
    sentences += held_out_points(lab)
    if len(working.tied_at_edge):
        rows = listed(np.sort(training[np.asarray(working.tied_at_edge)]) + 1)
        voters = f"they all vote, which makes {len(answer.rows):,} neighbours"
        outcome = voters if scene.settings.ties == "all" else "the earliest rows are taken"
        sentences.append(f"Points {rows} tie at distance {measure(working.radius)}; {outcome}.")
    if working.exact_match:
        sentences.append("Points at distance 0 take the whole vote, since 1/0 has no value.")
    if working.tied_classes:
        tied = listed(scene.classes[n] for n in np.array(working.tied_classes))
        winner = scene.classes[working.label]
        reason = (
            f"{winner} has the nearest point"
            if working.settled_by == "nearest"
            else f"their nearest points tie too, and {winner} has the earlier row"
        )
        sentences.append(f"{tied} tie in the vote; {reason}, so it wins.")
    return sentences


def held_out_points(lab: KnnLab) -> list[str]:
    test = lab.fitted.test if lab.fitted else np.arange(0)
    if not len(test):
        return []
    which = listed(np.add(test, 1), MOST_ASKED) if len(lab.scene.points) <= MOST_ASKED else ""
    if len(test) == 1:
        return [f"Point {test[0] + 1} is held out for testing: it is hollow, and does not vote."]
    points = f"Points {which}" if which else f"{len(test):,} points"
    return [f"{points} are held out for testing: they are hollow, and do not vote."]


def vote_bar(scene: KnnScene, answer: Answer) -> Shares:
    tally, styles = answer.working.tally, scene.styles
    counted = scene.settings.weights == "uniform" or answer.working.exact_match
    totals = [count(round(n), "vote") if counted else measure(n) for n in tally.values()]
    captions = [f"{scene.classes[n]}: {total}" for n, total in zip(tally, totals, strict=True)]
    return Shares(captions, list(tally.values()), [styles[label] for label in tally])


def brief_answer(lab: KnnLab, answer: Answer) -> Document:
    return [
        Heading(f"{answer.query.name} is {verdict(lab.scene, answer)}"),
        vote_bar(lab.scene, answer),
        *map(Paragraph, rules_used(lab, answer)),
    ]


def answer_document(lab: KnnLab, answer: Answer) -> Document:
    return [*brief_answer(lab, answer), *neighbours_table(lab.scene, answer)]


def points_grid(
    scene: KnnScene, rows: np.ndarray, header: list[str], cells: list[list[str]], marked: int = 0
) -> Grid:
    """A row for each of these points, which lights up with it. The first `marked` are stressed."""
    points, styles = scene.points, scene.styles
    return Grid(
        ["Point", *header],
        [[str(row + 1), *own] for row, own in zip(rows, cells, strict=True)],
        marked=range(marked),
        dots=[styles[label] for label in points.labels[rows]],
        keys=[f"point {point}" for point in points.ids[rows]],
    )


def neighbours_table(scene: KnnScene, answer: Answer) -> Document:
    working, weighted = answer.working, scene.settings.weights != "uniform"
    features = list(scene.used) if len(scene.used) <= 3 else []
    header = ["Class", "Distance", *["Weight"] * weighted]
    rows = [
        [
            scene.classes[scene.points.labels[row]],
            measure(distance),
            *[measure(weight)] * weighted,
            *map(as_typed, scene.points.values[row, features]),
        ]
        for row, distance, weight in zip(
            answer.rows[:MOST_LISTED], working.distances, working.weights, strict=False
        )
    ]
    header += [scene.points.features[feature] for feature in features]
    document: Document = [points_grid(scene, answer.rows[:MOST_LISTED], header, rows)]
    if len(answer.rows) > MOST_LISTED:
        document.append(Remark(f"The nearest {MOST_LISTED} of {len(answer.rows):,} are listed."))
    if scene.settings.scale != "none":
        document.append(Remark("Distances are between scaled points."))
    return document


def plane_remarks(lab: KnnLab) -> list[str]:
    """What a reader of the picture could not otherwise know."""
    scene, sentences = lab.scene, []
    if hidden := lab.hidden_features:
        through = scene.query.name if scene.query else "the medians"
        fixed = listed((f"{name} = {as_typed(value)}" for name, value in hidden.items()), most=4)
        sentences.append(
            f"Distances use all {len(scene.used)} features. The regions are the slice through "
            f"{through}, at {fixed}. Points are drawn flat onto it, so one that looks near "
            "may be far."
        )
    spans = scene.view.spans
    if scene.settings.scale == "none" and len(scene.drawn) == 2 and spans.max() > 20 * spans.min():
        wide = scene.points.features[scene.drawn[int(spans.argmax())]]
        sentences.append(f"{wide} has far larger numbers, so it rules the distance. Try scaling.")
    sentences.append(missing_rows(lab))
    if scene.shading == "share":
        sentences.append("The stronger the colour, the larger the winner's share of the vote.")
    return sentences


def missing_rows(lab: KnnLab) -> str:
    in_use = len(lab.fitted.training) + len(lab.fitted.test) if lab.fitted else 0
    missing = len(lab.scene.points) - in_use
    return f"Left out for a missing number: {count(missing, 'row')}." if missing else ""


def points_table(scene: KnnScene) -> Grid:
    points = scene.points
    cells = [
        [*map(as_typed, values[list(scene.used)]), scene.classes[label]]
        for values, label in zip(points.values, points.labels, strict=True)
    ]
    return points_grid(scene, np.arange(len(points)), [*scene.used_names, "Class"], cells)


def question(scene: KnnScene) -> str:
    query = scene.query
    at = query and coordinates(query.at[feature] for feature in scene.used)
    return f"Which class is {query.name}, at ({at})?" if query else "Where is the boundary?"


def question_document(lab: KnnLab) -> Document:
    """What is shown while the answers are hidden: all that the answer depends on."""
    scene = lab.scene
    features = f" The features are {listed(scene.used_names, 12)}." * (len(scene.used) > 2)
    edge = "they all vote" if scene.settings.ties == "all" else "the earliest rows are taken"
    return [
        Heading(question(scene)),
        Paragraph(f"Use {settings_in_words(scene)}.{features}"),
        *map(Paragraph, filter(None, [*held_out_points(lab), missing_rows(lab)])),
        *([points_table(scene)] if 0 < len(scene.points) <= MOST_ASKED else []),
        Remark(
            f"If points tie for the last place, {edge}. "
            "If classes tie in the vote, the one with the nearest point wins."
        ),
    ]
