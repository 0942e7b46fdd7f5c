"""A tiny campaign, and quick ways to finish its games."""

from pathlib import Path

from game.decisions import Concede
from game.pieces import Side
from tests.support.table import submit
from znutar.session import Session

_MISSION = """
extends = "znutar"
name = "{name}"
about = "Stay alive for one turn."
[position]
first = "crew"
crew = {{ captain = "c1", doc = "c1" }}
monsters = [{{ stage = "egg", area = "lab" }}]
[objective]
survive = 1
[mission]
number = {number}
briefing = "Something is ticking in the lab."
medals = [
  {{ text = "Lose nobody", most_losses = 0 }},
  {{ text = "Kill nine", kills = 9 }},
  {{ text = "Keep the Doc alive", alive = "doc" }},
]
"""


def write_campaign(folder: Path) -> Path:
    for number, name in enumerate(("Wake Up", "Stay Up"), start=1):
        (folder / f"{name.split()[0].lower()}.toml").write_text(_MISSION.format(name=name, number=number))
    return folder


def play_out(session: Session) -> Session:
    """People leave every choice at its default."""
    while session.waiting:
        submit(session, session.draft if session.needs_human() else session.bots_part().run())
    return session


def give_up(session: Session) -> Session:
    submit(session, Concede(Side.CREW))
    return session
