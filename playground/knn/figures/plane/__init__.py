"""The picture, as three figures laid over one another.

The browser redraws only a figure that changed. So a click redraws the ground and the newest
points, however many older ones there are, and dragging a query redraws only the top.
"""

from playground.charts.style import Figure
from playground.knn.figures.plane.frame import layer
from playground.knn.figures.plane.grounds import curve_traces, ground_of
from playground.knn.figures.plane.points import error_rings, point_traces
from playground.knn.figures.plane.queries import answered_queries, neighbour_traces, query_traces
from playground.knn.figures.plane.steps import step_traces
from playground.knn.lab import KnnLab
from playground.knn.layouts import Layout
from playground.knn.scene import QueryStep


def plane_layers(
    lab: KnnLab, layout: Layout, reveal: bool = True, step: int = QueryStep.VOTE
) -> list[Figure]:
    settled, recent = point_traces(lab, layout)
    is_answered = reveal and step == QueryStep.VOTE and lab.fitted is not None
    if is_answered:
        marks = [
            *curve_traces(lab, layout),
            *error_rings(lab, layout),
            *answered_queries(lab, layout),
        ]
        top = [*neighbour_traces(lab, layout), *recent, *marks]
    else:
        working = step_traces(lab, layout, lab.answer, step) if reveal and lab.answer else []
        top = [*recent, *working, *query_traces(lab.scene, layout)]
    ground = ground_of(lab, layout, shaded=is_answered)
    return [ground, layer(ground, settled), layer(ground, top)]
