"""The same points under KNN and under a threshold tree."""

from playground.ui import site
from playground.ui.compare import compare_controls, compare_stage
from playground.ui.knn.controls import shown_in_controls

site.start("compare")
site.layout(compare_controls, compare_stage, shown_in_controls)
