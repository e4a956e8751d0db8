"""Load the model in the background, so that the host can answer while a first run builds it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, TypeAlias

from reader.errors import Cancelled, PackError, PlainreadError
from reader.host.idle import empty_caches

if TYPE_CHECKING:
    from reader.simplifier import Simplifier

POLL_SECONDS = 0.1
Attempt: TypeAlias = "Future[Simplifier | str]"  # The model, or why there is none.


class Loader:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._attempt: Attempt | None = None
        self._current(retry=False)

    def _current(self, retry: bool) -> Attempt:
        with self._lock:
            if not self._attempt or (retry and self._attempt.done() and isinstance(self._attempt.result(), str)):
                self._progress = ("Starting", 0.0)
                self._attempt = Future()
                threading.Thread(target=self._load, args=(self._attempt,), daemon=True).start()
            return self._attempt

    def _load(self, attempt: Attempt) -> None:
        try:
            from reader.simplifier import Simplifier

            attempt.set_result(Simplifier(self._report))
        except PlainreadError as error:
            attempt.set_result(str(error))
        except Exception as error:
            attempt.set_result(f"The model did not load ({type(error).__name__}). Run: plainread doctor")

    def _report(self, stage: str, share: float) -> None:
        self._progress = (stage, share)

    def status(self) -> dict[str, object]:
        """Whoever asks is about to need the model, so this too loads one that was unloaded."""
        attempt, (stage, share) = self._current(retry=False), self._progress
        if not attempt.done():
            return {"state": "starting", "stage": stage, "share": round(share, 3)}
        return (
            {"state": "failed", "error": attempt.result()} if isinstance(attempt.result(), str) else {"state": "ready"}
        )

    def wait(self, cancelled: Callable[[], bool]) -> "Simplifier":
        """After a failure it tries again: the network may be back, or the disk cleared."""
        attempt = self._current(retry=True)
        while not wait([attempt], POLL_SECONDS).done:
            if cancelled():
                raise Cancelled
        if isinstance(result := attempt.result(), str):
            raise PackError(result)
        return result

    @property
    def is_loading(self) -> bool:
        return bool(self._attempt and not self._attempt.done())

    def unload(self) -> None:
        with self._lock:
            self._attempt = None
            empty_caches()
