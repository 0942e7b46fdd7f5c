"""The play screen. `controller` and `planners` hold its logic; the other modules draw it and read the input."""
