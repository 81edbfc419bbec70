import pytest
from playwright.sync_api import expect

from tests.browser import actions as user

SMALLEST_TEXT = """() => {
  const walker = document.createTreeWalker(document.querySelector(".st-key-presenting"), NodeFilter.SHOW_TEXT);
  let smallest = [Infinity, ""];
  while (walker.nextNode()) {
    const { parentElement: parent, data } = walker.currentNode;
    if (!data.trim() || !parent.checkVisibility({ opacityProperty: true }) || parent.closest("math, sub, style, .glyph, [baseline-shift]")) continue;
    const box = parent.getBoundingClientRect();
    const zoom = parent.getComputedTextLength ? box.width / parent.getBBox().width : 1;
    const size = parseFloat(getComputedStyle(parent).fontSize) * zoom;
    if (box.width > 1 && size < smallest[0]) smallest = [size, data];
  }
  return smallest;
}"""  # noqa: E501


def test_present_hides_the_controls_keeps_the_chosen_ones_and_gives_all_back(visit):
    page = visit("/?sample=four-points&k=1")
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_role("link", name="Lessons")).to_be_hidden()
    expect(page.get_by_role("slider")).to_have_count(0)
    page.get_by_role("button", name="Controls").click()
    page.get_by_role("button", name="Neighbours, k").click()
    expect(page.get_by_role("slider")).to_have_count(1)
    assert "keep=k" in page.url
    page.reload()
    page.get_by_role("slider").press("ArrowRight")
    user.says(page, "answer", "2 votes")
    page.get_by_role("button", name="Leave").click()
    expect(page.get_by_role("link", name="Lessons")).to_be_visible()
    assert "present" not in page.url


def test_a_link_keeps_a_control_that_is_usually_folded_away(visit):
    page = visit("/?hide=controls&keep=scale")
    expect(page.get_by_text("Min-max")).to_be_visible()
    expect(page.get_by_role("slider")).to_have_count(0)


def test_a_problem_covers_no_part_of_the_page(visit):
    page = visit("/id3?sample=nope", phone=True)
    problem = page.locator(".st-key-problem")
    expect(problem).to_contain_text("no sample called nope")
    main = page.get_by_test_id("stMain").bounding_box()
    assert main["y"] + main["height"] <= problem.bounding_box()["y"] + 1


def test_a_clicker_reveals_a_hidden_answer(visit):
    page = visit("/?sample=four-points&hide=answers&present=true")
    user.says(page, "question", "Which class is Q1")
    page.keyboard.press("PageDown")
    user.says(page, "answer", "Q1 is A")


@pytest.mark.parametrize("path", ["/?present=true", "/compare?present=true"])
def test_on_a_projector_all_text_is_large_and_a_clicker_steps(visit, path):
    page = visit(path)
    page.set_viewport_size({"width": 1920, "height": 1080})
    status = page.locator(".stepper .status")
    expect(page.locator(".js-plotly-plot svg").first).to_be_attached()
    whole = status.inner_text()
    page.keyboard.press("Home")
    expect(status).not_to_have_text(whole)
    seen = [status.inner_text()]
    for key in ("PageDown", " ", "ArrowRight"):
        page.keyboard.press(key)
        expect(status).not_to_have_text(seen[-1])
        seen.append(status.inner_text())
    for key in ("PageUp", "ArrowLeft"):
        page.keyboard.press(key)
        seen.pop()
        expect(status).to_have_text(seen[-1])
    size, text = page.evaluate(SMALLEST_TEXT)
    assert size >= 23.9, text
    main = page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollHeight <= main.clientHeight + 1")
