import json

from playground.work.memory import Memory, Stopped
from tests.playground.panels.test_pages import opened, refusals, words


def test_a_plane_whose_shading_is_stopped_still_shows_its_points(monkeypatch):
    remember = Memory.get

    def stop():
        raise Stopped("Shading was stopped.")

    def get(memory, name, key, compute):
        return remember(memory, name, key, stop if name == "png" else compute)

    with monkeypatch.context() as patch:
        patch.setattr(Memory, "get", get)
        app = opened(sample="four-points")
    assert refusals(app.run()) == ["Shading was stopped."] and "Q1 is A" in words(app)
    views = [json.loads(view.proto.bytes) for view in app.get("bidi_component")]
    assert [view["body"]["points"] for view in views if view["kind"] == "plane"] == [4]
    next(button for button in app.button if button.label == "Try again").click()
    assert refusals(app.run()) == []
