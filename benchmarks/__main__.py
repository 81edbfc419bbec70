"""`python -m benchmarks [NAME ...]` runs the named benchmarks, or all, and prints one table."""

import sys
from importlib import import_module

NAMES = ("knn", "id3", "reader", "load", "clicks", "page", "commands", "careless", "classroom")

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark called {unknown.pop()}. Choose from {', '.join(NAMES)}.")

print("| Work | Peer | Target | Measured | Met |\n| --- | --- | --- | --- | --- |", flush=True)
for name in sys.argv[1:] or NAMES:
    for result in import_module(f"benchmarks.{name}").run():
        met = "" if not result.target else "yes" if result.met else "**no**"
        cells = (result.work, result.peer, result.target, result.measured, met)
        print(f"| {' | '.join(cells)} |", flush=True)
