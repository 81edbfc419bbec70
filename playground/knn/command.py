"""The `knn` command."""

import argparse
from dataclasses import fields
from typing import Any

from mlcore import InputError
from mlcore.knn import METRICS, SCALES, TIE_RULES, WEIGHTINGS, Settings
from playground.document.render import to_text
from playground.knn import edits, tables
from playground.knn.lab import KnnLab
from playground.knn.scene import KnnScene
from playground.knn.words.answer import answer_document, missing_rows
from playground.knn.words.working import working_document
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
        "--query", action="append", required=True, help="such as 0.7,0.7; may repeat"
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


def run(options: argparse.Namespace) -> bytes:
    table = table_of(options)
    data = tables.with_codes_as_numbers(TableRecord.from_table(table), table.guesses)
    # The plane is limited for drawing. Here every row votes.
    scene = tables.with_table(KnnScene(), "", data, most=len(data))
    settings = {setting.name: getattr(options, setting.name) for setting in fields(Settings)}
    scene = scene.but(**settings, queries=())
    # A query follows the order of --columns, if that is given.
    names = [
        name
        for name in dict.fromkeys(options.columns or scene.used_names)
        if name in scene.used_names
    ]
    for query in options.query:
        at = dict(zip(names, edits.parse_coordinates(query, names, scene.data.schema), strict=True))
        scene = edits.put_query(scene, [at[name] for name in scene.used_names], new=True)
    lab = KnnLab(scene)
    if lab.fitted is None:
        raise InputError("No row has a number in every column. Choose fewer with --columns.")
    note(scene.about, missing_rows(lab))
    write = working_document if options.working else answer_document
    return to_text([block for answer in lab.answers for block in write(lab, answer)]).encode()
