"""Long work: it shows its share done, and ends when it is no longer wanted or has had its time."""

import html
import time
from collections.abc import Iterator
from contextlib import contextmanager

from mlcore.progress import listening
from playground.bridge import run
from playground.work.memory import Stopped

PATIENCE = 1  # seconds before work is shown, or gives way to a newer click
LOOK_EVERY = 0.2
LEAST_TURN = 0.1  # of the processor's seconds, for each piece of work that follows a stopped one
ADVICE = "Try fewer rows or columns, or run the app on your own computer."
MARGIN = 0.9  # of the time limit: work reports only now and then


class Monitor:
    """One visitor's. The time limit is on the processor's time, for one answer to the page."""

    def __init__(self, seconds: int) -> None:
        self.seconds = seconds
        self._is_acting = False
        self._spent = 0.0
        self._depth = 0
        self._status: run.TransientHtml | None = None

    def start_afresh(self) -> None:
        self._spent = 0

    @contextmanager
    def over_action(self) -> Iterator[None]:
        """An action does not give way: unlike a panel, the next run would not do it again."""
        was, self._is_acting = self._is_acting, True
        try:
            with self.over("The work"):
                yield
        finally:
            self._is_acting = was

    @contextmanager
    def over(self, doing: str, advice: str = ADVICE) -> Iterator[None]:
        began = time.thread_time()
        if not self._depth:
            self._began, self._next_look = began, time.monotonic() + PATIENCE
            self._deadline = began + max(MARGIN * self.seconds - self._spent, LEAST_TURN)
        deadline = max(self._deadline, began + LEAST_TURN)
        self._depth += 1
        try:
            with listening(lambda share: self._look(doing, advice, share, deadline)):
                yield
        finally:
            self._depth -= 1
            if not self._depth:
                self._spent += time.thread_time() - began
                if status := self._status:
                    self._status = None
                    status.clear()

    def _look(self, doing: str, advice: str, share: float, deadline: float) -> None:
        if time.thread_time() > deadline:
            raise Stopped(
                f"{doing} takes more than the {self.seconds} s that this server gives one visitor. "
                + advice
            )
        if time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + LOOK_EVERY
        waiting = run.waiting()
        if waiting == "stop" or (waiting == "leaving" and self._is_acting):
            self._next_look = 0
            raise Stopped(f"{doing} was stopped.")
        if waiting != "nothing" and not self._is_acting:
            self._spent = self._began - time.thread_time()  # the next run has its whole time
            run.give_way()
        self._status = self._status or run.TransientHtml()
        self._status.show(f'<p data-share-done="{share:.3f}">{html.escape(doing)}</p>')
