"""A tree's working in words, tables and formulas."""

from playground.id3.words.grids import candidates_grid, division, node_rows
from playground.id3.words.listings import rules_document, rules_text, tree_summary, tree_text
from playground.id3.words.notation import NOTATIONS, Notation
from playground.id3.words.pruning import pruning_verdict
from playground.id3.words.verdicts import node_title, node_verdict, trace_verdict
from playground.id3.words.working import node_working

__all__ = [
    "NOTATIONS",
    "Notation",
    "candidates_grid",
    "division",
    "node_rows",
    "node_title",
    "node_verdict",
    "node_working",
    "pruning_verdict",
    "rules_document",
    "rules_text",
    "trace_verdict",
    "tree_summary",
    "tree_text",
]
