"""`python -m tests.benchmarks [part ...]`. See docs/benchmarks.md."""

import platform
import sys
from importlib.metadata import version

from tests.benchmarks import (
    exact,
    folds,
    grading,
    growth,
    own_rules,
    sampled,
    site,
    solving,
    under_a_clock,
)
from tests.benchmarks.harness import peak_megabytes

PARTS = {
    part.__name__: part
    for part in (
        under_a_clock.under_a_clock,
        exact.empty_3x3,
        own_rules.own_rules,
        own_rules.larger_games,
        own_rules.by_points,
        exact.connect_four,
        exact.empty_boards,
        folds.pipeline,
        solving.solving,
        solving.solving_dice,
        grading.grading,
        site.site,
        growth.growth,
        sampled.simulations,
        sampled.workers,
        sampled.blunders,
        sampled.matches,
    )
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"there is no part {unknown.pop()!r}: choose from {', '.join(PARTS)}")
    peers = ", ".join(f"{name} {version(name)}" for name in ("open-spiel", "easyAI", "bitbully"))
    print(f"Python {platform.python_version()}, {peers}")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
        sys.stdout.flush()
    print(f"peak memory of this process, peers included: {peak_megabytes():.0f} MB")
