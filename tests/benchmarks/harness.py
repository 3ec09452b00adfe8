"""Timing two rivals in turn, so that the machine's moods fall on both."""

import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import process_time


def timed(work, clock=process_time):
    started = clock()
    answer = work()
    return clock() - started, answer


def race(ours, theirs, rounds, clock=process_time):
    """The median seconds of each, and the last answer of each."""
    runs = [timed(work, clock) for _ in range(rounds) for work in (ours, theirs)]
    seconds = [median(taken for taken, _ in runs[side::2]) for side in (0, 1)]
    return *seconds, runs[-2][1], runs[-1][1]


def peak_megabytes():
    """The most memory that this process has held. Linux only."""
    if sys.platform != "linux":
        return float("nan")
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) * 1024 / 1e6


def measured(work, *arguments):
    seconds, _ = timed(lambda: work(*arguments))
    return seconds, peak_megabytes()


def alone(work, *arguments):
    """Seconds and peak megabytes in a new process, since a process's peak never comes down."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(measured, work, *arguments).result()


def against(work, peer, ours, theirs, notes=""):
    """Print one row of the comparison."""
    ratio = theirs / ours
    verdict = f"{ratio:.2f}× as fast as" if ratio >= 1 else f"{1 / ratio:.2f}× slower than"
    print(f"{work}: {verdict} {peer} ({ours * 1e3:,.2f} ms to {theirs * 1e3:,.2f} ms) {notes}")
    return ratio


def sign(score):
    return (score > 0) - (score < 0)
