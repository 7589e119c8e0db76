"""Play: encounters, commands, the log, and what each viewer sees of them."""
