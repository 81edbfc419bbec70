"""Upload a table, and watch ID3 grow its tree."""

from playground.id3.panels.controls import id3_controls, shown_in_controls
from playground.id3.panels.stage import id3_stage
from playground.panels import site

site.start("id3")
site.layout(id3_controls, id3_stage, shown_in_controls)
