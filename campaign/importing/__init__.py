"""Stat blocks, spreadsheets and Foundry actors, read and saved into a campaign."""
