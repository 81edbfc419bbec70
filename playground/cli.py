"""The command: start the app, or print an answer or a tree from the same code as the pages."""

import argparse
import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path

from mlcore import InputError
from playground.document.render import one_line
from playground.id3 import command as id3_command
from playground.knn import command as knn_command
from playground.tables import command as table_command
lazy from playground.bridge import server  # slow to import, and only one command needs it

HERE = Path(__file__).parent


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        return _serve(arguments)
    options = _parser().parse_args(_joined(arguments))
    try:
        if options.output and options.output.resolve() == Path(options.file).resolve():
            raise InputError("--output names the table itself. Choose another file.")
        output = options.run(options)
        if options.output:
            return _save(output, options.output)
    except InputError as error:
        print(f"error: {one_line(error)}", file=sys.stderr)
        return 1
    with contextlib.suppress(BrokenPipeError):
        sys.stdout.buffer.write(output)
        sys.stdout.buffer.flush()
    return 0


def _save(output: bytes, path: Path) -> int:
    try:
        path.write_bytes(output)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
    return 0


def _serve(flags: list[str]) -> int:
    # A wheel carries the site inside the package; a checkout has it beside.
    site = HERE / "site" if (HERE / "site").is_dir() else HERE.parent
    return server.serve(site / "app.py", flags)


def _joined(arguments: list[str]) -> list[str]:
    """argparse would take the `-1,2` of `--query -1,2` for a flag."""
    words = iter(arguments)
    return [f"--query={next(words, '')}" if word == "--query" else word for word in words]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="knn-id3-playground",
        description="With no command, start the app. Flags such as --server.port go to Streamlit.",
    )
    commands = parser.add_subparsers(required=True, metavar="command")
    for name, lab, help in (
        ("knn", knn_command, "classify a point by its neighbours"),
        ("tree", id3_command, "grow a decision tree"),
    ):
        command = commands.add_parser(name, help=help)
        table_command.add_flags(command)
        lab.add_flags(command)
        command.add_argument("-o", "--output", type=Path, help="write to this file, in UTF-8")
        command.set_defaults(run=lab.run)
    return parser
