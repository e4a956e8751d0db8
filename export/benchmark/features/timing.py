"""How often a feature is timed, and how a browser's page is watched."""

from collections.abc import Callable, Iterator
from statistics import median
from typing import TYPE_CHECKING

from export.benchmark.measuring import milliseconds

if TYPE_CHECKING:
    from playwright.sync_api import Locator, Page

# What was done, its usual size, and the milliseconds that it took.
Timings = Iterator[tuple[str, str, float]]
RUNS = 3
ENOUGH_MS = 1500
PATIENCE_MS = 60_000
POLL_MS = 4
CARD_SHOWN = "document.querySelector('plainread-card')?.shadowRoot.querySelector('.syllables')"
SPEAKING = "CSS.highlights.has('plainread-sentence')"


def typical(work: Callable[[], object]) -> float:
    """The median of a few runs. Slow work, which varies less, is run fewer times."""
    times: list[float] = []
    while len(times) < RUNS and sum(times) < ENOUGH_MS:
        times.append(milliseconds(work))
    return median(times)


def promise_of(condition: str) -> str:
    """A page watches for itself, because Playwright looks only every 100 ms or more."""
    return f"""new Promise((done, fail) => {{
      const look = () => (({condition}) ? done() : setTimeout(look, {POLL_MS}));
      setTimeout(() => fail(new Error("It never happened.")), {PATIENCE_MS});
      look();
    }})"""


def until(page: "Page", condition: str, act: Callable[[], object]) -> float:
    """The milliseconds from an action until a JavaScript condition holds in the page."""
    return milliseconds(lambda: (act(), page.evaluate(promise_of(condition))))


def click_on(target: "Locator") -> Callable[[], None]:
    """Finds the target beforehand, so that only the click is timed."""
    target.hover()

    def click() -> None:
        target.page.mouse.down()
        target.page.mouse.up()

    return click
