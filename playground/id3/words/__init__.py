"""ID3's working in words, tables and formulas."""

from playground.id3.words.grids import candidates_grid, division, node_rows
from playground.id3.words.listings import rules_document, rules_text, tree_text
from playground.id3.words.notation import NOTATIONS, Notation
from playground.id3.words.solution import solution
from playground.id3.words.summaries import needs, pruning_verdict, round_verdict, tree_summary
from playground.id3.words.verdicts import node_title, node_verdict, trace_verdict
from playground.id3.words.working import node_working

__all__ = [
    "NOTATIONS",
    "Notation",
    "candidates_grid",
    "division",
    "needs",
    "node_rows",
    "node_title",
    "node_verdict",
    "node_working",
    "pruning_verdict",
    "round_verdict",
    "rules_document",
    "rules_text",
    "solution",
    "trace_verdict",
    "tree_summary",
    "tree_text",
]
