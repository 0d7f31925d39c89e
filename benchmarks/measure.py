"""Timing, memory and reporting for the benchmarks. Targets are ratios to a peer in the same run."""

import gc
import multiprocessing
import sys
import time
import tracemalloc
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def timed(work: Callable[[], T], repeat: int = 3) -> tuple[float, T]:
    """The best of `repeat` timings of `work`, in seconds, and its result."""
    best = float("inf")
    for _ in range(repeat):
        gc.collect()
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
    return best, result


def in_turns(*works: Callable[[], T], rounds: int) -> list[tuple[float, T]]:
    """`timed` for each of `works`, taking turns so that a busy moment does not hit one alone."""
    laps = [[timed(work, 1) for work in works] for _ in range(rounds)]
    return [min(runs, key=lambda run: run[0]) for runs in zip(*laps)]


def peak_mb(work: Callable[[], object]) -> float:
    """The most memory that Python and numpy held at once for `work`, in MB."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def in_new_process(work: Callable[[], T]) -> tuple[T, float]:
    """The result of `work`, and the peak resident memory in MB of a process that did only that."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_with_peak, (work,))


def _with_peak(work: Callable[[], T]) -> tuple[T, float]:
    import resource  # not on Windows

    result = work()
    unit = 1 if sys.platform == "darwin" else 1024
    return result, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.0f} µs"


def compare(task: str, ours: float, peer: str, theirs: float, target: float | None = None) -> None:
    """Print how many times as fast as `peer` wordlab is, against the `target` if there is one."""
    ratio = theirs / ours
    verdict = (
        "" if target is None else f" (target {target:g}: {'met' if ratio >= target else 'MISSED'})"
    )
    print(f"{task}: {duration(ours)}, {peer} {duration(theirs)}, {ratio:,.1f} times{verdict}")
