"""Every file that a tree can be taken away as. The page and the command both use these."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

from mlcore import InputError
from mlcore.id3 import DecisionTree
from playground.document.blocks import Heading
from playground.document.render import to_markdown, to_page
from playground.id3.exports.interchange import tree_dot, tree_j48, tree_json
from playground.id3.exports.program import tree_python
from playground.id3.exports.solution import solution
from playground.id3.exports.subject import Subject
from playground.id3.figures.tree import tree_svg
from playground.id3.words.listings import rules_text, tree_text

__all__ = ["EXPORTS", "Export", "Subject", "check_size"]

MOST_GROUPED = 500_000


@dataclass(frozen=True)
class Export:
    title: str
    file_name: str
    mime: str
    text: Callable[[Subject], str]
    whole: bool = True  # it has every node, however many there are

    def write(self, subject: Subject) -> bytes:
        if self.whole:
            check_size(subject.tree)
        return self.text(subject).encode()


def check_size(tree: DecisionTree) -> None:
    """A tree that splits off one value at a time lists all the others at every level."""
    if not tree.settings_.binary:
        return
    groups = (node.test.groups or () for node in tree.nodes(empty=False) if node.test)
    totals = accumulate(len(group) for pair in groups for group in pair)
    if any(total > MOST_GROUPED for total in totals):
        raise InputError(
            f"The tree's groups list over {MOST_GROUPED:,} values, which is too many to write out. "
            "Set a depth limit, or prune the tree."
        )


def _markdown(subject: Subject) -> str:
    return to_markdown([Heading(f"Worked solution: {subject.title}", 1), *solution(subject)])


def _html(subject: Subject) -> str:
    picture = _svg(subject, printed=True)
    return to_page(f"Worked solution: {subject.title}", solution(subject), [picture])


def _svg(subject: Subject, printed: bool = False) -> str:
    return tree_svg(subject.tree, subject.title, subject.notation, printed)


EXPORTS = {
    "html": Export("Worked solution (printable HTML)", "tree.html", "text/html", _html, False),
    "markdown": Export("Worked solution (Markdown)", "tree.md", "text/markdown", _markdown, False),
    "svg": Export("Picture (SVG)", "tree.svg", "image/svg+xml", _svg, False),
    "text": Export("Tree as text", "tree.txt", "text/plain", lambda of: tree_text(of.tree)),
    "j48": Export("Tree as Weka's J48 prints it", "j48.txt", "text/plain", tree_j48),
    "rules": Export(
        "If-then rules", "rules.txt", "text/plain", lambda of: rules_text(of.table, of.tree)
    ),
    "json": Export("JSON", "tree.json", "application/json", tree_json),
    "dot": Export("Graphviz DOT", "tree.dot", "text/vnd.graphviz", tree_dot),
    "python": Export("Python function", "tree.py", "text/x-python", tree_python),
}
