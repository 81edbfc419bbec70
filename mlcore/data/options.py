"""What the user may say about how to read a file."""

from dataclasses import dataclass, replace
from typing import Any

from mlcore.data.notes import Note
from mlcore.errors import InputError

SPACES = " "
SEPARATORS = {
    ",": "Commas",
    ";": "Semicolons",
    "\t": "Tabs",
    "|": "Pipes",
    SPACES: "Spaces",
    "，": "Full-width commas",
}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
    "utf-32-le": "UTF-32, little-endian",
    "utf-32-be": "UTF-32, big-endian",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "koi8-r": "Russian (KOI8-R)",
    "mac-roman": "Western European (Mac)",
    "gb18030": "Simplified Chinese (GBK)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jis_2004": "Japanese (EUC-JP)",
    "cp949": "Korean (EUC-KR)",
}
SHAPES = {
    "rows": "A row for each example",
    "sideways": "Sideways: a column for each example",
    "counts": "A column of counts for each class",
}
# These change the cells. The other options only say what the cells stand for.
FILE_OPTIONS = (
    "encoding",
    "separator",
    "sheet",
    "skip_rows",
    "header",
    "decimal",
    "shape",
    "width",
)


@dataclass(frozen=True)
class ReadOptions:
    """How to read a table. None means "guess"."""

    encoding: str | None = None
    separator: str | None = None  # " " stands for runs of spaces
    sheet: str | None = None
    header: bool | None = None
    skip_rows: int | None = None  # title rows above the table; blank rows do not count
    target: str | None = None
    columns: tuple[str, ...] | None = None  # the attributes in use
    numeric: tuple[str, ...] | None = None  # the columns in use that hold numbers
    merge_spellings: bool = True
    repeat_counts: bool = True
    decimal: str | None = None
    shape: str | None = None  # one of SHAPES
    width: int | None = None  # how many columns, if each cell is on a line of its own

    def __post_init__(self) -> None:
        for field in ("columns", "numeric"):  # JSON brings them back as lists, which do not hash
            if (names := getattr(self, field)) is not None:
                object.__setattr__(self, field, tuple(names))
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise InputError("The separator must be one character, and not a quote or line break.")
        if self.decimal not in (None, ".", ","):
            raise InputError("The decimal mark must be a point or a comma.")
        if self.skip_rows is not None and self.skip_rows < 0:
            raise InputError("The number of title rows must be 0 or more.")
        if self.shape not in (None, *SHAPES):
            raise InputError(f"The shape must be one of {', '.join(SHAPES)}.")
        if self.width is not None and self.width < 2:
            raise InputError("The number of columns must be 2 or more.")


class Log:
    """The options as settled so far in one reading, and the notes on them."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.notes: list[Note] = []
        self.sheets: tuple[str, ...] = ()

    def settle(self, **choices: Any) -> None:
        self.options = replace(self.options, **choices)

    def note(self, text: str, topic: str | None = None, offer: object = None) -> None:
        self.notes.append(Note(text, topic, offer))
