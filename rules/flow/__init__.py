"""The run of a scene: rounds, time, moving, checks, points, and who is there."""
