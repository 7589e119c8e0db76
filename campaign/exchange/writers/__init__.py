"""Readings, turned into stat blocks and spreadsheets."""
