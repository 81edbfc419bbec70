import json
import re
import urllib.error
import urllib.request

import pyarrow as pa
import pytest

from benchmarks.harness import Server
from playground.bridge import quick_load


@pytest.fixture(scope="module")
def fetch():
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with Server(sub_path="/ml") as server:

        def get(address, accepted="identity"):
            headers = {"Accept-Encoding": accepted}
            request = urllib.request.Request(f"{server.url}/{address}", headers=headers)
            with direct.open(request) as answer:
                return answer.headers, answer.read()

        yield get


def early_scripts(fetch):
    page = fetch("id3")[1].decode()
    modules = json.loads(re.search(r"href of (\[.*\])", page)[1])
    return [re.search(r'id="plotly" async src="(.*?)"', page)[1], *modules]


def test_the_page_asks_early_for_scripts_that_are_there_before_any_visit(fetch):
    addresses = early_scripts(fetch)
    for name in (*quick_load.ELEMENTS, "main", "plane", "moment"):
        assert any(f"/{name}." in address for address in addresses), name
    for address in addresses:
        headers, _ = fetch(address)
        assert headers["Content-Type"].startswith("text/javascript")
        assert "immutable" in headers["Cache-Control"]


@pytest.mark.parametrize(("accepted", "codec"), [("gzip, deflate", "gzip"), ("gzip, br", "brotli")])
def test_a_compressed_script_is_the_same_script(fetch, accepted, codec):
    plotly = early_scripts(fetch)[0]
    (_, plain), (_, packed) = fetch(plotly), fetch(plotly, accepted)
    assert len(packed) < len(plain) / 3
    assert pa.Codec(codec).decompress(packed, len(plain), asbytes=True) == plain
    assert b"this, (function () {" in plain[:1000], "plotly.js is wrapped in another way now"


def test_no_python_source_is_served(fetch):
    main = next(address for address in early_scripts(fetch) if address.endswith("/main.js"))
    with pytest.raises(urllib.error.HTTPError, match="404"):
        fetch(main.replace("static/main.js", "server.py"))
