"""A document with its pictures, as a notebook displays it."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from playground.document.blocks import Document
from playground.document.render import to_html, to_text


@dataclass(frozen=True, repr=False)
class Shown:
    """`pictures` are SVG, and are trusted. A terminal gets the document alone, as text."""

    document: Document
    pictures: Sequence[str] = ()

    def _repr_html_(self) -> str:
        style = files("playground.document").joinpath("templates/document.css").read_text("utf-8")
        pictures = "".join(f'<div style="overflow-x:auto">{svg}</div>' for svg in self.pictures)
        return f"<style>{style}</style>{pictures}{to_html(self.document)}"

    def __repr__(self) -> str:
        return to_text(self.document)
