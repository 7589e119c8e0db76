"""The stat-block reader.

Text loses its markup (`markup`), tables and sheets become labelled lines (`tables`, `layouts`), the lines are cut
into blocks (`splitting`) and each block into labelled fields (`fields`), which are then read by kind (`reader`).
Every pattern is bounded or anchored, so the time taken grows in step with the text.
"""
