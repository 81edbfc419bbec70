import html
import re
from html.parser import HTMLParser

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from latex2mathml.converter import convert
from markdown_it import MarkdownIt

from playground.document.blocks import Formula, Grid, Heading, Listing, Paragraph, Remark
from playground.document.render import to_html, to_markdown, to_page, to_text

FRAGMENTS = [
    *"ab1 |$`\\*_[]()<>&#~!-+=.:\n是",
    *["<b>", "&amp;", "www.example.test", "![i](x.png)", "```", "1. ", "{{ 1 }}", "---"],
]
awkward = st.lists(st.sampled_from(FRAGMENTS), min_size=1).map("".join).map(str.strip).filter(bool)


class Reader(HTMLParser):
    """The tags of a page, and the text of each paragraph, heading and cell."""

    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts, self.inside = set(), [], False
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag in ("p", "h2", "th", "td"):
            self.texts.append("")
            self.inside = True
        elif tag == "br":
            self.texts[-1] += "\n"

    def handle_endtag(self, tag):
        self.inside &= tag not in ("p", "h2", "th", "td")

    def handle_data(self, data):
        if self.inside:
            self.texts[-1] += data


def everywhere(text):
    return [Heading(text), Paragraph(text), Remark(text), Grid([text, text], [[text, text]])]


def viewed(markdown):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)


@given(awkward)
def test_html_keeps_text_as_typed(text):
    page = Reader(to_html(everywhere(text)))
    assert page.texts == [text] * 7
    assert page.tags == {"div", "h2", "p", "table", "thead", "tbody", "tr", "th", "td"}


@given(awkward)
@example("- a")
@example("1) a")
@example("a\\|$`")
def test_markdown_keeps_text_as_typed(text):
    page = Reader(viewed(to_markdown(everywhere(text))))
    assert page.texts == [text] * 7
    assert not page.tags & {"a", "img", "b", "em", "strong", "s", "li", "hr", "pre"}


@pytest.mark.parametrize("text", ["$x$", "www.example.test", "http://a", "a@b.test", ":red[x]"])
def test_markdown_puts_what_viewers_would_bring_to_life_in_code_spans(text):
    assert to_markdown([Paragraph(f"is {text}")]) == f"is `{text}`\n"


def test_a_listing_cannot_close_its_own_fence():
    text = "a\n```\n<b>"
    assert html.escape(text) in viewed(to_markdown([Listing(text)]))


@pytest.mark.parametrize(
    "piece",
    [
        r"= -\frac{9}{14}\log_2\frac{9}{14}",
        r"\sqrt[3]{12.5^{3} + 987^2}",
        r"x^{10}_{2} \text{ 3 rows} \{1\}",
        r"1.5 \times 10^{-7}",
    ],
)
def test_formulas_are_what_the_converter_gives(piece):
    assert convert(piece) in to_html([Formula("f", [piece])])


def test_each_piece_can_wrap_and_the_name_is_text():
    markup = to_html([Formula("<i>", ["= 1", "+ 2", "= 3"])])
    assert markup.count("<math") == 3
    assert "&lt;i&gt;" in markup


def test_grid_aligns_numbers_marks_rows_and_draws_bars():
    grid = Grid(["Name", "Gain"], [["a", "0.250"], ["b", "1.000"]], marked=[1], bars=[0.25, 1])
    markup = to_html([grid])
    assert '<th scope="row">a</th><td class="number">0.250' in markup
    assert re.findall(r"width:(\d+)%", markup) == ["25", "100"]
    assert re.findall(r'class="marked".*?>(\w)<', markup) == ["b"]


@pytest.mark.parametrize(
    ("pieces", "plain"),
    [
        ([r"= -\frac{9}{14}\log_2\frac{9}{14}", "= 0.410"], "f = −9/14 log2 9/14 = 0.410"),
        ([r"= \sqrt{3^2 + 4^2}"], "f = √(3^2 + 4^2)"),
        ([r"= \frac{1 + 2}{3} \times 2"], "f = (1 + 2)/3 × 2"),
    ],
)
def test_formulas_in_plain_text(pieces, plain):
    assert to_text([Formula("f", pieces)]) == plain + "\n"


def test_plain_text_lines_up_and_holds_no_control_characters():
    grid = Grid(["Name", "n"], [["纹理", "5"], ["a\n\x1b", "12"]], marked=[0])
    assert to_text([grid]).splitlines() == ["  Name      n", "* 纹理      5", "  a\\n\\x1b  12"]


def test_page_stands_alone():
    page = to_page("<Title>", [Paragraph("Hello")], ["<svg></svg>"])
    assert "<h1>&lt;Title&gt;</h1>" in page
    assert "<figure><svg></svg></figure>" in page
    assert ".doc .formula" in page
    assert not re.search(r"src=|href=|url\(|@import", page)
