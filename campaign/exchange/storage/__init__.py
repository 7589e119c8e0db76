"""Readings saved into a campaign's rows, and loaded from them."""
