"""Small tables for the methods beyond ID3."""

# Quinlan's golf table with numbers; in GAPS, row 12 lacks its outlook, as in his C4.5 book.
GOLF = """outlook,temperature,humidity,windy,play
sunny,85,85,FALSE,no
sunny,80,90,TRUE,no
overcast,83,86,FALSE,yes
rainy,70,96,FALSE,yes
rainy,68,80,FALSE,yes
rainy,65,70,TRUE,no
overcast,64,65,TRUE,yes
sunny,72,95,FALSE,no
sunny,69,70,FALSE,yes
rainy,75,80,FALSE,yes
sunny,75,70,TRUE,yes
overcast,72,90,TRUE,yes
overcast,81,75,FALSE,yes
rainy,71,91,TRUE,no
"""
GAPS = GOLF.replace("overcast,72", "?,72")
# Li Hang, Statistical Learning Methods, table 8.2.
STEPS = "x,target\n" + "".join(
    f"{x},{y}\n"
    for x, y in enumerate([5.56, 5.7, 5.91, 6.4, 6.8, 7.05, 8.9, 8.7, 9, 9.05], start=1)
)
RENTS = "area,size,target\n" + "".join(
    f"{['north', 'south', 'east', '?'][n * n % 7 % 4]},{'?' if n == 5 else n * 7 % 11 + 0.5},"
    f"{n * 37 % 23 - 8.25}\n"
    for n in range(24)
)
# Every method, every single choice and every pruning, each on a table that calls for it.
VARIANTS = {
    "error": (GOLF, {"criterion": "error"}),
    "ratio": (GAPS, {"criterion": "gain_ratio", "missing": "fractional"}),
    "c45": (GAPS, {"method": "c45"}),
    "cart": (GAPS, {"method": "cart"}),
    "least-rows": (GOLF, {"min_samples_leaf": 3, "min_samples_split": 7}),
    "chi-square": (GAPS, {"use": "pruned", "pruning": "chi_square", "significance": 0.01}),
    "alpha": (GOLF, {"method": "cart", "use": "pruned", "pruning": "cost_complexity", "alpha": 1}),
    "held-out": (GAPS, {"missing": "fractional", "use": "pruned"}),
    "windowed": (GOLF, {"method": "cart", "use": "windowed"}),
    "regression": (STEPS, {"method": "cart", "use": "pruned", "pruning": "cost_complexity"}),
    "shared-regression": (RENTS, {"splits": "binary", "missing": "fractional", "max_depth": 3}),
    "held-out-regression": (RENTS, {"use": "pruned"}),
}
