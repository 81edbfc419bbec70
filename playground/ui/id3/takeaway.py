"""The tree as rules, and as files."""

from functools import partial

from playground.explain import id3
from playground.explain.document import Paragraph
from playground.figures.tree.exports import EXPORTS
from playground.scene.tree.grown import TreeLab
from playground.ui import text
from playground.ui.widgets import download


def rules_panel(lab: TreeLab) -> None:
    summary = Paragraph(id3.tree_summary(lab.tree))
    text.show("rules", [summary, *id3.rules_document(lab.table, lab.tree)])


def export_panel(lab: TreeLab) -> None:
    notation = id3.NOTATIONS[lab.scene.notation]
    for name, export in EXPORTS.items():
        write = partial(export.write, lab.table, lab.tree, notation)
        stem = "rules" if name == "rules" else "tree"
        download(
            export.title,
            write,
            stem + export.suffix,
            export.mime,
            icon=":material/download:",
            width=300,
        )
    text.quiet("Download PNG, above the tree, saves the picture as it is unfolded now.")
