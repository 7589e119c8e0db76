"""Reading and writing a campaign's rows: its lock, its sheets, and quick queries."""
