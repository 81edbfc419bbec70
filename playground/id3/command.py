"""The `tree` command. It takes the page's settings, under the same names."""

import argparse
from typing import Any

from mlcore import InputError
from mlcore.id3 import METHODS, PRUNINGS
from playground.id3.exports import EXPORTS, Subject
from playground.id3.lab import ID3Lab
from playground.id3.options import GROWTH, PARAMETERS
from playground.id3.scene import ID3Scene
from playground.id3.words.notation import NOTATIONS
from playground.tables.command import comma_list, note, table_of
from playground.work.host import host_limits

UNPRUNED = "none"


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=list(EXPORTS), default="text")
    parser.add_argument("--numeric", type=comma_list, help="the columns to split at thresholds")
    parser.add_argument("--notation", help=", ".join(NOTATIONS))
    parser.add_argument("--method", choices=list(METHODS), help="sets all of the following")
    for record in [*GROWTH, *PARAMETERS.values()]:
        how: dict[str, Any] = {"choices": record.choices}
        if record.choices is None and not record.limits:
            how = {"action": "store_true", "default": None}
        parser.add_argument(_flag(record.name), help=f"{record.title}. {record.help}", **how)
    parser.add_argument("--pruning", choices=[*PRUNINGS, UNPRUNED])
    parser.add_argument("--test-percent", help="the share of rows held out for reduced_error")
    parser.add_argument("--test-seed", help="chooses those rows")


def run(options: argparse.Namespace) -> bytes:
    given = {
        name: value
        for name, value in vars(options).items()
        if name in ID3Scene.setting_paths() and value is not None
    }
    lab = ID3Lab.of(table_of(options), host_limits(), **_with_pruning(given))
    if given.get("criterion", lab.settings.criterion) not in lab.criteria:
        raise InputError(
            f"For {lab.table.target}, --criterion is one of {', '.join(lab.criteria)}."
        )
    if given.get("pruning", UNPRUNED) not in [*lab.prunings, UNPRUNED]:
        raise InputError(f"For {lab.table.target}, --pruning is one of {', '.join(lab.prunings)}.")
    note(f"{lab.name}." if lab.use != "grown" else "")
    return EXPORTS[options.format].write(Subject.of(lab))


def _with_pruning(given: dict[str, Any]) -> dict[str, Any]:
    """A pruning method's parameter asks for that method, so that no flag is silently idle."""
    for name, method in PRUNINGS.items():
        if method.parameter in given and given.setdefault("pruning", name) != name:
            raise InputError(f"{_flag(method.parameter)} goes only with --pruning {name}.")
    if given.get("pruning") == UNPRUNED:
        return {name: value for name, value in given.items() if name != "pruning"} | {
            "use": "grown"
        }
    return given | ({"use": "pruned"} if "pruning" in given else {})


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
