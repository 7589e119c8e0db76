"""Keeping every open screen current."""
