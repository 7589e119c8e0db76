"""Characters and craft going out: as stat blocks, spreadsheets and printed sheets."""
