"""How much a map may hold, and the refusal that names what is wrong."""

MEGABYTE = 2**20
MOST_BYTES = 50 * MEGABYTE
MOST_PIXELS = 100_000_000
# As they are stored.
MOST_BYTES_IN_A_CAMPAIGN = 100 * MEGABYTE

TOO_MANY_BYTES = f"That file is too large: a map may be {MOST_BYTES // MEGABYTE} MB. Export it at a lower resolution."


class UnusableMap(ValueError):
    """Says why, and what to try."""
