"""What a user does, in the words of the page."""

from contextlib import contextmanager

from playwright.sync_api import expect

from playground.id3.panels import stage as id3_stage
from playground.knn.panels import stage as knn_stage

# Counts short timers, such as a slider's before it sends, and notes which run the tab had kept when
# it last asked for another. A test can hold messages back, either way.
WATCH_LINE = """
window.timers = new Set();
const [wait, cancel] = [setTimeout, clearTimeout];
window.setTimeout = (act, delay = 0, ...more) => {
  const timer = wait(() => { timers.delete(timer); act(...more); }, delay);
  if (delay <= 300) timers.add(timer);
  return timer;
};
window.clearTimeout = (timer) => { timers.delete(timer); cancel(timer); };
window.isSettled = () => !timers.size
  && document.documentElement.dataset.kept !== undefined
  && document.documentElement.dataset.kept !== window.keptWhenAsked
  && document.documentElement.dataset.line === "up"
  && document.querySelector('[data-test-script-state="notRunning"]') !== null;

const RERUN = 0x5a; // the first byte of that kind of message
window.WebSocket = class extends WebSocket {
  constructor(...settings) {
    super(...settings);
    this.addEventListener("message", (answer) => {
      if (window.heldAnswers?.push(answer)) answer.stopImmediatePropagation();
    });
  }
  send(message) {
    if (window.heldMessages?.push([this, message])) return;
    if (message[0] === RERUN) window.keptWhenAsked = document.documentElement.dataset.kept;
    super.send(message);
  }
};
"""


def settle(page):
    """Wait until all that was done has been answered, and kept by the tab."""
    page.wait_for_function("isSettled()")


def reconnects(page):
    """Streamlit tries ever more rarely, and a new server first imports the whole app."""
    expect(page.locator("html")).to_have_attribute("data-line", "up", timeout=120_000)


def go_to(page, title):
    page.get_by_role("link", name=title).click()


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
    page.evaluate("window.heldMessages = []")
    yield
    page.wait_for_function("!timers.size")
    page.evaluate("""async () => {
        const held = heldMessages;
        for (const [socket, message] of held) {
            window.heldMessages = null;
            socket.send(message);
            window.heldMessages = held;
            while (!isSettled()) await new Promise(requestAnimationFrame);
        }
        window.heldMessages = null;
    }""")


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
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes()


def says(page, test_id, text):
    # A view that has moved down the page stands twice until the run ends.
    view = page.get_by_test_id(test_id)
    expect(view).to_contain_text([text])
    expect(view).to_have_count(1)
    expect(view).to_contain_text([text])


def problem(page, text):
    expect(page.locator(".st-key-problem")).to_contain_text(text)


def grid_cell(page, row, column):
    return page.get_by_test_id("grid").locator(f'[data-row="{row}"][data-column="{column}"]')


def edit_cell(page, row, column, text, enter=True):
    grid_cell(page, row, column).click(force=True)  # the text box may lie over it
    page.keyboard.type(text + "\n" * enter)
