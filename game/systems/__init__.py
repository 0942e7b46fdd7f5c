"""The role-playing dice systems, one package each: a library for the table, and a rule module for the ship."""
