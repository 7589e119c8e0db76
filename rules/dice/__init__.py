"""Pools, throws, and their exact distributions."""
