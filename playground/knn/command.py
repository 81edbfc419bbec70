"""The `knn` command."""

import argparse
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from mlcore import InputError
from mlcore.knn import METRICS, SCALES, TIE_RULES, WEIGHTINGS, Settings
from playground.document.render import to_text
from playground.knn import edits, exports, tables
from playground.knn.lab import KnnLab
from playground.knn.scene import KnnScene
from playground.knn.words.answer import missing_rows
from playground.tables.command import note, table_of
from playground.tables.record import TableRecord

CHOICES: dict[str, Any] = {
    "metric": METRICS,
    "weights": WEIGHTINGS,
    "scale": SCALES,
    "ties": TIE_RULES,
}
HELP = {"k": "how many neighbours", "p": "1 or more, or inf", "bandwidth": "of Gaussian weights"}


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--query",
        action="append",
        help="such as 0.7,0.7 or Sunny,85; may repeat (default: the rows without a class)",
    )
    for setting in fields(Settings):
        dashes, choices = "-" * min(len(setting.name), 2), CHOICES.get(setting.name)
        parser.add_argument(
            dashes + setting.name,
            type=setting.type,
            choices=choices,
            default=setting.default,
            help=f"{HELP.get(setting.name, '')} (default %(default)s)".strip(),
        )
    parser.add_argument("--working", action="store_true", help="show the arithmetic")
    parser.add_argument("--format", choices=list(exports.EXPORTS), default="text")


def run(options: argparse.Namespace) -> bytes:
    table = table_of(options, settled=tables.codes_in)
    data = tables.with_codes_as_numbers(TableRecord.from_table(table), table.guesses)
    settings = {setting.name: getattr(options, setting.name) for setting in fields(Settings)}
    scene = KnnScene().with_table(Path(options.file).name, data).but(**settings)
    if options.query:
        scene = _with_queries(scene, options.query, options.columns)
    elif not 0 < len(scene.points.unlabelled) == len(scene.queries):
        raise InputError(
            f"Give a --query, or put up to {tables.MOST_QUERIES} rows without a class in the table."
        )
    lab = KnnLab(scene)
    if lab.fitted is None:
        raise InputError(lab.refusal)
    note(missing_rows(lab))
    if options.working and options.format == "text":
        return to_text(exports.working(lab)).encode()
    return exports.EXPORTS[options.format].write(lab)


def _with_queries(scene: KnnScene, queries: list[str], columns: Sequence[str] | None) -> KnnScene:
    """A query follows the order of --columns, if that is given."""
    features, scene = scene.points.features, scene.but(queries=())
    names = [name for name in dict.fromkeys(columns or features) if name in features]
    for query in queries:
        at = dict(zip(names, edits.parse_values(scene, query, names), strict=True))
        scene = edits.put_query(scene, [at[name] for name in features], new=True)
    return scene.but(selected=1)
