"""Exercises to hand out: on paper with a key, or as Moodle XML."""

from playground.practice.sheets.moodle import moodle_xml
from playground.practice.sheets.paper import answer_key, question_sheet
from playground.practice.sheets.sheet import Sheet, SheetPlan, make_sheet

__all__ = ["Sheet", "SheetPlan", "answer_key", "make_sheet", "moodle_xml", "question_sheet"]
