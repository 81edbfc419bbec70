"""ID3's working in words, tables and formulas, and the tree as files."""

from playground.explain.id3.grids import candidates_grid, division, node_rows
from playground.explain.id3.interchange import tree_dot, tree_json
from playground.explain.id3.listings import rules_document, rules_text, tree_text
from playground.explain.id3.notation import NOTATIONS, Notation
from playground.explain.id3.program import tree_python
from playground.explain.id3.solution import solution
from playground.explain.id3.summaries import needs, pruning_verdict, round_verdict, tree_summary
from playground.explain.id3.verdicts import node_title, node_verdict, trace_verdict
from playground.explain.id3.working import node_working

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
    "tree_dot",
    "tree_json",
    "tree_python",
    "tree_summary",
    "tree_text",
]
