"""Written orders: from the text of an email to a draft. docs/mail.md is their reference."""

from znutar.records.orders.answers import read_answer
from znutar.records.orders.crew import read_crew
from znutar.records.orders.gm import GmTurn, read_gm_turn, read_outbreak
from znutar.records.orders.letter import Letter
from znutar.records.orders.reading import Reading

__all__ = ["GmTurn", "Letter", "Reading", "read_answer", "read_crew", "read_gm_turn", "read_outbreak"]
