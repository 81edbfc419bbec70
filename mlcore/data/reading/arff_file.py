"""Weka's ARFF files."""

import io
import re
from collections.abc import Iterator
from itertools import chain

from mlcore.data.notes import quoted
from mlcore.data.options import Log
from mlcore.data.reading.records import count_lines
from mlcore.data.reading.rows import Rows, gather
from mlcore.errors import InputError
from mlcore.kinds import MISSING
from mlcore.limits import Limits, check_size

# The library knows no dates, and would rewrite numbers. As strings, both stay as typed.
_NUMBER_TYPE = re.compile(r"(?i)\s(numeric|real|integer)\s*(\[[^]]*\])?$")
_DATE_TYPE = re.compile(r"""(?i)\sdate(\s+("[^"]*"|'[^']*'|[-/:yMdHs]+))?$""")
_LONGEST_LINE = 2**20


def is_arff(data: bytes) -> bool:
    return bool(re.match(rb"(?i)(?:\s++|%[^\r\n]*+)*+@relation\s", data))


def read_arff(data: bytes, log: Log, limits: Limits) -> Rows:
    import arff

    count_lines(data, limits)
    lines = _Lines(data, limits)
    try:
        content = arff.load(lines, return_type=arff.DENSE_GEN)
        names = [name for name, _ in content["attributes"]]
        rows = (
            (lines.number, [MISSING if value is None else str(value) for value in row])
            for row in content["data"]
        )
        grid = gather(chain([(lines.number, names)], rows), limits)
    except InputError:
        raise
    except Exception as error:  # the library lets many kinds through from a malformed line
        cause = {
            arff.BadNominalValue: "has a value that its @attribute line does not list",
            arff.BadDataFormat: "does not have one value for each @attribute",
            arff.BadAttributeName: "repeats an attribute's name",
        }.get(type(error), "is not valid ARFF")
        raise InputError(
            f"Line {lines.number:,} {cause}: {quoted(lines.last)}. Mend that line."
        ) from error
    log.settle(header=True, skip_rows=0)
    if log.options.numeric is None:
        declared = zip(names, lines.numeric, strict=False)
        log.settle(numeric=[name for name, numeric in declared if numeric])
    return grid


class _Lines:
    """Feeds the library, and remembers where it is and which attributes are numbers."""

    def __init__(self, data: bytes, limits: Limits) -> None:
        self.text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8")
        self.limits = limits
        self.number, self.last = 0, ""
        self.numeric: list[bool] = []

    def __iter__(self) -> Iterator[str]:
        for line in self.text:
            self.number += 1
            self.last = line = line.strip()
            if len(line) > _LONGEST_LINE:
                raise InputError(f"Line {self.number:,} is over the limit of 1 MB. Shorten it.")
            if line.startswith("@"):
                line = " ".join(line.split(maxsplit=1))
            if line[:10].lower() == "@attribute":
                line, is_number = _NUMBER_TYPE.subn(" string", line)
                line = _DATE_TYPE.sub(" string", line)
                self.numeric.append(bool(is_number))
                check_size(0, len(self.numeric), self.limits)
            if not line.startswith("%"):  # the library is slow to collect comments
                yield line
