"""An attack, from its order to its forecast."""
