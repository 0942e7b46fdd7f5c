import re

import pytest

from znutar import __version__
from znutar.cli import app


def test_the_version(znutar):
    assert znutar("--version") == (0, f"znutar {__version__}\n", "")


def test_the_commands_are_grouped_by_who_uses_them(znutar):
    groups = dict(re.findall(r"^For ([\w-]+).*:\n((?:  .*\n)+)", znutar("--help").out, re.MULTILINE))
    commands = {readers: re.findall(r"^  (\w+)", rows, re.MULTILINE) for readers, rows in groups.items()}
    assert commands["players"] == ["play", "replay", "review", "show", "levels", "mail"]
    assert "simulate" in commands["designers"] and "duel" in commands["role-players"]


@pytest.mark.parametrize("words", [[], ["mail"]])
def test_no_summary_is_cut_short(znutar, words):
    group = app.registered_groups[0].typer_instance if words else app
    text = " ".join(znutar(*words, "--help").out.split())
    summaries = [command.callback.__doc__.splitlines()[0] for command in group.registered_commands]
    assert len(summaries) >= 5 and [summary for summary in summaries if summary not in text] == []
