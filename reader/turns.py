"""Callers take turns with the processor. A more urgent one takes over at the holder's next pause."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum

from reader.errors import Cancelled

POLL_SECONDS = 0.05


class Urgency(IntEnum):
    CLICK = 0
    READING_ON = 1  # The later paragraphs of a request.
    BACKGROUND = 2


@dataclass(eq=False)
class _Turn:
    urgency: Urgency
    work: frozenset[Hashable]


class Turns:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._queue: list[_Turn] = []  # In order of arrival.
        self._holder: _Turn | None = None

    def _next(self) -> _Turn:
        return min(self._queue, key=lambda turn: turn.urgency)

    def _hold(self, turn: _Turn, cancelled: Callable[[], bool]) -> None:
        with self._changed:
            while not cancelled():
                if self._holder in (None, turn) and self._next() is turn:
                    self._holder = turn
                    return
                self._let_go(turn)
                self._changed.wait(POLL_SECONDS)
        raise Cancelled

    def _let_go(self, turn: _Turn) -> None:
        if self._holder is turn:
            self._holder = None
            self._changed.notify_all()

    @contextmanager
    def take(
        self, urgency: Urgency, cancelled: Callable[[], bool], work: frozenset[Hashable] = frozenset()
    ) -> Iterator[Callable[[], None]]:
        """Wait for a turn, and give the function to pause with. It raises Cancelled once `cancelled()` is true.

        Someone who has begun on nothing but our `work` is hurried rather than overtaken, so their start is not lost.
        """
        turn = _Turn(urgency, work)
        with self._changed:
            for other in self._queue:
                if other.work and other.work <= work:
                    other.urgency = min(other.urgency, urgency)
            self._queue.append(turn)
        try:
            self._hold(turn, cancelled)
            yield lambda: self._hold(turn, cancelled)
        finally:
            with self._changed:
                self._queue.remove(turn)
                self._let_go(turn)
                # It may have left from the head of the queue, without ever holding the turn.
                self._changed.notify_all()
