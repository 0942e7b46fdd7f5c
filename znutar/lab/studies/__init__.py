"""The questions that the lab answers, one module to a command."""
