"""The tree as rules, and as files."""

from functools import partial

from playground.document.blocks import Paragraph
from playground.id3.exports import EXPORTS, Subject, check_size
from playground.id3.lab import ID3Lab
from playground.id3.words.listings import n_rules, rules_document, tree_summary
from playground.panels import text
from playground.panels.paging import page
from playground.panels.widgets import download, explained

RULES_ON_A_PAGE = 50


def rules_panel(lab: ID3Lab) -> None:
    shown = page("rules", n_rules(lab.tree), RULES_ON_A_PAGE)
    summary = Paragraph(tree_summary(lab.tree))
    text.show("rules", [summary, *rules_document(lab.table, lab.tree, shown)])


def export_panel(lab: ID3Lab) -> None:
    subject = Subject.of(lab)

    def offer(whole: bool) -> None:
        for export in EXPORTS.values():
            if export.whole == whole:
                write = partial(export.write, subject)
                download(export.title, write, export.file_name, export.mime, width=300)

    offer(whole=False)
    with explained():
        lab.memory.get("export size", lab.tree, lambda: check_size(lab.tree))
        offer(whole=True)
    text.quiet("Download PNG, above the tree, saves the picture as it is unfolded now.")
