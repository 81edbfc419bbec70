import numpy as np
import pytest
from sklearn.datasets import load_iris

from mlcore.data.samples import TABLES
from mlcore.id3 import C45Classifier, CARTRegressor, ID3Classifier, prune
from tests.mlcore.id3.tables import letters


def fitted(name, **settings):
    table = TABLES[name].read()
    return ID3Classifier(**settings).fit(table.X, table.y)


def near(figures):
    return pytest.approx(figures, abs=1e-6)


def decisions(tree):
    return [node.attribute for node in tree.nodes() if not node.is_leaf]


def test_weather_working():
    root = fitted("weather").root_
    assert root.info == near(0.940286)
    assert list(root.gains.values()) == near([0.246750, 0.029223, 0.151836, 0.048127])
    outlook = root.candidates["Outlook"]
    assert [value for _, _, value in outlook.conditions] == ["Sunny", "Overcast", "Rain"]
    assert outlook.counts.tolist() == root.split.counts.tolist() == [[3, 2], [0, 4], [2, 3]]
    assert outlook.sizes.tolist() == [5, 4, 5]
    assert outlook.infos == near([0.970951, 0, 0.970951])
    assert (outlook.info, outlook.split_info) == near((0.693536, 1.577406))
    assert outlook.ginis == near([0.48, 0, 0.48])
    assert (root.gini, outlook.gini, outlook.gini_decrease) == near((0.459184, 0.342857, 0.116327))
    sunny = root.children[0]
    assert (sunny.rows + 1).tolist() == [1, 2, 8, 9, 11]
    assert sunny.gains == near({"Temperature": 0.570951, "Humidity": 0.970951, "Wind": 0.019973})


def test_weather_rules():
    tree = fitted("weather")
    assert (tree.n_nodes_, tree.n_leaves_, tree.n_decisions_, tree.depth_) == (8, 5, 3, 2)
    assert [(rule.conditions, rule.label, rule.n_rows) for rule in tree.rules()] == [
        ([("Outlook", "=", "Sunny"), ("Humidity", "=", "High")], "No", 3),
        ([("Outlook", "=", "Sunny"), ("Humidity", "=", "Normal")], "Yes", 2),
        ([("Outlook", "=", "Overcast")], "Yes", 4),
        ([("Outlook", "=", "Rain"), ("Wind", "=", "Weak")], "Yes", 3),
        ([("Outlook", "=", "Rain"), ("Wind", "=", "Strong")], "No", 2),
    ]


def test_gain_ratio_does_not_mend_the_day_column():
    root = fitted("weather-day", criterion="gain_ratio").root_
    assert (root.attribute, root.gains["Day"]) == ("Day", near(0.940286))
    assert round(root.scores["Day"], 3) == 0.247
    assert round(root.candidates["Outlook"].gain_ratio, 3) == 0.156


def test_restaurant_tie_and_empty_branch():
    tree = fitted("restaurant")
    assert decisions(tree) == ["Patrons", "Hungry", "Type", "Fri/Sat"]
    nodes = {node.path[-1]: node for node in tree.nodes() if node.path}
    full, french = nodes["Patrons", "Full"], nodes["Type", "French"]
    assert [full.gains[name] for name in full.tied] == near([0.251629] * 5)
    assert tree.root_.tied == ()
    assert (french.stop, french.n_rows, french.label) == ("no_rows", 0, "Yes")
    assert french.parent.majority_tied and not french.majority_tied and not full.majority_tied


def test_loan_and_watermelon():
    loan, watermelon = fitted("loan").root_, fitted("watermelon").root_
    assert list(loan.gains.values()) == near([0.083007, 0.323650, 0.419973, 0.362990])
    assert (loan.info, watermelon.info) == near((0.970951, 0.997503))


def test_mitchells_temperatures():
    tree = fitted("temperatures")
    curve = tree.root_.threshold_curve("Temperature")
    assert curve.thresholds.tolist() == [44, 54, 66, 76, 85]
    assert curve.gains[1] == near(0.459148)
    assert [node.threshold for node in tree.nodes()] == [54, None, 85, None, None]


def test_zhous_pruning_step_by_step():
    sample = TABLES["watermelon-pruning"]
    table = sample.read()
    held = np.isin(range(17), sample.held_out)
    tree = ID3Classifier().fit(table.X, table.y, rows=~held)
    strict, loose = (prune(tree, table.X[held], table.y[held], flag) for flag in (True, False))
    assert [(tree.node(s.node).attribute, s.pruned, s.right_overall) for s in strict.steps] == [
        ("纹理", True, 4),
        ("色泽", False, 4),
        ("色泽", True, 5),
        ("根蒂", False, 5),
        ("脐部", False, 5),
    ]
    assert (loose.right_before, loose.right_after) == (3, 5)
    assert decisions(strict.tree) == ["脐部", "根蒂", "色泽"]
    assert loose.tree.n_nodes_ < strict.tree.n_nodes_


def test_tan_steinbach_and_kumars_error_rates():
    counts = [(5, 40), (0, 15), (10, 5), (45, 0), (10, 5), (25, 0), (5, 20), (0, 15)]
    rows = [
        f"{i:03b}{c} " * n for i, pair in enumerate(counts) for c, n in zip("12", pair, strict=True)
    ]
    root = ID3Classifier("error").fit(*letters("".join(rows))).root_
    assert [split.after for split in root.candidates.values()] == near([0.5, 0.4, 0.3])


def test_han_and_kambers_two_way_splits():
    root = fitted("buys-computer", criterion="gini", splits="binary").root_
    left = [split.gini for split in root.candidates.values()]
    assert left == pytest.approx([0.357, 0.443, 0.367, 0.429], abs=5e-4)


def test_zhous_watermelons_with_missing_values():
    root = fitted("watermelon-missing", missing="fractional").root_
    gains = [0.252, 0.171, 0.145, 0.424, 0.289, 0.006]
    assert list(root.gains.values()) == pytest.approx(gains, abs=5e-4)
    assert [child.weights[child.rows == 7][0] for child in root.children] == near(
        [7 / 15, 5 / 15, 3 / 15]
    )


def test_li_hangs_regression_tree():
    table = TABLES["regression"].read()
    tree = CARTRegressor(max_depth=2).fit(table.X, table.y)
    assert [rule.label for rule in tree.rules()] == near([4.72, 5.57, 7.475, 8.643333])
    assert tree.root_.split.means == near([5.06, 8.176])


def test_j48s_iris_tree():
    iris = load_iris(as_frame=True)
    frame = iris.data.set_axis(["sl", "sw", "pl", "pw"], axis=1)
    assert str(C45Classifier().fit(frame, iris.target)).splitlines() == [
        "pw <= 0.6: 0 (50)",
        "pw > 0.6",
        "|   pw <= 1.7",
        "|   |   pl <= 4.9: 1 (48)",
        "|   |   pl > 4.9",
        "|   |   |   pw <= 1.5: 2 (3)",
        "|   |   |   pw > 1.5: 1 (3)",
        "|   pw > 1.7: 2 (46)",
    ]
