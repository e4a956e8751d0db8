"""Take paragraphs several at a time, which is quicker, without holding back the first or waiting on a slow pipe."""

import threading
from collections.abc import Iterator
from queue import Queue
from typing import TypeVar

Item = TypeVar("Item")
MOST_ITEMS = 64


def batches(items: Iterator[Item]) -> Iterator[list[Item]]:
    """For a file. If a later page is damaged, what was read before it comes first."""
    held: list[Item] = []
    size = 1
    try:
        for item in items:
            held.append(item)
            if len(held) == size:
                yield held
                held, size = [], min(4 * size, MOST_ITEMS)
    except Exception:
        if held:
            yield held
        raise
    if held:
        yield held


def arrivals(items: Iterator[Item]) -> Iterator[list[Item]]:
    """For a pipe: whatever has arrived since the last batch."""
    queue: Queue[tuple[Item] | Exception | None] = Queue(MOST_ITEMS)

    def listen() -> None:
        try:
            for item in items:
                queue.put((item,))
            queue.put(None)
        except Exception as error:
            queue.put(error)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        arrived = [queue.get(), *(queue.get() for _ in range(queue.qsize()))]
        if batch := [entry[0] for entry in arrived if isinstance(entry, tuple)]:
            yield batch
        if isinstance(arrived[-1], Exception):
            raise arrived[-1]
        if arrived[-1] is None:
            return
