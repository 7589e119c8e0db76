"""Crewing a craft."""
