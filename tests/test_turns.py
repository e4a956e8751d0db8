import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from reader.errors import Cancelled
from reader.turns import Turns, Urgency
from tests.host.processes import until

HARD = "Applicants are required to notify department {} prior to commencing employment."


def queue_up(pool, turns, log, name, urgency, work=frozenset(), cancelled=lambda: False):
    """Ask for a turn from another thread, and return once it is waiting."""
    asked = threading.Event()

    def ask():
        with turns.take(urgency, lambda: asked.set() or cancelled(), work):
            log.append(name)

    future = pool.submit(ask)
    assert asked.wait(30)
    return future


def test_a_click_takes_over_at_the_next_pause_and_the_rest_keep_their_order():
    turns, log = Turns(), []
    with ThreadPoolExecutor(4) as pool, turns.take(Urgency.BACKGROUND, lambda: False) as pause:
        queue_up(pool, turns, log, "other tab", Urgency.BACKGROUND)
        queue_up(pool, turns, log, "long text", Urgency.READING_ON)
        queue_up(pool, turns, log, "click 1", Urgency.CLICK)
        queue_up(pool, turns, log, "click 2", Urgency.CLICK)
        log.append("step")
        pause()
        log.append("resumed")
    assert log == ["step", "click 1", "click 2", "long text", "resumed", "other tab"]


def test_work_begun_on_selection_is_hurried_by_its_click():
    turns, log, work = Turns(), [], frozenset(["sentence"])
    with ThreadPoolExecutor(2) as pool, turns.take(Urgency.BACKGROUND, lambda: False, work) as pause:
        queue_up(pool, turns, log, "click", Urgency.CLICK, work)
        pause()
        log.append("selection")
    assert log == ["selection", "click"]


def test_a_caller_who_leaves_the_queue_holds_nobody_up():
    turns, log, left = Turns(), [], threading.Event()
    with ThreadPoolExecutor(2) as pool, turns.take(Urgency.CLICK, lambda: False):
        gone = queue_up(pool, turns, log, "gone", Urgency.CLICK, cancelled=left.is_set)
        queue_up(pool, turns, log, "next", Urgency.CLICK)
        left.set()
        with pytest.raises(Cancelled):
            gone.result()
    assert log == ["next"]


def test_a_click_overtakes_a_book_within_a_step(simplifier):
    checks = []
    book = [" ".join(HARD.format(number) for number in range(100, 112))]
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(
            list, simplifier.stream(book, cancelled=lambda: checks.append(1), background=True, cache=False)
        )
        until(lambda: len(checks) > 30)
        (clicked,) = simplifier.stream([HARD.format(7)], cache=False)
        assert not reading.done()
    assert clicked.sentences[0].status == "simplified"
    assert reading.result() == list(simplifier.stream(book, cache=False))


def test_twenty_callers_at_once_each_get_the_text_that_a_batch_gives(simplifier):
    texts = [HARD.format(number) for number in range(200, 220)]
    with ThreadPoolExecutor(len(texts)) as pool:
        apart = list(pool.map(lambda text: next(simplifier.stream([text], cache=False)), texts))
    assert apart == list(simplifier.stream(texts, cache=False))


def test_a_recent_sentence_does_not_reach_the_model_again(simplifier, monkeypatch):
    first = simplifier.simplify(HARD.format(300))
    monkeypatch.setattr(simplifier.proposer.network, "encode", None)
    assert simplifier.simplify(HARD.format(300)) == first
    with pytest.raises(TypeError):
        simplifier.simplify(HARD.format(300), "easiest")
