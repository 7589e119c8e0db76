"""Force powers."""
