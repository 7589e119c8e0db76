"""Characters and craft coming in and going out: stat blocks, spreadsheets, Foundry actors and printed sheets."""
