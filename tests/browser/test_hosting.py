"""The app as it is hosted: behind Caddy, with a replica lost, and what it keeps to itself."""

import os
import shutil
import subprocess
import sys

import psutil
import pytest
import requests
from playwright.sync_api import expect

from benchmarks.classroom import tables
from benchmarks.classroom.cluster import Cluster
from benchmarks.harness import HOST, ROOT, Server, free_port
from tests.browser.actions import click, downloaded, has_points, says, settle, tab, upload

PETS = "Size,Barks,Pet\nsmall,no,cat\nsmall,yes,dog\nlarge,yes,dog\nlarge,no,cat\n"
SECRET = {"STREAMLIT_SERVER_COOKIE_SECRET": "only for these tests"}


@pytest.fixture(scope="module")
def caddy(tmp_path_factory):
    """The environment for a Caddy that leaves nothing in the home folder."""
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("caddy is not on PATH")
    return {"XDG_DATA_HOME": str(tmp_path_factory.mktemp("caddy"))}


@pytest.fixture(scope="module", params=["", "/ml/playground"], ids=["root", "sub-path"])
def cluster(request, caddy):
    with Cluster(request.param, caddy | SECRET) as running:
        yield running


def status(url, **headers):
    with requests.Session() as http:
        http.trust_env = False
        return http.get(url, headers=headers, timeout=30).status_code


def upload_and_download(page):
    upload(page, PETS)
    expect(page.get_by_test_id("tree")).to_contain_text("Barks")
    tab(page, "Edit table")
    assert downloaded(page, "Download CSV").decode("utf-8-sig").split() == PETS.split()


def replica_in_use(cluster):
    """Only a websocket keeps a connection open; a health check may be caught in passing."""
    while True:
        busy = [
            replica
            for replica in cluster.replicas().values()
            if any(line.status == psutil.CONN_ESTABLISHED for line in replica.net_connections())
        ]
        if len(busy) < 2:
            [replica] = busy
            return replica


def test_a_cold_deep_link_uploads_and_downloads(visit, cluster):
    page = visit("/id3", at=cluster)
    says(page, "tree", "Outlook")
    upload_and_download(page)


def test_a_visitor_stays_with_one_replica(visit, cluster):
    page = visit("/", at=cluster)
    has_points(page, 200)
    upload_url = f"{cluster.url}/_stcore/upload_file/"
    with page.expect_request(lambda request: request.url.startswith(upload_url)) as sent:
        upload(page, "x,y,class\n1,1,a\n2,2,b\n")
    has_points(page, 2)
    # The other replica knows no such session, and would refuse about half of these.
    token = {"X-Xsrftoken": sent.value.headers["x-xsrftoken"]}
    file = {"file": {"name": "a.csv", "mimeType": "text/csv", "buffer": b"a"}}
    answers = [page.request.put(sent.value.url, headers=token, multipart=file) for _ in range(20)]
    assert {answer.status for answer in answers} == {204}


def test_a_shared_link_opens_for_another_visitor(visit, cluster):
    teacher = visit("/", at=cluster)
    has_points(teacher, 200)
    upload(teacher, "x,y,class\n1,1,a\n2,2,b\n3,1,a\n")
    has_points(teacher, 3)
    teacher.get_by_role("button", name="Share or save").click()
    link = teacher.locator("code", has_text="scene=").inner_text()
    assert link.startswith(cluster.url)
    has_points(visit(link.removeprefix(cluster.url), at=cluster), 3)


def test_only_this_machine_is_served_and_caddy_has_no_other_port(cluster):
    replicas = cluster.replicas()
    listening = {
        tuple(line.laddr)
        for child in psutil.Process(cluster.process.pid).children()
        for line in child.net_connections()
        if line.status in (psutil.CONN_LISTEN, psutil.CONN_NONE)
    }
    assert listening == {(HOST, port) for port in (cluster.port, *replicas)}
    assert len(replicas) == 2
    assert all(SECRET.items() <= replica.environ().items() for replica in replicas.values())


def test_a_request_from_another_site_stops_at_caddy(cluster):
    health = f"{cluster.url}/_stcore/health"
    assert status(health, Origin=f"http://{HOST}:{cluster.port}") == 200
    assert status(health, Origin=f"http://{HOST}:{free_port()}") == 403


