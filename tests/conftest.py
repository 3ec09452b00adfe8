import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.recorded import THOROUGH

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150 if THOROUGH else 40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A run in the background ignores Ctrl-C, and the programs that it starts would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not THOROUGH:
        pytest.skip("takes several seconds: set FNSEARCH_THOROUGH=1")
