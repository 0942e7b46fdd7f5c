"""The play screen. `table` and `planners` hold its logic; the other modules draw it and read the input."""
