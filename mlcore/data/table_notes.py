"""The notes that follow from a table's cells and schema, however they came about."""

from collections.abc import Iterator

from mlcore.data.notes import Note, quoted
from mlcore.data.numerals import AMBIGUOUS, BRACKETED, cell_text
from mlcore.data.texts import as_bytes, matching
from mlcore.data.values import Values
from mlcore.kinds import is_measurement, mostly_differ
from mlcore.words import count, listed
lazy from mlcore.data.table import Table


def on(table: Table) -> Iterator[Note]:
    if waiting := len(table.unlabelled_row_numbers):
        lack = "a target, to predict" if table.predicts_numbers else "a class, to classify"
        yield Note(f"Set aside {count(waiting, 'row')} without {lack}.")
    for name in table.schema.having("count"):
        text = f"{name} repeats each row, which makes {count(len(table.y), 'row')}."
        yield Note(text, "repeat_counts")
    yield from _on_strays(table)
    yield from _on_numbers(table)
    yield from _on_target(table)
    if table.respelt:
        was, now = next(iter(table.respelt.values()))
        yield Note(
            f"Spellings of the same value are merged in {listed(table.respelt)}: "
            f"{quoted(was)} is read as {quoted(now)}.",
            "merge_spellings",
        )


def _on_strays(table: Table) -> Iterator[Note]:
    """One line for the counts and one for the rest, however many cells there are."""
    for counts in True, False:
        found = {
            n: r for n, r in table.strays.items() if (table.schema[n].role == "count") == counts
        }
        if not found:
            continue
        name, rows = next(iter(found.items()))
        cell = f"{quoted(table.values[name].texts.cell(rows[0] - 1))} in row {rows[0]:,} of {name}"
        fault = "a count, so the row counts once" if counts else "a number, so it is missing"
        more = sum(map(len, found.values())) - 1
        others = f" The same goes for {count(more, 'more cell')}, in {listed(found)}." * bool(more)
        yield Note(f"{cell} is not {fault}.{others}", None if counts else "numeric")


def _on_numbers(table: Table) -> Iterator[Note]:
    names = [*table.number_names, *([] if table.y_numbers is None else [table.target])]
    columns = {name: table.values[name] for name in names}
    if gaps := {n: v.texts.values.filter(v.is_gap) for n, v in columns.items() if v.is_gap.any()}:
        words = dict.fromkeys(quoted(w.as_py()) for found in gaps.values() for w in found.unique())
        yield Note(f"Among the numbers of {listed(gaps)}, {listed(words)} means missing.")
    thousands = "," if table.schema.decimal == "." else "."
    doubtful = AMBIGUOUS.replace("[.,]", f"[{thousands}]")
    for mark, pattern, topic in (
        (thousands, f"^[^0-9.,]*{doubtful}[^0-9.,]*$", "decimal"),
        ("(", BRACKETED, "numeric"),
    ):
        found = {name: _example(values, mark, pattern) for name, values in columns.items()}
        if examples := {name: example for name, example in found.items() if example}:
            yield Note(f"In {listed(examples)}, {next(iter(examples.values()))}.", topic)


def _example(values: Values, mark: str, pattern: str) -> str | None:
    texts = values.texts.values
    if ord(mark) not in as_bytes(texts)[0]:
        return None
    found = matching(texts, pattern) & values.is_number
    if not found.any():
        return None
    first = int(found.argmax())
    return f"{quoted(texts[first].as_py())} is read as {cell_text(values.numbers[first])}"


def _on_target(table: Table) -> Iterator[Note]:
    name, rows, classes = table.target, len(table.y), len(table.y.cat.categories)
    measured = table.y_numbers is not None and is_measurement(table.y_numbers.to_numpy())
    if table.predicts_numbers:
        why = "looks like a measurement, so it is" if measured else "is"
        yield Note(f"{name} {why} predicted as a number (regression).", "numeric", "category")
    elif measured:
        yield Note(
            f"{name} looks like a measurement, but each of its {classes:,} values is a class.",
            "numeric",
            "number",
        )
    elif table.y_numbers is not None and classes > max(3, rows / 2):
        yield Note(f"{name} holds numbers, and each is taken as a class.", "numeric", "number")
    elif mostly_differ(classes, rows):
        yield Note(
            f"The class column {name} has {classes:,} different values in {rows:,} rows. "
            "A class should have few values.",
            "target",
        )
