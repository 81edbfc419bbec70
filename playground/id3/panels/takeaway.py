"""The tree as rules, and as files."""

from functools import partial

from playground.document.blocks import Paragraph
from playground.id3 import words
from playground.id3.exports import EXPORTS
from playground.id3.lab import ID3Lab
from playground.panels import text
from playground.panels.paging import page
from playground.panels.widgets import download


def rules_panel(lab: ID3Lab) -> None:
    summary = Paragraph(words.tree_summary(lab.tree))
    shown = page("rules", lab.tree.n_leaves_, 50)
    text.show("rules", [summary, *words.rules_document(lab.table, lab.tree, shown)])


def export_panel(lab: ID3Lab) -> None:
    notation = words.NOTATIONS[lab.scene.notation]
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
