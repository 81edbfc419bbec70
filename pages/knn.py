"""Click points onto a plane, and watch the regions and the neighbours follow."""

from playground.knn.panels.controls import knn_controls, shown_in_controls
from playground.knn.panels.stage import knn_stage
from playground.panels import site

site.start("knn")
site.layout(knn_controls, knn_stage, shown_in_controls)
