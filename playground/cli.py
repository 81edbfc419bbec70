"""The command: start the app, or print an answer or a tree from the same code as the pages."""

import argparse
import contextlib
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mlcore import ID3Classifier, InputError, ReadOptions, Table, read_table
from playground.explain.id3 import NOTATIONS
from playground.explain.knn.answer import answer_document, missing_rows
from playground.explain.knn.working import working_document
from playground.explain.render import one_line, to_text
from playground.explain.words import listed
from playground.figures.tree.exports import EXPORTS
from playground.scene.host import host_limits
from playground.scene.knn import edits
from playground.scene.knn.fitted import KnnLab
from playground.scene.knn.tables import scene_from_table

HERE = Path(__file__).parent
READING = ("target", "columns", "numeric", "sheet", "encoding", "separator", "header")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        return _serve(arguments)
    options = _parser().parse_args(_joined(arguments))
    try:
        output = options.run(options)
    except InputError as error:
        print(f"error: {one_line(error)}", file=sys.stderr)
        return 1
    with contextlib.suppress(BrokenPipeError):
        sys.stdout.buffer.write(output)
        sys.stdout.buffer.flush()
    return 0


def _serve(flags: list[str]) -> int:
    from streamlit.web import cli  # slow to import, and the other commands do without it

    # A wheel carries the site inside the package; a checkout has it beside.
    site = HERE / "site" if (HERE / "site").is_dir() else HERE.parent
    return cli.main(["run", str(site / "app.py"), *flags], prog_name="streamlit")


def _joined(arguments: list[str]) -> list[str]:
    """argparse would take the `-1,2` of `--query -1,2` for a flag."""
    words = iter(arguments)
    return [f"--query={next(words, '')}" if word == "--query" else word for word in words]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="knn-id3-playground",
        description="With no command, start the app. Flags such as --server.port go to Streamlit.",
    )
    table = argparse.ArgumentParser(add_help=False)
    table.add_argument("file", help="a table: CSV, text, Excel, ODS, ARFF or Markdown")
    table.add_argument("--target", help="the class column")
    table.add_argument("--columns", type=_names, help="the attributes to use, with commas between")
    for guessed in ("sheet", "encoding", "separator"):
        table.add_argument(f"--{guessed}", help="guessed unless given")
    table.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="guessed unless given"
    )
    commands = parser.add_subparsers(required=True, metavar="command")

    knn = commands.add_parser("knn", parents=[table], help="classify a point by its neighbours")
    knn.add_argument("--query", action="append", required=True, help="such as 0.7,0.7; may repeat")
    knn.add_argument("-k", type=int, default=5, help="neighbours that vote (default 5)")
    knn.add_argument("-p", type=float, default=2, help="1 or more, or inf (default 2)")
    knn.add_argument(
        "--weights", choices=["uniform", "distance", "distance_squared"], default="uniform"
    )
    knn.add_argument("--scale", choices=["none", "minmax", "standard"], default="none")
    knn.add_argument("--ties", choices=["all", "first"], default="all")
    knn.add_argument("--working", action="store_true", help="show the arithmetic")
    knn.set_defaults(run=_knn)

    tree = commands.add_parser("tree", parents=[table], help="grow an ID3 tree")
    tree.add_argument("--format", choices=list(EXPORTS), default="text")
    tree.add_argument("--criterion", choices=["gain", "gain_ratio", "gini"], default="gain")
    tree.add_argument("--max-depth", type=int)
    tree.add_argument("--stop-at-zero-gain", action="store_true")
    tree.add_argument("--numeric", type=_names, help="the columns to split at thresholds")
    tree.add_argument("--notation", choices=list(NOTATIONS), default="quinlan")
    tree.set_defaults(run=_tree)
    return parser


def _names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def _read(options: argparse.Namespace) -> Table:
    given: dict[str, Any] = {name: getattr(options, name, None) for name in READING}
    if options.separator in ("\\t", "tab"):
        given["separator"] = "\t"
    table = read_table(options.file, ReadOptions(**given), host_limits())
    for name in (*(given["columns"] or ()), *(given["numeric"] or ())):
        if name not in table.names:
            raise InputError(f"The table has no column {name}. It has {listed(table.names)}.")
    _note("" if options.target else f"The class column is {table.target}.", *table.notes)
    return table


def _note(*lines: str) -> None:
    for line in filter(None, lines):
        print(f"note: {one_line(line)}", file=sys.stderr)


def _knn(options: argparse.Namespace) -> bytes:
    # The plane's limit is for drawing. Here every row votes.
    limits = replace(host_limits(), points=host_limits().rows)
    scene = scene_from_table(_read(options), "", limits)
    scene = scene.but(
        **{name: getattr(options, name) for name in ("k", "p", "weights", "scale", "ties")},
        queries=(),
    )
    # A query follows the order of --columns, if that is given.
    names = [
        name
        for name in dict.fromkeys(options.columns or scene.used_names)
        if name in scene.used_names
    ]
    for query in options.query:
        at = dict(zip(names, edits.parse_coordinates(query, names), strict=True))
        scene = edits.put_query(scene, [at[name] for name in scene.used_names], new=True)
    lab = KnnLab(scene)
    if lab.fitted is None:
        raise InputError("No row has a number in every column. Choose fewer with --columns.")
    _note(scene.about, missing_rows(lab))
    write = working_document if options.working else answer_document
    return to_text([block for answer in lab.answers for block in write(lab, answer)]).encode()


def _tree(options: argparse.Namespace) -> bytes:
    table = _read(options)
    learner = ID3Classifier(
        options.criterion, options.stop_at_zero_gain, options.max_depth, table.numeric
    )
    tree = learner.fit(table.X, table.y)
    return EXPORTS[options.format].write(table, tree, NOTATIONS[options.notation])
