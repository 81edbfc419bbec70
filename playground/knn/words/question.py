"""A query as a question, with all that its answer depends on."""

import numpy as np

from playground.document.blocks import Document, Grid, Heading, Paragraph, Remark
from playground.document.words import listed
from playground.knn.lab import KnnLab
from playground.knn.scene import KnnScene
from playground.knn.words.answer import (
    MOST_NAMED,
    coordinates,
    feature_columns,
    held_out_points,
    missing_rows,
    points_grid,
    settings_in_words,
    target_column,
)


def question(scene: KnnScene) -> str:
    query, target = scene.query, scene.target_title
    if query is None:
        return f"How does {target} vary?" if scene.predicts_numbers else "Where is the boundary?"
    asked = f"What is the {target} of" if scene.predicts_numbers else "Which class is"
    return f"{asked} {query.name}, at ({coordinates(query.at)})?"


def _question_of_panel(scene: KnnScene) -> str:
    """What Reveal will answer."""
    score = scene.error.upper() if scene.predicts_numbers else "accuracy"
    match scene.panel:
        case "choose-k":
            return f"Which k has the best {score} by leave-one-out?"
        case "test" if scene.held_out != "split" or scene.test_percent:
            return f"How well does KNN predict {scene.target_title} for the held-out rows?"
        case "kd-tree" if scene.kd_phase == "search" and scene.query:
            query = f"{scene.query.name}, at ({coordinates(scene.query.at)})"
            return f"Which points does the kd-tree measure in its search from {query}?"
        case "kd-tree":
            return "Which kd-tree do these points give?"
    return question(scene)


def points_table(scene: KnnScene) -> Grid:
    rows = np.arange(len(scene.points))
    return points_grid(scene, rows, [*feature_columns(scene, rows), target_column(scene, rows)])


def conditions(lab: KnnLab) -> Document:
    scene, features = lab.scene, lab.scene.points.features
    named = f" The features are {listed(features, len(features))}." * (len(features) > 2)
    return [
        Paragraph(f"Use {settings_in_words(scene)}.{named}"),
        *map(Paragraph, filter(None, [*held_out_points(lab), missing_rows(lab)])),
        *([points_table(scene)] if 0 < len(scene.points) <= MOST_NAMED else []),
    ]


def question_document(lab: KnnLab) -> Document:
    """What is shown while the answers are hidden."""
    scene = lab.scene
    edge = "they all count" if scene.settings.ties == "all" else "the earliest rows are taken"
    rules = [f"If points tie for the last place, {edge}."]
    if not scene.predicts_numbers:
        rules.append("If classes tie in the vote, the one with the nearest point wins.")
    if scene.points.codes and scene.settings.metric != "jaccard":
        rules.insert(0, "Two categories differ by 0 or 1.")
    if scene.panel == "kd-tree":
        rules = [_cutting_rule(scene)]
    return [Heading(_question_of_panel(scene)), *conditions(lab), Remark(" ".join(rules))]


def _cutting_rule(scene: KnnScene) -> str:
    axes = scene.drawn if scene.kd_on_plane and scene.has_numeric_axes else scene.numeric
    names = listed([scene.points.features[axis] for axis in axes], len(axes))
    return (
        f"Cut along {names} in turn, at the median. Of two in the middle, take the upper. "
        "Equal values keep their table order."
    )
