"""A level whose games take no time, and ways to watch a run from outside."""

import csv
import os
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
MAIN = [sys.executable, str(ROOT / "main.py")]
ONE_PUNCH = """
name = "<b>One</b> [red]punch$"
rules.max_turns = 1
monsters.egg.con = 7
effects = { kill9 = 1, none = 1 }
areas = { "=hold" = { name = "<script>$x^$" } }
crew.hand = { move = 0, dice = 2, con = 10, start = ["=hold"] }
weapons.club = { reach = "own", hits = "one", after = "keep", start = [] }
position = { first = "crew", crew = { hand = "=hold" }, monsters = [{ stage = "egg", area = "=hold" }] }
"""


def rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def environment(root=ROOT):
    return os.environ | {"PYTHONPATH": str(root)}


def wait_until(condition):
    """The suite's own timeout ends a wait that is in vain."""
    while not condition():
        time.sleep(0.02)


def has_rows(path):
    try:
        return Path(path).read_bytes().count(b"\n") > 3
    except (FileNotFoundError, PermissionError):  # On Windows, a file cannot be opened while it is being replaced.
        return False
