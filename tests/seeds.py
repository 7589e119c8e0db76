"""WILDDIE_SEEDS=100-140 has the random tests play more and longer games, to hunt for faults."""

import os

_FIRST, _, _LAST = os.environ.get("WILDDIE_SEEDS", "").partition("-")
HUNTING = bool(_LAST)


def seeds(usually=1):
    return range(int(_FIRST), int(_LAST or _FIRST) + 1) if _FIRST else range(1, usually + 1)
