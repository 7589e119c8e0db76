"""The rules in words: switches, rulings, the handout and comparisons."""
