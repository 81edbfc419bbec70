import html
import inspect
import re

import pytest

from mlcore.knn import textbook
from playground.document.code import code_html


def plain(markup):
    return html.unescape(re.sub("<[^>]+>", "", markup))


def test_the_source_is_shown_whole_with_the_asked_line_lit():
    shown = code_html([textbook.nearest], ["# sort"])
    assert plain(shown) == inspect.getsource(textbook.nearest).replace("\n", "")
    [lit] = re.findall("<mark>(.*?)</mark>", shown)
    assert "sorted(" in plain(lit)


def test_a_line_that_the_textbook_has_lost_is_noticed():
    with pytest.raises(LookupError, match="shuffle"):
        code_html([textbook.nearest], ["shuffle"])
