"""Everything else that a user does in the page, against a click on the plane."""

import itertools
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from playwright.sync_api import Page

from benchmarks.harness import Server, chromium
from benchmarks.id3 import draw_words
from benchmarks.measure import Result
from benchmarks.settling import settle_ms, usual_ms
from tests.browser import actions as user

Open = Callable[[str], Page]
Times = Iterator[tuple[str, float]]

rng = np.random.default_rng()


def categories_csv(n_rows: int) -> bytes:
    frame, y = draw_words(rng, n_rows, 8, 0.1)
    return frame.assign(outcome=y).to_csv(index=False).encode()


def numbers_csv(n_rows: int) -> bytes:
    values = rng.normal(size=(n_rows, 10)).round(3)
    frame = pd.DataFrame(values).add_prefix("feature ")
    return frame.assign(outcome=values[:, :3].sum(1) > 0).to_csv(index=False).encode()


def _click(page: Page) -> Callable[[int], None]:
    def anywhere(_: int) -> None:
        side = user.plane(page).bounding_box()["width"]
        x, y = rng.uniform(0.1, 0.35, 2) * side
        user.plane(page).click(position={"x": x, "y": y})

    return anywhere


def _nudge(page: Page, slider: str) -> Callable[[int], None]:
    return lambda _: page.get_by_role("slider", name=slider).press("ArrowRight")


def _press(page: Page, button: str) -> Callable[[int], None]:
    return lambda _: user.press(page, button)


def _node_clicks(page: Page) -> float:
    nodes = page.locator(".tree button[data-action=select]")
    return usual_ms(page, lambda go: nodes.nth(1 + go % 2).click())


def _on_the_plane(open_page: Open, size: int) -> Times:
    link = f"?sample=moons&size={size}&seed={rng.integers(10**6)}"
    page = open_page(f"/{link}")
    yield "Click", usual_ms(page, _click(page))
    yield "The k slider", usual_ms(page, _nudge(page, "Neighbours"))
    stops = [(5, 5), *rng.uniform(3, 7, (5, 2))]
    yield "Dragging a query", usual_ms(page, lambda go: user.drag(page, *stops[go : go + 2]))
    yield "Zoom", usual_ms(page, _press(page, "Zoom in"), lambda: user.press(page, "Fit"))
    user.press(page, "Spray")
    yield "A brush stroke", usual_ms(page, lambda go: user.drag(page, (1 + go, 1), (2 + go, 2)))
    for work, more in [
        ("vote-share shading", "shading=share"),
        ("the working", "panel=working"),
        ("the curve of k", "panel=choose-k"),
        ("the steps and code", "panel=steps&step=2&code=true"),
        ("a test share", "panel=test&test_percent=30"),
        ("the kd-tree", "panel=kd-tree&kd_phase=search&kd_step=3"),
        ("the grid", "panel=points"),
        ("Gaussian weights", "weights=gaussian"),
        *((f"the {name} distance", f"metric={name}") for name in ("gower", "cosine", "hamming")),
    ]:
        page = open_page(f"/{link}&{more}")
        yield f"Click, with {work}", usual_ms(page, _click(page))
    yield "Upload, 10 features", usual_ms(page, lambda _: user.upload(page, numbers_csv(size)))
    yield "Click, in a slice of 10 features", usual_ms(page, _click(page))
    for work, sample in [("a regression curve", "wave"), ("a regression surface", "hill")]:
        page = open_page(f"/{link.replace('moons', sample)}")
        yield f"Click, on {work}", usual_ms(page, _click(page))
    settle_ms(page, lambda: user.upload(page, categories_csv(size)))
    names = itertools.cycle(["Hamming", "Gower"])
    another = usual_ms(page, lambda _: user.choose(page, "Distance", next(names)))
    yield "Another distance, on categories", another
    page = open_page(f"/compare{link}")
    yield "Compare: click", usual_ms(page, _click(page))
    yield "Compare: rotate", usual_ms(page, _nudge(page, "Rotate"))


def _on_the_tree(open_page: Open, size: int) -> Times:
    page = open_page("/id3")
    yield "ID3: upload", usual_ms(page, lambda _: user.upload(page, categories_csv(size)))
    yield "ID3: a node", _node_clicks(page)
    yield "ID3: a step", usual_ms(page, _press(page, "Next"))

    settle_ms(page, lambda: user.tab(page, "Edit table"))
    yield "ID3: a cell", usual_ms(page, lambda go: user.edit_cell(page, go, 1, "edited"))

    def seeded(go: int) -> None:
        user.type_in(page, "Seed", str(next(seeds)))

    seeds = itertools.count(1)
    for panel, work in [("Windowing", "windowing"), ("Prune", "pruning"), ("Test", "a test split")]:
        settle_ms(page, lambda panel=panel: user.tab(page, panel))
        yield f"ID3: {work}", usual_ms(page, seeded)
    settle_ms(page, lambda: user.unfold(page, "Cross-validation"))
    yield "ID3: cross-validation", usual_ms(page, _nudge(page, "Folds"))

    settle_ms(page, lambda: user.tab(page, "Grow"))
    methods = itertools.cycle(["CART", "C4.5", "ID3"])
    yield "Another method", usual_ms(page, lambda _: user.choose(page, "Method", next(methods)))


def _big_tree(open_page: Open) -> Result:
    page = open_page("/id3")
    small = _node_clicks(page)
    settle_ms(page, lambda: user.upload(page, categories_csv(13_000)))
    big = _node_clicks(page)
    work = "A node click in a tree from 13,000 rows"
    return Result(
        work, "On the weather table", "at most 2x", f"{big / small:.1f}x", big <= 2 * small
    )


def _moves(open_page: Open) -> Result:
    page = open_page("/id3")

    def go_to(title: str) -> Callable[..., None]:
        return lambda *_: page.get_by_role("link", name=title).click()

    home = usual_ms(page, go_to("Nearest neighbours"), go_to("ID3 tree"))
    settle_ms(page, go_to("Nearest neighbours"))
    ratios = {
        title: usual_ms(page, go_to(title), go_to("Nearest neighbours")) / home
        for title in ("ID3 tree", "Compare", "Lessons", "Practice")
    }
    each = ", ".join(f"{title} {ratio:.1f}x" for title, ratio in ratios.items())
    peer = f"Moving to the KNN page ({home:.0f} ms)"
    return Result("Moving to a page", peer, "at most 2x", each, max(ratios.values()) <= 2)


def run() -> list[Result]:
    with Server() as server, chromium() as browser:

        def open_page(path: str) -> Page:
            for context in browser.contexts:
                context.close()
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(server.url + path)
            page.locator("[data-points], .tree[data-testid]").first.wait_for()
            page.wait_for_timeout(500)
            return page

        usual, large = (
            dict([*_on_the_plane(open_page, 200 * times), *_on_the_tree(open_page, 1000 * times)])
            for times in (1, 10)
        )
        others = [_big_tree(open_page), _moves(open_page)]
    click = usual.pop("Click")
    peer = f"A click ({click:.0f} ms)"
    return [
        *(
            Result(
                work,
                peer,
                "at most 3x",
                f"{ms / click:.1f}x; ten times the data, {large[work] / click:.1f}x",
                ms <= 3 * click,
            )
            for work, ms in usual.items()
        ),
        *others,
    ]
