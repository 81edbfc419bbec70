"""The exercise of one decision in reduced-error pruning."""

import numpy as np

from mlcore import InputError
from mlcore.id3 import Node
from playground.document.blocks import Document, Grid, Paragraph
from playground.document.words import count
from playground.id3.words.grids import rows_grid
from playground.id3.words.phrases import counts_text
from playground.practice.draft import Draft
from playground.practice.exercise import Exercise
from playground.practice.marking import MultipleChoice, Slip
from playground.practice.nodes import where
from playground.practice.tables import origin, table_lab, with_held_out

KEEP, PRUNE = "Keep the split", "Prune to a leaf: "
FEWEST_REACHING = 3
MOST_NODES = 10


def decide(draft: Draft) -> Exercise:
    lab = table_lab(draft, range(16, 20))
    lab = with_held_out(lab, draft.dice, 0.42, max_depth=2, panel="prune")
    tree, held, should_prune = lab.unpruned, lab.held_out(), draft.plan.share() < 0.55
    lowest = [n for n in tree.nodes() if n.children and all(c.is_leaf for c in n.children)]
    if not lowest:
        raise InputError("This table's tree has no split to prune. Add rows that differ.")
    actual, called = np.asarray(held.y, object), tree.predict(held.X)
    rows, ends, _ = tree.classify(held.X).parts
    ends = ends[np.argsort(rows)]

    def reaching(node: Node) -> np.ndarray:
        return (node.index <= ends) & (ends < node.index + node.size)

    node = max(lowest, key=lambda node: reaching(node).sum())
    here = reaching(node)

    def errors(label: str, rows: np.ndarray = here) -> tuple[int, int]:
        """As a leaf, and as the subtree."""
        return int((actual != label)[rows].sum()), int((actual != called)[rows].sum())

    def outcome(label: str, rows: np.ndarray = here) -> str:
        as_leaf, as_subtree = errors(label, rows)
        return PRUNE + label if as_leaf <= as_subtree else KEEP

    most = tree.classes_[node.counts == node.counts.max()]
    right = list(dict.fromkeys(map(outcome, [node.label, *most])))
    as_leaf, as_subtree = errors(node.label)
    leaf_class = "The leaf takes the most common class of the node's training rows."
    slips = [
        Slip("leaf's class", PRUNE + label, leaf_class, major=False)
        for label in tree.classes_
        if label not in most
    ]
    if as_leaf == as_subtree:
        slips.append(Slip("tie", KEEP, "When the errors are equal, the leaf wins.", major=False))
    else:
        advice = "A split never does worse on the training rows, so the pruning rows decide."
        slips.append(Slip("training rows", KEEP, advice, major=False))
    if node.depth:
        advice = f"That is what all the pruning rows give. Use only those{where(node)}."
        everywhere = outcome(node.label, np.ones_like(here))
        slips.append(Slip("all rows", everywhere, advice, major=not should_prune))

    def working() -> Document:
        numbers, leaf = lab.table.row_numbers[test], node.label
        rows = [
            [str(numbers[n]), actual[n], *(f"{c} {'✓' if c == actual[n] else '✗'}" for c in said)]
            for n in np.flatnonzero(here)
            for said in [(called[n], leaf)]
        ]
        verdict = "does no worse, so prune" if as_leaf <= as_subtree else "does worse, so keep it"
        tie = f" With the other tied class as the leaf, the answer is: {right[-1]}."
        return [
            Paragraph(f"As a leaf, the node says {leaf}, from its {counts_text(tree, node)}."),
            *[Grid(["Row", lab.table.target, "The split says", "The leaf says"], rows)]
            * bool(rows),
            Paragraph(
                f"On the {count(len(rows), 'pruning row')} reaching it, the split makes "
                f"{count(as_subtree, 'error')}, and the leaf {as_leaf}. The leaf {verdict}."
                + tie
                * (len(right) > 1)
            ),
        ]

    test = np.setdiff1d(np.arange(len(lab.table.y)), held.training)
    about = origin(draft, lab)
    faults = [
        here.sum() < FEWEST_REACHING,
        len(most) > 1,
        not node.depth,
        tree.n_nodes_ > MOST_NODES,
        len({child.label for child in node.children}) < 2,
    ]
    return Exercise(
        f"Is the split on {node.attribute}{where(node) or ' at the root'} pruned?",
        [
            Paragraph(
                f"{about} The tree was grown on other rows, and the table holds the pruning rows. "
                "Reduced-error pruning makes a split a leaf if that gets no more of them wrong. "
                f"In training, this node had {counts_text(tree, node)}."
            )
        ],
        rows_grid(lab.table, test, len(test)),
        MultipleChoice(
            "The decision", right, slips, [KEEP, *(PRUNE + label for label in tree.classes_)]
        ),
        lab,
        working,
        awkward=int(sum(faults)) + 2 * (should_prune == (right[0] == KEEP)),
        tree=tree,
    )
