"""The `tree` command."""

import argparse

from mlcore import ID3Classifier
from playground.id3.exports import EXPORTS
from playground.id3.words.notation import NOTATIONS, notation_name
from playground.tables.command import comma_list, table_of


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=list(EXPORTS), default="text")
    parser.add_argument("--criterion", choices=["gain", "gain_ratio", "gini"], default="gain")
    parser.add_argument("--max-depth", type=int)
    parser.add_argument("--stop-at-zero-gain", action="store_true")
    parser.add_argument("--numeric", type=comma_list, help="the columns to split at thresholds")
    parser.add_argument("--notation", default="info", help=", ".join(NOTATIONS))


def run(options: argparse.Namespace) -> bytes:
    table = table_of(options)
    learner = ID3Classifier(
        options.criterion, options.stop_at_zero_gain, options.max_depth, table.numeric
    )
    tree = learner.fit(table.X, table.y)
    return EXPORTS[options.format].write(table, tree, NOTATIONS[notation_name(options.notation)])
