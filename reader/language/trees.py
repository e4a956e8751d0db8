"""Find the best tree over a sentence's words, by the method of Chu, Liu and Edmonds."""

import numpy as np
from numpy.typing import NDArray


def _loop(heads: list[int]) -> list[int]:
    """The nodes of some loop. Node 0 is above all, and in none."""
    settled = {0}
    for node in range(len(heads)):
        path: list[int] = []
        while node not in settled:
            settled.add(node)
            path.append(node)
            node = heads[node]
        if node in path:
            return path[path.index(node) :]
    return []


def _arborescence(scores: NDArray[np.float64]) -> list[int]:
    heads: list[int] = scores.argmax(1).tolist()
    if not (loop := _loop(heads)):
        return heads
    # The loop becomes one node, the last. A head for it replaces one of its own arcs.
    rest = [node for node in range(len(heads)) if node not in loop]
    gains = scores[np.ix_(loop, rest)] - scores[loop].max(1, keepdims=True)
    under = scores[np.ix_(rest, loop)]
    smaller = np.full((len(rest) + 1, len(rest) + 1), -np.inf)
    smaller[:-1, :-1], smaller[:-1, -1], smaller[-1, :-1] = scores[np.ix_(rest, rest)], under.max(1), gains.max(0)
    *outer, entry = _arborescence(smaller)
    for place, head in enumerate(outer):
        heads[rest[place]] = rest[head] if head < len(rest) else loop[under[place].argmax()]
    heads[loop[gains[:, entry].argmax()]] = rest[entry]
    return heads


def best_tree(scores: NDArray[np.floating]) -> list[int]:
    """Each word's head, given scores[word, head]. Just one word, the root, is its own head."""
    graph = np.full((len(scores) + 1, len(scores) + 1), -np.inf)
    graph[1:, 1:] = scores
    # A root costs more than any choice of heads could gain, so there is only one.
    graph[1:, 0] = graph.diagonal()[1:] - len(scores) * float(np.ptp(scores)) - 1
    np.fill_diagonal(graph, -np.inf)
    return [head - 1 if head else word for word, head in enumerate(_arborescence(graph)[1:])]
