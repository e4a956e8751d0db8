import random
from dataclasses import replace

import pytest

from export.corpus.rows import load_split
from reader.errors import Cancelled
from reader.model import decoding
from reader.model.decoding import decode
from reader.model.guessing import Habits
from reader.model.searches import Beam, Greedy, sampled
from reader.rewrite.proposer import Request
from reader.rewrite.sentence import analyse


@pytest.fixture(scope="module")
def network(simplifier):
    return simplifier.proposer.network


@pytest.fixture(scope="module")
def jobs(simplifier):
    rows = random.Random(0).sample(load_split("dev"), 7) + [max(load_split("dev"), key=lambda row: len(row.source))]
    level = simplifier.levels["easiest"]
    return [simplifier.proposer.job(Request(analyse(simplifier.language, row.source), level)) for row in rows]


def best(network, search, pause=lambda: None):
    return decode(network, [search], pause)[0][0]


def steps(network, jobs):
    counted = []
    for job in jobs:
        best(network, Greedy(job), lambda: counted.append(1))
    return len(counted)


@pytest.fixture(scope="module")
def alone(network, jobs):
    return [best(network, Greedy(replace(job, drafts=()))) for job in jobs]


@pytest.mark.parametrize(("seed", "seats"), [(0, 10), (1, 2), (2, 3)])
def test_batching_guessing_and_taking_a_used_seat_change_no_token(network, jobs, alone, seed, seats, monkeypatch):
    monkeypatch.setattr(decoding, "MOST_SEATS", seats)
    chosen = random.Random(seed).sample(range(len(jobs)), 2 + 3 * seed)
    for number, (output,) in zip(chosen, decode(network, [Greedy(jobs[n]) for n in chosen]), strict=True):
        assert output.tokens == alone[number].tokens
        assert output.log_probabilities == pytest.approx(alone[number].log_probabilities, abs=1e-4)


def test_wrong_guesses_change_no_token(network, jobs, alone):
    assert best(network, Greedy(replace(jobs[0], drafts=jobs[1].drafts))).tokens == alone[0].tokens


def test_right_guesses_save_steps(network, jobs, alone):
    assert steps(network, [replace(jobs[-1], drafts=[alone[-1].tokens], habits=Habits())]) < len(alone[-1].tokens) / 4


def test_knowing_the_models_habits_saves_steps(network, jobs):
    assert steps(network, jobs) < 0.9 * steps(network, [replace(job, habits=Habits()) for job in jobs])


def test_a_cache_kept_in_the_runtimes_own_memory_gives_the_same_tokens(network, jobs, alone, monkeypatch):
    """This is the GPU's path, with the CPU as the device. The cache grows, and seats are taken again."""
    monkeypatch.setattr(network, "device", "cpu")
    monkeypatch.setattr(decoding, "MOST_SEATS", 2)
    outputs = decode(network, [Greedy(job) for job in jobs[-3:]])
    assert [output.tokens for (output,) in outputs] == [output.tokens for output in alone[-3:]]


def test_beams_are_distinct_best_first_and_the_same_in_a_batch(network, jobs):
    (outputs,) = decode(network, [Beam(jobs[0])])
    means = [sum(output.log_probabilities) / len(output.tokens) for output in outputs]
    assert len({tuple(output.tokens) for output in outputs}) == 4
    assert means == sorted(means, reverse=True)
    together = decode(network, [Beam(job) for job in jobs[:3]])[0]
    assert [output.tokens for output in together] == [output.tokens for output in outputs]


def test_samples_vary_with_their_number_and_with_nothing_else(network, jobs):
    together = [output.tokens for (output,) in decode(network, [sampled(jobs[-1], number) for number in range(4)])]
    assert len(set(map(tuple, together))) > 1
    assert best(network, sampled(replace(jobs[-1], drafts=()), 2)).tokens == together[2]


@pytest.mark.parametrize("search", [Greedy, Beam])
def test_an_output_that_hits_its_limit_is_not_finished(network, jobs, search):
    assert not best(network, search(replace(jobs[0], limit=3))).finished


def test_pause_stops_the_work(network, jobs):
    def pause():
        raise Cancelled

    with pytest.raises(Cancelled):
        best(network, Greedy(jobs[0]), pause)
