"""The `Reading` that every reader makes and every writer takes, and the limits on an import."""
