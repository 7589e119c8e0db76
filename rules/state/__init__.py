"""The frozen values that play reads and changes. Most are stored."""
