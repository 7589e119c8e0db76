"""The GM's last word: overrides, effects, and setting the rules."""
