"""What a hit does to a body or a hull."""
