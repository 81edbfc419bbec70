"""What goes into a link or a file, and that in words."""

from collections.abc import Mapping

from mlcore.words import count, listed
from playground.evaluation.scene import EvaluatedScene
from playground.tables.scene import TableScene
from playground.work.scene import Scene

MOST_NAMED = 12


def tables_in(scene: Scene) -> dict[str, TableScene]:
    return {part: value for part, value in scene if isinstance(value, TableScene)}


def shared(scene: Scene, row_names: bool = False) -> Scene:
    """The scene with nothing of the user's files but the table in use."""
    tables = tables_in(scene).items()
    return scene.but(**{part: _without_idle_files(lab).in_use(row_names) for part, lab in tables})


def _without_idle_files(lab: TableScene) -> TableScene:
    if not isinstance(lab, EvaluatedScene):
        return lab
    return lab.but(new_rows=None, test_file=lab.test_file if lab.held_out == "file" else None)


def contents(own: TableScene, given: TableScene) -> list[str]:
    """What is in the scene that is `given` out, and what of the user's `own` stays behind."""
    data, origin = given.data, own.data.origin
    columns = listed(data.schema.names, MOST_NAMED)
    test_file = getattr(given, "test_file", None)
    inside = [
        f"“{given.title}”, with {count(len(data), 'row')} of {columns}",
        *([f"the test rows of {test_file.name}"] if test_file else []),
        "this page's settings",
    ]
    left = [name for name in own.data.schema.names if name not in data.schema.names]
    behind = [
        *([f"the column{'s' * (len(left) > 1)} {listed(left, MOST_NAMED)}"] if left else []),
        *(["the workbook's other sheets"] if origin and len(origin.sheets) > 1 else []),
        *(["the file of test rows"] if getattr(own, "test_file", None) and not test_file else []),
        *(["the file of new rows"] if getattr(own, "new_rows", None) else []),
    ]
    return [f"Inside: {'; '.join(inside)}.", f"Left out: {'; '.join(behind)}." * bool(behind)]


def where(scene: Scene, pages: Mapping[str, str]) -> str:
    """Each table of the scene, with the page that shows it."""
    tables = tables_in(scene).items()
    said = [f"{lab.title}, on the {pages[scene.page or part]} page" for part, lab in tables]
    return ", and ".join(said) or f"the settings of the {pages['compare']} page"
