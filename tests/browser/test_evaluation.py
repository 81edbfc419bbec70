"""The kd-tree, and testing on the KNN page."""

from playwright.sync_api import expect

from tests.browser import actions as user


def test_the_kd_tree_is_built_and_then_searched(visit):
    page = visit("/?sample=kd-tree")
    user.says(page, "kd-step", "Cut at x = 7")
    user.press(page, "Last")
    user.says(page, "kd-step", "The tree is complete")
    expect(page.get_by_test_id("kd-tree")).to_contain_text("(8, 1)")
    user.press(page, "Next")
    user.says(page, "kd-step", "Go down the lower side")
    user.press(page, "Last")
    user.says(page, "kd-step", "4 of 6 distances measured")
    user.drag(page, (3, 4.5), (8.8, 5.8))
    user.says(page, "kd-step", "The nearest is Point 3")
    user.reload(page)
    user.says(page, "kd-step", "The nearest is Point 3")


def test_chosen_rows_a_second_file_and_a_file_to_classify(visit):
    page = visit("/?sample=four-points&panel=test&k=1")
    user.choose(page, "Test rows", "Chosen rows")
    user.type_in(page, "Row numbers", "2, 4")
    user.says(page, "test", "Test accuracy 100.0%: 2 of 2")
    user.has_points(page, 2)
    user.choose(page, "Test rows", "A second file")
    user.upload(page, "x,y,class\n1,0.9,A\n0.1,0,A\n0,0.3,B\n", key="knn test file")
    user.says(page, "test", "2 of 3")
    user.has_points(page, 4)
    user.unfold(page, "The working")
    user.says(page, "test-working", "A: TP 1, FP 0, FN 1")
    user.tab(page, "Choose k")
    user.says(page, "best-k", "66.7% on the test rows")
    user.tab(page, "Classify")
    user.upload(page, "y,x\n0.8,0.9\n0,0.2\n", key="knn rows to classify")
    user.says(page, "answers", "2 rows answered")
    user.reload(page)
    user.says(page, "answers", "2 rows answered")
    assert "0,0.2,B" in str(user.downloaded(page, "Download the answers"))
