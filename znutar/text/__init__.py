"""A game in words and in JSON, for the log, the reports and the window."""
