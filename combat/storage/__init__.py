"""The table and the log, in and out of the database."""
