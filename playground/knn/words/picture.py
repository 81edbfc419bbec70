"""What a reader of the picture could not otherwise know."""

import numpy as np

from mlcore.knn import METRICS
from playground.document.words import listed
from playground.knn.lab import KnnLab
from playground.knn.layouts import Layout
from playground.knn.regions import hidden_features, shading_of
from playground.knn.view import are_far
from playground.knn.words.answer import missing_rows, points_named, value_text


def picture_remarks(lab: KnnLab, layout: Layout) -> list[str]:
    scene, shading = lab.scene, shading_of(lab, layout)
    sentences = [_rings(layout) if layout.kind == "distances" else _slice(lab, layout)]
    if layout.kind == "grid" and scene.query:
        sentences.append(f"Click the grid to move {scene.query.name}.")
    sentences += [_wide_feature(lab, layout), missing_rows(lab)]
    if shading and shading.shares is not None:
        sentences.append("The stronger the colour, the larger the winner's share of the vote.")
    if shading and shading.is_coarse:
        sentences.append("To keep it quick, the shading is drawn in blocks. Answers are exact.")
    if shading and scene.is_curve:
        sentences.append("The curve is the prediction at each place. A larger k smooths it.")
    return sentences


def picture_warnings(lab: KnnLab, layout: Layout) -> list[str]:
    """What the picture leaves out. It is said beside every panel."""
    usable, sentences = len(lab.training) + len(lab.test) * (layout.kind != "distances"), []
    if len(layout.drawn) < usable:
        shaded = ", and is shaded by them" * (layout.kind != "distances")
        sentences.append(
            f"The picture shows a random {len(layout.drawn):,} of the {usable:,} points{shaded}. "
            "Answers and scores use them all."
        )
    return [*sentences, *_far_places(lab, layout)]


def _far_places(lab: KnnLab, layout: Layout) -> list[str]:
    spots = layout.spots[layout.drawn]
    places = np.vstack([spots, layout.stars])
    is_shown = (np.abs(places - layout.view.centre) <= layout.view.spans / 2).all(axis=1)
    is_far = are_far(places, spots) if layout.kind != "distances" else ~is_shown

    def named(which: np.ndarray) -> str:
        rows = layout.drawn[which[: len(spots)]]
        queries = [
            q.name for q, far in zip(layout.queries, which[len(spots) :], strict=True) if far
        ]
        names = [*[points_named(lab.scene, rows, 4)] * (len(rows) > 0), *queries]
        return f"{listed(names)} {'is' if which.sum() == 1 else 'are'}"

    can_fit = layout.kind == "plane"
    if (is_far & ~is_shown).any():
        way = " Press Fit, once or twice, to see everything." * can_fit
        return [f"{named(is_far & ~is_shown)} far outside the picture, though still in use.{way}"]
    bulk = places[~is_far]
    if is_far.any() and (np.ptp(bulk, axis=0) < 0.05 * layout.view.spans).any():
        way = " Fit shows them." * can_fit
        return [f"{named(is_far)} so far away that the other points are squashed.{way}"]
    return []


def _rings(layout: Layout) -> str:
    return (
        f"Each point is drawn at its distance from {layout.queries[0].name}. Its direction means "
        "nothing, so points that look close together may differ."
    )


def _slice(lab: KnnLab, layout: Layout) -> str:
    scene = lab.scene
    if not (hidden := hidden_features(lab)):
        return ""
    through = scene.query.name if scene.query else "the usual values"
    fixed = listed((f"{name} = {value_text(value)}" for name, value in hidden.items()), most=4)
    return (
        f"Distances use all {len(scene.points.features)} features. The shading is the slice "
        f"through {through}, at {fixed}. Points are drawn flat onto it, so one that looks near "
        "may be far."
    )


def _wide_feature(lab: KnnLab, layout: Layout) -> str:
    """A category differs by at most 1, so that is its spread."""
    scene = lab.scene
    if (
        scene.is_scaled
        or "p" not in METRICS[scene.settings.metric].settings
        or not len(layout.drawn)
    ):
        return ""
    values = scene.points.values[layout.drawn[:2000]]
    numbers = values[:, scene.numeric]
    spreads = np.ptp(values[~are_far(numbers, numbers)], axis=0)
    spreads[[known is not None for known in scene.points.categories]] = 1
    varied = np.sort(spreads[spreads > 0])
    if len(varied) < 2 or varied[-1] < 20 * varied[-2] or spreads.argmax() not in scene.numeric:
        return ""
    wide = scene.points.features[spreads.argmax()]
    return f"{wide} has far larger numbers, so it rules the distance. Try scaling."
