"""Medpacs, rest, bacta and repairs."""
