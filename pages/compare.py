"""The same points under KNN and under a threshold tree."""

from playground.compare.panels import compare_controls, compare_stage
from playground.knn.panels.controls import shown_in_controls
from playground.panels import site

site.start("compare")
site.layout(compare_controls, compare_stage, shown_in_controls)
