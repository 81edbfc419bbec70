"""What a user does, in the words of the page."""

from contextlib import contextmanager

from playwright.sync_api import expect

from playground.id3.panels import stage as id3_stage
from playground.knn.panels import stage as knn_stage

# Notes when the server last spoke, or Infinity if it owes an answer. A test can hold answers back.
WATCH_LINE = """
window.heardAt = Infinity;
window.WebSocket = class extends WebSocket {
  constructor(...settings) {
    super(...settings);
    this.addEventListener("message", (answer) => {
      if (window.heldAnswers?.push(answer)) answer.stopImmediatePropagation();
      else heardAt = performance.now();
    });
  }
  send(message) {
    heardAt = Infinity;
    super.send(message);
  }
};
"""


def settle(page):
    """Wait until all that was done has been answered, drawn and kept by the tab."""
    page.wait_for_function("""() => performance.now() - heardAt > 300
        && document.querySelector('[data-test-script-state="notRunning"]')""")


def reload(page):
    settle(page)
    page.reload()


def open_link(page, url):
    settle(page)
    page.goto(url)


@contextmanager
def slow_line(page):
    """What is done inside is all sent before any of it is answered, and run one by one."""
    settle(page)
    page.evaluate("""() => {
        const send = WebSocket.prototype.send, held = [];
        WebSocket.prototype.send = function (message) { held.push([this, message]); };
        window.release = async () => {
            for (const [socket, message] of held) {
                send.call(socket, message);
                await new Promise((done) => setTimeout(done, 400));
            }
            WebSocket.prototype.send = send;
        };
    }""")
    yield
    page.wait_for_timeout(300)
    page.evaluate("release()")
    settle(page)


def plane(page, name="plane"):
    surface = page.get_by_test_id(name)
    surface.wait_for()
    return surface


def has_points(page, n):
    expect(page.get_by_test_id("plane")).to_have_attribute("data-points", str(n))


def pixel(page, x, y):
    """Where a place on the plane is on the screen."""
    surface = plane(page)
    x0, x1, y0, y1 = map(float, surface.get_attribute("data-view").split())
    box = surface.bounding_box()
    return (
        box["x"] + (x - x0) / (x1 - x0) * box["width"],
        box["y"] + (y1 - y) / (y1 - y0) * box["height"],
    )


def click(page, x, y):
    page.mouse.click(*pixel(page, x, y))


def drag(page, start, end, release=True):
    page.mouse.move(*pixel(page, *start))
    page.mouse.down()
    page.mouse.move(*pixel(page, *end), steps=8)
    if release:
        page.mouse.up()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tab(page, name):
    """Opens the tab's group first, if it has one."""
    for group, panels in (id3_stage if "/id3" in page.url else knn_stage).GROUPS.items():
        if name in panels.values():
            page.get_by_role("radiogroup", name="Panel").get_by_text(group, exact=True).click()
            if len(panels) > 1:
                page.get_by_role("radiogroup", name=group).get_by_text(name, exact=True).click()
            return
    page.get_by_role("radio", name=name, exact=True).click()


def unfold(page, name):
    page.locator("summary", has_text=name).click()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def type_in(page, label, text):
    field = page.locator(f"input[aria-label*='{label}']")
    field.fill(text)
    field.press("Enter")


def sample(page, title):
    page.get_by_role("button", name="Samples").click()
    press(page, title)


def upload(page, content, name="table.csv", key="table"):
    content = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator(f".st-key-{key.replace(' ', '-')} input[type=file]").set_input_files(file)


def downloaded(page, button):
    page.get_by_role("button", name=button).wait_for()
    settle(page)  # each rerun gives the file a new address
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes()


def says(page, test_id, text):
    expect(page.get_by_test_id(test_id)).to_contain_text(text)


def problem(page, text):
    expect(page.locator(".st-key-problem")).to_contain_text(text)


def grid_cell(page, row, column):
    return page.get_by_test_id("grid").locator(f'[data-row="{row}"][data-column="{column}"]')


def edit_cell(page, row, column, text, enter=True):
    grid_cell(page, row, column).click(force=True)  # the text box may lie over it
    page.keyboard.type(text + "\n" * enter)
