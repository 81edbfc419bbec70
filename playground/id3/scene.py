"""Everything on the ID3 page."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    FiniteFloat,
    NonNegativeInt,
    model_serializer,
    model_validator,
)

from mlcore.checks import one_of
from mlcore.id3 import METHODS, PRUNINGS, Choice, Settings
from playground.evaluation.scene import MOST_PERCENT, EvaluatedScene
from playground.id3.options import GROWTH
from playground.id3.words.notation import notation_name
from playground.tables.record import TableRecord
from playground.tables.scene import TableScene
from playground.work.record import Record, Seed

Panel = Literal["tree", "table", "classify", "rules", "windowing", "test", "prune", "export"]


def _default(pruning: str) -> Any:
    return PRUNINGS[pruning].default


# What names a node, a round or a step means nothing in another tree.
PLACES: dict[str, Any] = {
    "step": None,
    "selected": 0,
    "top": 0,
    "toggled": frozenset[int](),
    "window_round": 0,
    "prune_step": 0,
}


class Forced(Record):
    """The user's choice at the end of a path: an attribute, or None for a leaf."""

    path: tuple[tuple[str, str], ...]
    attribute: str | None
    # A threshold or a group of values, if not the best.
    cut: FiniteFloat | tuple[str, ...] | None = Field(
        default=None, exclude_if=lambda cut: cut is None
    )

    @property
    def choice(self) -> Choice:
        if self.attribute is None or self.cut is None:
            return self.attribute
        return self.attribute, self.cut

    @property
    def columns(self) -> set[str]:
        return {name for name, _ in self.path} | set(filter(None, [self.attribute]))

    def renamed(self, names: Mapping[str, str]) -> Self:
        return self.but(
            path=[(names.get(name, name), branch) for name, branch in self.path],
            attribute=self.attribute and names.get(self.attribute, self.attribute),
        )


class ID3Scene(TableScene, EvaluatedScene):
    method: Annotated[str, AfterValidator(lambda name: one_of(name, "method", METHODS))] = "id3"
    settings: Settings = Settings()
    forced: tuple[Forced, ...] = Field(default=(), max_length=1000)
    use: Literal["grown", "pruned", "windowed"] = "grown"
    notation: Annotated[str, BeforeValidator(notation_name)] = "info"

    panel: Panel = "tree"
    working: bool = False
    code: bool = False
    # Nodes are named by their depth-first position.
    step: int | None = Field(default=None, ge=-1)  # at -1 the root is not yet decided
    selected: NonNegativeInt = 0
    top: NonNegativeInt = 0
    toggled: frozenset[NonNegativeInt] = frozenset()
    row: dict[str, str] = Field(default_factory=dict)

    window: int = Field(default=4, ge=1)
    window_add: int | None = Field(default=None, ge=1)
    window_seed: Seed = 0
    window_round: NonNegativeInt = 0

    least_percent: ClassVar[int] = 5  # the Test tab has nothing to show without test rows
    test_percent: int = Field(default=30, ge=least_percent, le=MOST_PERCENT)

    pruning: Annotated[str, AfterValidator(lambda name: one_of(name, "pruning", PRUNINGS))] = (
        "reduced_error"
    )
    strict: bool = _default("reduced_error")
    confidence: float = Field(default=_default("pessimistic"), gt=0, le=0.5)
    significance: float = Field(default=_default("chi_square"), gt=0, lt=1)
    alpha: FiniteFloat = Field(default=_default("cost_complexity"), ge=0)
    prune_step: NonNegativeInt = 0

    def with_table(self, title: str, data: TableRecord) -> Self:
        """Another table, under the same way of growing and writing."""
        choices = [record.name for record in GROWTH if record.choices]
        kept = {name: self.value_of(name) for name in ("method", *choices, "notation", "working")}
        return self.checked({"title": title, "data": data}).but(**kept)

    def with_data(self, data: TableRecord) -> Self:
        if data == self.data:
            return self
        data.table()  # an edit that passes a limit is refused, and not taken
        about = self.about if data.cells == self.data.cells else ""
        names = {old: new for new, old in data.former_names(self.data).items()}
        forced = [choice.renamed(names) for choice in self.forced]
        row = {names.get(name, name): value for name, value in self.row.items()}
        return self.but(**PLACES, data=data, about=about, forced=forced, row=row)

    def in_use(self, row_names: bool = False) -> Self:
        names = {column.name for column in self.data.schema.attributes}
        mine = self.but(
            new_rows=None,
            row={name: value for name, value in self.row.items() if name in names},
            forced=[choice for choice in self.forced if choice.columns <= names],
        )
        return super(ID3Scene, mine).in_use(row_names)

    def but(self, **changes: Any) -> Self:
        """Another method brings its own settings, which the other changes then override."""
        if "method" in changes and "settings" not in changes:
            changes = _preset(changes["method"]) | changes
        if alpha := changes.pop("ccp_alpha", None):
            changes = _pruned("cost_complexity", alpha) | changes
        return super().but(**changes)

    @model_validator(mode="before")
    @classmethod
    def _gather_settings(cls, fields: Any) -> Any:
        """In a file, the settings stand beside the other fields. The method gives the rest."""
        if not isinstance(fields, dict) or "settings" in fields:
            return fields
        preset = _preset(fields.get("method", "id3"))
        given = {record.name: fields[record.name] for record in GROWTH if record.name in fields}
        rest = {name: value for name, value in fields.items() if name not in given}
        return preset | rest | {"settings": vars(preset["settings"]) | given}

    @model_serializer(mode="wrap")
    def _spread_settings(self, dump: Any) -> dict[str, Any]:
        rest = {name: value for name, value in dump(self).items() if name != "settings"}
        return rest | {record.name: getattr(self.settings, record.name) for record in GROWTH}


def _preset(method: str) -> dict[str, Any]:
    """A scene grows its tree and then prunes it, so that both can be stepped through."""
    settings = METHODS[one_of(method, "method", METHODS)].settings
    fields = {"settings": replace(settings, confidence=None), "use": "grown"}
    return fields | (_pruned("pessimistic", settings.confidence) if settings.confidence else {})


def _pruned(pruning: str, parameter: float) -> dict[str, Any]:
    return {"use": "pruned", "pruning": pruning, PRUNINGS[pruning].parameter: parameter}
