"""Each dice system's own commands for the table, one module to a system. See `znutar.cli.table`."""
