"""Upload a table, and watch ID3 grow its tree."""

from playground.ui import site
from playground.ui.id3.controls import id3_controls, shown_in_controls
from playground.ui.id3.stage import id3_stage

site.start("id3")
site.layout(id3_controls, id3_stage, shown_in_controls)
