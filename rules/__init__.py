"""The game, in plain Python: frozen values and dice in, new values and their explanation out."""
