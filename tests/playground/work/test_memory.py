import pytest

from mlcore import InputError
from playground.work.memory import Memory, Stopped


@pytest.mark.parametrize(("refusal", "tries"), [(InputError, 2), (Stopped, 3)])
def test_a_refusal_is_remembered_until_its_key_changes_or_a_stop_is_forgotten(refusal, tries):
    memory, tried = Memory(), []

    def refuse():
        tried.append(True)
        raise refusal("Too much.")

    def ask(key):
        with pytest.raises(refusal, match="Too much"):
            memory.within("lab").get("tree", key, refuse)

    for key in (1, 1, 2, 2):
        ask(key)
    assert memory.within("lab").peek("tree", 2) is None
    memory.forget_stopped()
    ask(2)
    assert len(tried) == tries
