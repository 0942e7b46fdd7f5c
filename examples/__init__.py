"""Code to copy, which uses only the public API."""
