"""How the processes that Coach starts collect their garbage. A program that imports Coach keeps its own settings."""

import atexit
import gc

# In new objects: more than loading the libraries makes, and then how many may wait for a sweep.
FIRST_SWEEP, LATER_SWEEPS = 500_000, 100_000


def collect_seldom() -> None:
    """Loading the libraries makes objects that live to the end. Sweeping them early, often or at exit frees none."""
    gc.set_threshold(FIRST_SWEEP)
    if _after_a_sweep not in gc.callbacks:
        gc.callbacks.append(_after_a_sweep)
    atexit.register(gc.freeze)


def _after_a_sweep(phase: str, info: dict[str, int]) -> None:
    gc.set_threshold(LATER_SWEEPS)
