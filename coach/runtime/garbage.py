"""How the processes that Coach starts collect their garbage. A program that imports Coach keeps its own settings."""

import atexit
import gc


def collect_seldom() -> None:
    """Loading the libraries makes objects that live to the end. Sweeping them often, or at exit, frees none."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
