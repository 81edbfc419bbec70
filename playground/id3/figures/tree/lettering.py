"""How much room text takes, and how to wrap and cut it, without a browser to ask."""

import re
import unicodedata

from playground.document.render import one_line

# Source Sans, in ems, rounded up.
_LETTERS_BY_WIDTH = {
    0.20: " ",
    0.25: "',.:;ij|·",
    0.30: "!Ifl",
    0.35: "()-/[\\]rt{}",
    0.45: '"*?sxz',
    0.50: "#$+0123456789<=>FJLY^_cekvy~≤−",
    0.55: "AESTVXZ`aghnou",
    0.60: "BCKPRbdpq",
    0.65: "&DGNU",
    0.70: "HOQ",
    0.75: "Mw",
    0.80: "W",
    0.85: "%@m",
    0.95: "…",
}
_WIDTHS = {letter: ems for ems, letters in _LETTERS_BY_WIDTH.items() for letter in letters}
_BOLD = 1.04
_WORD = re.compile(r"\n|[^\s_/-]*[_/-]+ *|[^\s_/-]+ *| +")
_LONGEST_READ = 200


def text_width(text: str, size: float, bold: bool = False) -> float:
    ems = sum(_WIDTHS.get(letter) or _guess_width(letter) for letter in text)
    return ems * size * (_BOLD if bold else 1)


def _guess_width(letter: str) -> float:
    """A generous width for a letter of another script, which may come from any font."""
    kind = unicodedata.category(letter)
    if kind in ("Mn", "Me", "Cf"):
        return 0
    if kind in ("Ll", "Lu"):
        return 0.7 if kind == "Ll" else 0.9
    if unicodedata.bidirectional(letter) in ("AL", "R"):
        return 0.8
    if kind == "Lo" and unicodedata.east_asian_width(letter) == "W":
        return 1
    return 1.3


def wrap(text: str, room: float, size: float, bold: bool = False, most: int = 3) -> list[str]:
    """At most `most` lines, each no wider than `room`.

    Longer text loses its middle, since long labels tend to differ at their ends.
    """
    lines = [""]
    for word in _words(text[:_LONGEST_READ]):
        if word == "\n":
            lines.append("")
            continue
        too_long = text_width(word.rstrip(), size, bold) > room
        for piece in word if too_long else [word]:
            if lines[-1] and text_width((lines[-1] + piece).rstrip(), size, bold) > room:
                lines.append("")
            lines[-1] += piece
    lines = [line.rstrip() for line in lines]
    if len(lines) <= most and len(text) <= _LONGEST_READ:
        return lines
    end = "".join(_words(text[-_LONGEST_READ:])).rpartition("\n")[2]
    while end and text_width("…" + end, size, bold) > room:
        end = end[1:]
    return [*lines[: most - 1], "…" + end]


def _words(text: str) -> list[str]:
    """Line breaks, and runs of letters with the spaces or hyphens after which a line may end."""
    lines = re.split(r"\r?\n", text)
    return _WORD.findall("\n".join(re.sub(r"\s", " ", one_line(line)) for line in lines))
