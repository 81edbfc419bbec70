"""The buttons that step through something, as `static/stepper.js` takes them."""

from typing import Any

Stepper = dict[str, Any]


def stepper(to: str, field: str, place: int, last: int, status: str = "") -> Stepper:
    """Moves a whole-number field of a part of the scene from 0 to `last`."""
    step = {"to": to, "type": "step", "field": field, "last": last}
    return {
        "first": set_event(to, **{field: 0}),
        "back": step | {"by": -1},
        "next": step | {"by": 1},
        "last": set_event(to, **{field: last}),
        "done": place >= last,
        "status": status,
    }


def set_event(to: str, **settings: Any) -> dict[str, Any]:
    return {"to": to, "type": "set", "settings": settings}
