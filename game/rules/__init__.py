"""The standard rules, one module to a part of the rulebook."""
