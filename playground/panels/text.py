"""Words on the page. Users' text reaches Streamlit only through these, so it stays text."""

import html
import re

import streamlit as st

from playground.bridge.component import mount
from playground.document.blocks import Document
from playground.document.render import to_html


def show(name: str, document: Document) -> None:
    mount("text", name, to_html(document))


def title(text: str) -> None:
    st.html(f'<div class="caption"><h1>{html.escape(text)}</h1></div>')


def plain(*sentences: str) -> None:
    _paragraphs("plain", sentences)


def quiet(*sentences: str) -> None:
    _paragraphs("quiet", sentences)


def notice(*sentences: str) -> None:
    _paragraphs("notice", sentences)


def refusal(reason: str) -> None:
    _paragraphs("notice refusal", (reason,))


def alert(text: str) -> None:
    st.html(f'<p class="plain" role="alert">{html.escape(text)}</p>')


def label(text: str) -> str:
    """For a widget's label, which is Markdown: only a code span is wholly literal."""
    if re.fullmatch(r"[^\W\d_]([^\W_]|[ ,()])*", text):
        return text  # a screen reader would read the backticks out
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {' '.join(text.split())} {fence}"


def _paragraphs(style: str, sentences: tuple[str, ...]) -> None:
    if body := "".join(f'<p class="{style}">{html.escape(s)}</p>' for s in sentences if s):
        st.html(body)
