class Refusal(Exception):
    """The action is not allowed. Its text says why, in words that a player can read."""
