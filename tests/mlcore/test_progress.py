import doctest
from threading import Thread

import pytest

from mlcore import progress


def test_the_example():
    assert doctest.testmod(progress) == (0, 1)


def test_a_listener_stops_the_work_by_raising_and_is_then_gone():
    def stop(share):
        if share >= 0.5:
            raise TimeoutError

    done = []
    with pytest.raises(TimeoutError), progress.listening(stop):
        done.extend(progress.track("abcd"))
    assert done == ["a", "b"]
    assert list(progress.track("abcd")) == list("abcd")


def test_another_thread_is_not_heard():
    heard = []
    with progress.listening(heard.append):
        other = Thread(target=progress.report, args=[0.1])
        other.start()
        other.join()
        progress.report(0.2)
    assert heard == [0.2]
