"""The key to a tree that a student grows. Each choice is marked on the student's own tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from mlcore.id3 import DecisionTree, Node
from playground.document.words import decimals
from playground.id3 import edits
from playground.id3.lab import ID3Lab
from playground.id3.words.phrases import counts_text, path_text
from playground.practice.marking import Mark, MultipleChoice, Slip
from playground.practice.nodes import best_and_slips, notation_of

SPLIT, LEAF = "Split on ", "Leaf: "


@dataclass(frozen=True)
class Move:
    place: str
    choice: str
    mark: Mark


@dataclass(frozen=True)
class StudentTree:
    """A student's tree. Nodes are decided depth first, so those from `n_decided` on still wait."""

    tree: DecisionTree
    n_decided: int
    moves: list[Move]
    labels: dict[int, str]  # the class that the student gave each leaf

    @property
    def waiting(self) -> Node | None:
        return self.tree.node(self.n_decided) if self.n_decided < self.tree.n_nodes_ else None

    @property
    def summary(self) -> str:
        right = sum(move.mark.verdict == "right" for move in self.moves)
        return f"The tree is finished. You got {right} of {len(self.moves)} choices right."


@dataclass(frozen=True)
class Growing:
    lab: ID3Lab

    @cached_property
    def options(self) -> list[str]:
        """The same at every node, so that they give nothing away."""
        tree = self.lab.tree
        return [*(SPLIT + a for a in tree.attributes_), *(LEAF + c for c in tree.classes_)]

    @property
    def text(self) -> str:
        tree = self.lab.tree
        roots = " or ".join(tree.root_.tied or [str(tree.root_.attribute)])
        return f"A tree with {roots} at the root"

    @property
    def hidden_slips(self) -> int:
        return self.at(self.lab.tree.root_).hidden_slips

    def at(self, node: Node) -> MultipleChoice:
        """The key at one node, of ID3's tree or of a student's."""
        splits = {SPLIT + name: split for name, split in node.candidates.items()}
        tests = [option for option in self.options if option.startswith(SPLIT)]
        leaves = [option for option in self.options if option not in tests]
        if not node.n_rows:
            right = self._majority(node.lineage[-2])
            slips = _all("empty branch", tests, "No row comes here, so there is nothing to split.")
            above = "A branch with no rows takes the most common class of the node above it."
            slips += _all("empty leaf", leaves, above)
        elif node.info == 0 or not splits:
            right = self._majority(node)
            pure = "pure node", tests, "These rows all have one class, so this is a leaf."
            alike = "no test left", tests, "No attribute divides these rows, so this is a leaf."
            slips = _all(*(pure if node.info == 0 else alike))
            rows = f"It has {counts_text(self.lab.tree, node)}."
            slips += _all("minority", leaves, f"A leaf takes the most common class. {rows}")
        else:
            right, slips = best_and_slips(splits, notation_of(self.lab))
            best = decimals(splits[right[0]].gain)
            for name, split in splits.items():
                advice = f"Its gain is {decimals(split.gain)}, and the highest is {best}."
                slips.append(Slip("lower gain", name, advice, major=False))
            same = "These rows all have the same value of it, so it divides nothing."
            slips += _all("no division", [test for test in tests if test not in splits], same)
            early = "The classes are still mixed, and an attribute divides the rows: ID3 goes on."
            slips += _all("early leaf", leaves, early)
        return MultipleChoice(place_of(node), right, slips, self.options)

    def grow(self, choices: Sequence[str]) -> StudentTree:
        """A split that ID3 could never make is marked, but not made: the node is asked again."""
        lab, n_decided, moves, labels = self.lab, 0, [], {}
        for choice in choices:
            if n_decided == lab.tree.n_nodes_ or choice not in self.options:
                break
            node = lab.tree.node(n_decided)
            mark = self.at(node).mark(choice)
            attribute = None if choice.startswith(LEAF) else choice.removeprefix(SPLIT)
            if attribute and (node.info == 0 or attribute not in node.candidates):
                moves.append(Move(place_of(node), choice, Mark("wrong", f"{mark.text} Try again.")))
                continue
            moves.append(Move(place_of(node), choice, mark))
            if attribute is None:
                labels[node.index] = choice.removeprefix(LEAF)
            if attribute != node.attribute:
                lab = _forced(lab, [node], attribute)
            n_decided += 1
        # Room kept in the picture for ID3's own subtrees would show where they are.
        later = [node for node in lab.tree.nodes() if node.index >= n_decided and not node.is_leaf]
        open_ends = [n for n in later if not n.depth or n.lineage[-2].index < n_decided]
        return StudentTree(_forced(lab, open_ends, None).tree, n_decided, moves, labels)

    def _majority(self, node: Node) -> list[str]:
        most = self.lab.tree.classes_[node.counts == node.counts.max()]
        return [LEAF + label for label in sorted(most, key=lambda label: label != node.label)]


def place_of(node: Node) -> str:
    return f"Where {path_text(node.conditions)}" if node.depth else "At the root"


def _all(name: str, options: Sequence[str], advice: str) -> list[Slip[str]]:
    return [Slip(name, option, advice, major=False) for option in options]


def _forced(lab: ID3Lab, nodes: Sequence[Node], attribute: str | None) -> ID3Lab:
    scene = lab.scene
    for node in nodes:
        scene = edits.force(scene, node, attribute)
    return lab.variant(forced=scene.forced) if nodes else lab
