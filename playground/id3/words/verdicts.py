"""What happened at a node, and why, in a sentence or two."""

from mlcore.id3 import TIE, ID3Classifier, Node, Split, Trace
from playground.document.words import as_typed, count, decimals, listed
from playground.id3.words.notation import DEFAULT, Notation
from playground.id3.words.phrases import CRITERION_NAMES, path_text, split_text

MOST_CONDITIONS = 8
LONGEST_PATH = 50


def node_title(node: Node) -> str:
    """Where a node is: the conditions that lead to it."""
    return path_text(node.conditions, MOST_CONDITIONS) or "The root"


def node_verdict(tree: ID3Classifier, node: Node, notation: Notation = DEFAULT) -> str:
    if node.split is None:
        return _leaf_verdict(tree, node)
    split = node.split
    symbol = notation.write(notation.score(tree.criterion), split.attribute)
    result = f"{split_text(split)}: {symbol} = {decimals(split.score)}"
    if node.forced:
        sentences = [f"You chose to split on {result}.", _own_choice(node, split)]
    else:
        sentences = [f"Split on {result}{_standing(node, split)}.", _tie(node, split)]
        if split.score <= TIE:
            sentences.append("Nothing is gained here, but ID3 goes on, as later splits may gain.")
    return " ".join(filter(None, [*sentences, _threshold_tie(node, split)]))


def _standing(node: Node, split: Split) -> str:
    if node.tied:
        return ""
    if len(node.candidates) == 1:
        return ". It is the only candidate"
    return f", the highest {CRITERION_NAMES[split.criterion]}"


def _tie(node: Node, split: Split) -> str:
    if node.tied:
        return f"{listed(node.tied)} tie at {decimals(split.score)}; the leftmost column is taken."
    rivals = {name: score for name, score in node.scores.items() if name != split.attribute}
    rival = max(rivals, key=rivals.__getitem__, default=None)
    if rival is None or decimals(rivals[rival]) != decimals(split.score):
        return ""
    return f"{rival} only seems to tie: it is lower by {split.score - rivals[rival]:.1e}."


def _own_choice(node: Node, split: Split) -> str:
    """What ID3 would have done at a node where the user chose."""
    scores = node.scores
    best = node.tied[0] if node.tied else max(scores, key=scores.__getitem__)
    if best == split.attribute:
        return "No candidate scores higher."
    if split.attribute in node.tied:
        return f"{listed(node.tied)} tie, and ID3 would take the leftmost, {best}."
    return f"ID3 would take {best}, at {decimals(scores[best])}."


def _threshold_tie(node: Node, split: Split) -> str:
    if split.threshold is None:
        return ""
    curve = node.threshold_curve(split.attribute)
    tied = curve.thresholds[curve.scores >= curve.scores.max() - TIE]
    if len(tied) < 2:
        return ""
    return f"The thresholds {listed(map(as_typed, tied), 4)} tie; the lowest is taken."


def _leaf_verdict(tree: ID3Classifier, node: Node) -> str:
    if node.stop == "pure":
        rows = "The only row is" if node.n_rows == 1 else f"All {node.n_rows:,} rows are"
        return f"{rows} {node.label}, so the node is pure and becomes a leaf."
    if node.stop == "no_rows":
        tie = f" {_majority_tie(tree, node.parent)}" if node.parent else ""
        above = f"the majority of the node above: {node.label}"
        return f"No rows come this way, so the leaf takes {above}.{tie}".rstrip()
    reason = {
        "no_attribute": "No attribute is left that tells these rows apart",
        "depth": f"The depth limit of {tree.max_depth} is reached",
        "zero_gain": "No candidate gains anything, and the tree is set to stop at zero gain",
        "forced": "You chose to stop here",
        "pruned": "The subtree here was pruned",
    }[str(node.stop)]
    majority = f"{node.label}, with {node.counts.max():,} of {count(node.n_rows, 'row')}"
    return f"{reason}, so the leaf takes {majority}. {_majority_tie(tree, node)}".rstrip()


def _majority_tie(tree: ID3Classifier, node: Node) -> str:
    if not node.majority_tied:
        return ""
    tied = tree.classes_[node.counts == node.counts.max()]
    return f"{listed(tied)} tie for the majority; the class that comes first in the table is taken."


def trace_verdict(trace: Trace) -> str:
    """The class of a new row, and the path that gave it."""
    end = trace.nodes[-1]
    path = path_text(end.conditions, LONGEST_PATH)
    tie = " The majority is tied, so the class that comes first in the table is taken."
    voters = end if end.n_rows else trace.nodes[-2]
    tie = tie if voters.majority_tied else ""
    if trace.unseen is not None:
        where = f"where {path}" if path else "at the root"
        return (
            f"{trace.label}. This value of {trace.unseen} was never seen in training, so the row "
            f"stops {where} and takes the majority there.{tie}"
        )
    if not path:
        return f"{trace.label}, because the tree is a single leaf.{tie}"
    empty = "" if end.n_rows else " No training row came this way, so it is the majority above."
    return f"{trace.label}, because {path}.{empty}{tie}"
