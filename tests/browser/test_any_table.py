"""The KNN page with categories and with a numeric target, and the files that it gives."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser import actions as user


def test_a_query_of_categories_is_chosen_typed_and_clicked(visit):
    page = visit("/?sample=weather&k=1")
    user.says(page, "answer", "Q1 is No")
    user.choose(page, "Outlook", "Overcast")
    user.says(page, "answer", "Q1 is Yes")
    box = page.get_by_role("combobox", name="Wind")
    box.fill("Gale")
    box.press("Enter")
    user.says(page, "answer", "No training row has Wind = Gale")
    user.press(page, "Grid")
    expect(user.plane(page)).to_have_attribute("data-view", "-0.5 2.5 -0.5 2.5")
    user.click(page, 0.1, 0.1)
    user.tab(page, "Working")
    user.says(page, "answer", "Q1 at (Sunny, Hot, High, Gale)")
    user.has_points(page, 14)


def test_clicks_give_a_numeric_target_and_the_picture_can_be_saved(visit):
    page = visit("/?sample=wave&size=20&k=1&snap=true&query=5")
    user.press(page, "Clear")
    user.has_points(page, 0)
    user.click(page, 3, 7)
    user.press(page, "Query")
    user.click(page, 6, 4)
    user.says(page, "answer", "Q1 is 7.000")
    user.press(page, "Add")
    user.sample(page, "Hill")
    page.get_by_label("y of new points").fill("-4321")
    user.click(page, 5.6, 5)
    user.has_points(page, 201)
    user.type_in(page, "is at", "5.6, 5")
    user.says(page, "answer", "-4321")
    user.tab(page, "Export")
    assert "Mean" in user.downloaded(page, "Markdown").decode()
    picture = Image.open(io.BytesIO(user.downloaded(page, "PNG"))).convert("RGB")
    assert picture.getpixel((2, 2)) == (255, 255, 255)
    assert min(picture.getpixel((picture.width // 2, picture.height // 5))) < 200  # the surface