# Streamlit Community Cloud turns fast reruns on, whatever config.toml says.
@pytest.mark.parametrize(("ending", "fast_reruns"), [("kill", "false"), ("terminate", "true")])
def test_stopping_the_replica_in_use_loses_no_points(visit, caddy, ending, fast_reruns):
    with Cluster(environment=caddy | {"STREAMLIT_RUNNER_FAST_RERUNS": fast_reruns}) as cluster:
        page = visit("/", at=cluster)
        has_points(page, 200)
        for x in (1, 2, 3):
            click(page, x, 11)
        has_points(page, 203)

        settle(page)
        stopped = replica_in_use(cluster)
        with page.expect_websocket():
            stopped.suspend()  # so that the next two clicks are surely sent and never answered
            click(page, 4, 11)
            click(page, 5, 11)
            getattr(stopped, ending)()
            stopped.resume()
            click(page, 6, 11)
            click(page, 7, 11)
        has_points(page, 207)
        click(page, 8, 11)
        has_points(page, 208)

        upload(page, "x,y,class\n1,1,a\n2,2,b\n")
        has_points(page, 2)
        stopped.wait(30)
        page.wait_for_timeout(500)
        assert len(cluster.replicas()) == 2
        started = psutil.Process(cluster.process.pid).children()
        page.goto("about:blank")
    assert cluster.process.returncode == 0
    assert not any(process.is_running() for process in started)


@pytest.mark.parametrize(
    ("flags", "environment", "reason"),
    [
        (["--replicas", "0"], {}, "1 or more"),
        (["--sub-path", "a b"], {}, "only letters"),
        ([], {"PLAYGROUND_LIMITS": "rows=many"}, "PLAYGROUND_LIMITS cannot use"),
        ([], {"PATH": ""}, "Caddy is not installed"),
    ],
)
def test_the_command_says_why_it_cannot_start(caddy, flags, environment, reason):
    ended = subprocess.run(
        [sys.executable, "-m", "deploy", "--port", str(free_port()), *flags],
        cwd=ROOT,
        env=os.environ | caddy | environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert ended.returncode != 0
    assert reason in ended.stderr
    assert "Traceback" not in ended.stderr


# Python announces every file that it opens, even one that never has a name.
WATCHED = """
import os, sys
from streamlit.web.cli import main

log = open(os.environ["WRITTEN"], "w", buffering=1)

def note(event, details):
    if event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR):
        print(details[0], file=log)

sys.addaudithook(note)
main(["run", "app.py", *sys.argv[1:]])
"""


def files_written_by_a_large_upload(visit, site, log):
    command = [sys.executable, "-B", "-c", WATCHED]
    with Server(site / "app.py", command=command, environment={"WRITTEN": str(log)}) as server:
        page = visit("/id3", at=server)
        says(page, "tree", "Outlook")
        before = log.read_text()
        table = tables.categories(rows=150_000, columns=6)
        assert len(table) > 3_000_000
        upload(page, table)
        says(page, "tree", "column")
        page.goto("about:blank")
    return log.read_text().removeprefix(before).splitlines()


def copy_of_site(folder):
    shutil.copy(ROOT / "app.py", folder)
    for part in ("pages", ".streamlit"):
        shutil.copytree(ROOT / part, folder / part)
    return folder


def test_a_large_upload_is_not_written_to_disk(visit, tmp_path):
    assert files_written_by_a_large_upload(visit, ROOT, tmp_path / "log") == []


def test_with_starlettes_own_spool_size_it_would_be(visit, tmp_path, monkeypatch):
    app = copy_of_site(tmp_path) / "app.py"
    undo = "import playground.bridge.server, starlette.formparsers as forms\n"
    undo += "playground.bridge.server.prepare()\n"
    undo += "forms.MultiPartParser.spool_max_size = 2**20\n"
    app.write_text(undo + app.read_text())
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    assert files_written_by_a_large_upload(visit, tmp_path, tmp_path / "log") != []


def test_an_exception_shows_no_traceback(browser, tmp_path):
    broken = copy_of_site(tmp_path) / "pages" / "id3.py"
    broken.write_text(broken.read_text() + "raise ZeroDivisionError('a private detail')\n")
    with (
        Server(tmp_path / "app.py", environment={"PYTHONPATH": str(ROOT)}) as server,
        browser.new_page() as page,
    ):
        page.goto(f"{server.url}/id3")
        expect(page.get_by_test_id("stException")).to_be_visible()
        shown = page.content()
    for private in ("a private detail", "ZeroDivisionError", "id3.py", tmp_path.name):
        assert private not in shown
