"""Every file that a tree can be taken away as. The page and the command both use these."""

from collections.abc import Callable
from dataclasses import dataclass

from mlcore.data.reading import Table
from mlcore.id3 import ID3Classifier
from playground.document.blocks import Heading
from playground.document.render import to_markdown, to_page
from playground.id3 import words
from playground.id3.exports.interchange import tree_dot, tree_json
from playground.id3.exports.program import tree_python
from playground.id3.figures.tree import tree_svg
from playground.id3.words.notation import DEFAULT, Notation


@dataclass(frozen=True)
class Export:
    title: str
    suffix: str
    mime: str
    text: Callable[[Table, ID3Classifier, Notation], str]

    def write(self, table: Table, tree: ID3Classifier, notation: Notation = DEFAULT) -> bytes:
        return self.text(table, tree, notation).encode()


def _title(table: Table) -> str:
    return f"ID3 worked solution: {table.target}"


def _markdown(table: Table, tree: ID3Classifier, notation: Notation) -> str:
    return to_markdown([Heading(_title(table), 1), *words.solution(table, tree, notation)])


def _html(table: Table, tree: ID3Classifier, notation: Notation) -> str:
    picture = _svg(table, tree, notation, printed=True)
    return to_page(_title(table), words.solution(table, tree, notation), [picture])


def _svg(table: Table, tree: ID3Classifier, notation: Notation, printed: bool = False) -> str:
    return tree_svg(tree, f"Decision tree for {table.target}", notation, printed)


EXPORTS = {
    "text": Export("Tree as text", ".txt", "text/plain", lambda _, tree, __: words.tree_text(tree)),
    "rules": Export(
        "If-then rules", ".txt", "text/plain", lambda table, tree, _: words.rules_text(table, tree)
    ),
    "markdown": Export("Worked solution (Markdown)", ".md", "text/markdown", _markdown),
    "html": Export("Worked solution (printable HTML)", ".html", "text/html", _html),
    "json": Export(
        "JSON", ".json", "application/json", lambda table, tree, _: tree_json(table, tree)
    ),
    "dot": Export("Graphviz DOT", ".dot", "text/vnd.graphviz", lambda _, tree, __: tree_dot(tree)),
    "python": Export(
        "Python function",
        ".py",
        "text/x-python",
        lambda table, tree, _: tree_python(table, tree),
    ),
    "svg": Export("Picture (SVG)", ".svg", "image/svg+xml", _svg),
}
