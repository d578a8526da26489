"""Assertions about a random function, which the code before them calls as `draw(seed)`.

A student's machine has time for many more draws than grading takes, so short tests can see what
the judge's sharper ones saw. Each fails a right answer with probability under 1e-9.
"""

import functools
import math
import textwrap
from collections.abc import Iterator

import numpy as np

from autograder.checking.expected import chance
from autograder.checking.expected.base import Expectation
from autograder.checking.expected.chance import CELLS, RandomPoints, RandomRows
from autograder.checking.text import Text
from autograder.grading.pasteable.literals import array, listed, literal, rounded

SEEDS = 1000
POINTS = 4000
SURPRISE = 30  # e to the minus this, times the number of comparisons, bounds the risk
OFF_THE_SEGMENTS = Text("Some points lie on no allowed segment.", "有些点不在允许的线段上。")


@functools.singledispatch
def properties(expected: Expectation) -> Iterator[str]:
    raise TypeError(f"no example can be written for {type(expected).__name__}")


@properties.register
def _rows(expected: RandomRows) -> Iterator[str]:
    kept, extra = np.flatnonzero(expected.kept), expected.extra
    size, pool = len(kept) + extra, len(expected.kept) - len(kept)
    seeds = max(SEEDS, 5 * expected.draws)
    yield from _drawn(seeds, (size,))
    yield f"kept = {listed(kept.tolist())}"
    yield f"counts = (got[:, :, None] == np.arange({len(expected.kept)})).sum(axis=1)"
    yield _assert("counts.sum() == got.size", chance.NOT_ROWS)
    yield _assert("counts[:, kept].all()", chance.ROW_MISSING)
    yield _assert("counts.max() == 1", chance.ROW_REPEATED)
    if pool == extra:
        return
    yield "chosen = np.delete(counts, kept, axis=1)"
    variety = min(math.comb(pool, extra), seeds) // 2
    yield _assert(f"len(np.unique(chosen, axis=0)) > {variety}", chance.NOT_VARIED)
    share, adjacent = extra / pool, (extra - 1) / pool
    yield "shares = chosen.mean(axis=0)"
    yield _assert(_near("shares", f"{share:.4g}", share, seeds), chance.ROWS_UNEVEN)
    yield "adjacent = (chosen[:, 1:] * chosen[:, :-1]).sum() / chosen.sum()"
    pattern = _near("adjacent", f"{adjacent:.4g}", adjacent, seeds * extra)
    yield _assert(pattern, chance.ROWS_IN_A_PATTERN)


@properties.register
def _points(expected: RandomPoints) -> Iterator[str]:
    joined, width = expected.joined, expected.rows.shape[1]
    starts, ends = np.nonzero(joined & ~np.tril(joined.T))
    seeds = max(min(POINTS // expected.count, SEEDS), 3 * expected.draws)
    total = seeds * expected.count
    yield from _drawn(seeds, (expected.count, width))
    yield f"rows = {literal(expected.rows)}"
    yield f"starts = {listed(starts.tolist())}"
    yield f"ends = {listed(ends.tolist())}"
    yield "steps = rows[ends] - rows[starts]"
    yield f"offsets = got.reshape(-1, 1, {width}) - rows[starts]"
    yield "along = (offsets * steps).sum(axis=2) / ((steps**2).sum(axis=1) + 1e-300)"
    yield "gaps = np.linalg.norm(offsets - along.clip(0, 1)[..., None] * steps, axis=2)"
    slack = 1e-6 * abs(expected.rows).max() * math.sqrt(width)
    yield _assert(f"gaps.min(axis=1).max() <= {slack:.4g}", OFF_THE_SEGMENTS)
    if expected.overlapping:
        return
    yield "segment = gaps.argmin(axis=1)"
    yield "position = along[np.arange(len(along)), segment]"
    yield f"copies = np.mean(abs(position - 0.5) > {0.5 - chance.AT_AN_END})"
    yield _assert(f"copies < {2 * _margin(2 * chance.AT_AN_END, total):.2g}", chance.SOME_COPIES)
    yield _assert(f"len(np.unique(got, axis=0)) > {seeds // 2}", chance.NOT_VARIED)
    variety = int(0.7 * CELLS * -math.expm1(-total / CELLS))
    yield _assert(f"len(np.unique(position.round(9))) > {variety}", chance.POSITIONS_REPEATED)
    # The Dvoretzky-Kiefer-Wolfowitz bound: all together, from the middle out, and each segment.
    yield "groups = [position[segment == s] for s in set(segment)]"
    yield "for t in [position, abs(2 * position - 1), *groups]:"
    yield "    uneven = abs(np.sort(t) - (np.arange(len(t)) + 0.5) / len(t)).max() * len(t) ** 0.5"
    even = _assert(f"uneven < {math.sqrt(SURPRISE / 2):.2g}", chance.POSITIONS_UNEVEN)
    yield textwrap.indent(even, "    ")
    if expected.balanced:
        chances = joined / joined.sum(axis=1, keepdims=True) / len(joined)
        shares = (chances + chances.T)[starts, ends]
        yield f"fair = {array(rounded(shares, 4))}"
        yield "shares = np.bincount(segment, minlength=len(fair)) / len(segment)"
        yield _assert(_near("shares", "fair", shares.max(), total), chance.SEGMENTS_UNEVEN)


def _drawn(seeds: int, shape: tuple[int, ...]) -> Iterator[str]:
    yield f"got = [draw(seed) for seed in range({seeds})]"
    yield "shapes = {result.shape for result in got}"
    yield f"assert shapes == {{{tuple(n for n in shape if n != 1)}}}, shapes"
    yield "assert np.isfinite(got).all(), got[0]"
    yield _assert("all(np.allclose(draw(s), draw(s)) for s in range(10))", chance.NOT_REPEATABLE)
    yield "got = np.reshape(got, (len(got), -1))"


def _near(observed: str, wanted: str, share: float, trials: int) -> str:
    return f"abs({observed} - {wanted}).max() < {_margin(share, trials):.3g}"


def _margin(share: float, trials: int) -> float:
    """How far a share seen in `trials` may be from the true one, by Bernstein's inequality."""
    variance = min(share, 0.25)
    return math.sqrt(2 * variance * SURPRISE / trials) + 2 * SURPRISE / (3 * trials)


def _assert(condition: str, flaw: Text) -> str:
    return f"assert {condition}, \\\n    {f'{flaw.en} {flaw.zh}'!r}"
