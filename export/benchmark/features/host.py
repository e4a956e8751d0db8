"""HTTP, on a new connection each time, with the result cache off unless it is named."""

from contextlib import ExitStack
from functools import partial

from export.benchmark.features.samples import HARD_WORD, PAGE, SENTENCE, Samples
from export.benchmark.features.timing import Timings, typical
from export.benchmark.measuring import ask, milliseconds, own_host
from export.benchmark.texts import WARM_UP
from reader.host.address import Address


def _whole(address: Address, path: str, text: str, cache: bool = False, **body: object) -> None:
    list(ask(address, path, cache, text=text, **body))


def _first(address: Address, path: str, text: str) -> float:
    """A reply that is given up may keep the host busy for a moment, so each run is followed by a whole request."""
    time = milliseconds(lambda: next(ask(address, path, text=text)))
    _whole(address, path, WARM_UP)
    return time


def run(samples: Samples) -> Timings:
    with ExitStack() as stack:
        started: list[Address] = []

        def start() -> None:
            started.append(stack.enter_context(own_host()))
            _whole(started[0], "/v1/simplify", samples.sentences)

        yield "Start a host, and simplify", SENTENCE, milliseconds(start)
        address = started[0]
        simplify = partial(_whole, address, "/v1/simplify")
        yield "Simplify", SENTENCE, typical(partial(simplify, samples.sentences))
        yield "Simplify, to the first paragraph", PAGE, _first(address, "/v1/simplify", samples.page)
        # This fills the cache, and finds nothing in it.
        yield "Simplify", PAGE, milliseconds(partial(simplify, samples.page, True))
        yield "Simplify again, from the cache", PAGE, typical(partial(simplify, samples.page, True))
        for name, warm_up, text in samples.others():
            first_use = milliseconds(partial(simplify, warm_up))
            if samples.is_usual:
                yield f"The first use of {name}", SENTENCE, first_use
            yield f"Simplify {name}", SENTENCE, milliseconds(partial(simplify, text))
        at = samples.tappable.rindex(HARD_WORD)
        yield "Word card", PAGE, typical(partial(_whole, address, "/v1/word", samples.tappable, at=at))
        yield "First sound, with the voice to load", PAGE, _first(address, "/v1/speak", samples.page)
        yield "First sound", PAGE, _first(address, "/v1/speak", samples.page)
