"""How any action is resolved, and how rules reach it."""
