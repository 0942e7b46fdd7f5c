"""Pieces in a few words, for lists and cards."""

from game.forecast.odds import PieceOdds
from game.model.level import After, Hits, Reach
from game.model.words import percent
from game.pieces import CrewId, Number, Stage, WeaponId
from game.rules.rulebook import rulebook_of
from game.view import View
from znutar.planning.rows import Row, Tone
from znutar.planning.tokens import Token
from znutar.session.forecaster import assumption
from znutar.text.presenter import Gauge, Presenter
from znutar.text.wording import capital, counted

AWAITED = "…"
"""In place of a chance that is still being worked out."""
_REACH = {
    Reach.OWN: "Own area",
    Reach.ADJACENT: "Up to next door",
    Reach.SIGHT: "Line of sight",
    Reach.STATIC: "Set up",
}
_HITS = {Hits.ONE: "one monster", Hits.AREA: "whole area", Hits.SECTION: "whole section"}
_AFTER = {After.KEEP: "", After.RESTOCK: ", restocked", After.LAND: ", thrown", After.SPENT: ", one use"}


def gauged(name: str, gauge: Gauge | None) -> str:
    return f"{name} · {gauge}" if gauge else name


def _dice_and_con(dice: int, con: int) -> str:
    return f"{counted(dice, 'die', 'dice')} · Con {con}"


def stage_brief(view: View, stage: Stage) -> str:
    stats = view.level.stages[stage]
    return f"Move {stats.move}" + f" · {_dice_and_con(stats.dice, stats.con)}" * (
        not rulebook_of(view.level).bites_apart
    )


def _monster_brief(presenter: Presenter, view: View, number: Number, stage: Stage) -> str:
    # One that is only in the GM's draft has no sheet yet.
    summary = presenter.summary(view, number) if number in view.monsters else ""
    return " · ".join(filter(None, (stage_brief(view, stage), summary)))


def crew_name(presenter: Presenter, view: View, crew: CrewId) -> str:
    return gauged(view.name(crew) + " (stunned)" * bool(view.crew[crew].stun), presenter.gauge(view, crew))


def crew_brief(presenter: Presenter, view: View, crew: CrewId) -> str:
    stats, held = view.level.crew[crew], view.crew[crew].weapon
    holding = f"\nHolds the {view.level.weapons[held.kind].name}" if held else ""
    if not (numbers := presenter.summary(view, crew)):
        numbers = _dice_and_con(stats.dice, stats.con)
    elif not rulebook_of(view.level).bites_apart:
        numbers = f"Con {stats.con} · {numbers}"
    return f"Move {view.allowance(crew)} · {numbers}{holding}"


def crew_card(presenter: Presenter, view: View, crew: CrewId) -> Row:
    return Row(
        crew_name(presenter, view, crew),
        crew_brief(presenter, view, crew),
        picture=("crew", crew),
        tone=Tone.ACCENT,
        heading=True,
    )


def weapon_brief(view: View, kind: WeaponId) -> str:
    stats, effect = view.level.weapons[kind], view.known.get(kind)
    danger = f" To crew: {stats.on_crew.meaning}." if stats.on_crew else ""
    known = capital(effect.meaning) if effect else "Untried"
    return f"{known}. {_REACH[stats.reach]}, {_HITS[stats.hits]}{_AFTER[stats.after]}.{danger}"


def chance(value: float, rough: bool) -> str:
    return percent(value) + "?" * rough


def assumed(view: View) -> list[Row]:
    return [Row(text.replace("`", '"'), tone=Tone.DIM)] if (text := assumption(view)) else []


def side_odds(odds: PieceOdds, rough: bool) -> str:
    """What may come of an attack, other than a kill."""
    parts = ("stun", odds.stun), ("backfire", odds.backfire)
    return ", ".join(f"{chance(value, rough)} {what}" for what, value in parts if value)


def piece_row(
    presenter: Presenter, view: View, token: Token, odds: PieceOdds | None = None, rough: bool = False
) -> Row:
    name = gauged(token.name + " (stunned)" * token.stunned, token.gauge)
    note = chance(odds.kill, rough) if odds else ""
    if token.kind == "crew":
        owner = f" · P{token.owner}" * (view.players > 1)
        return Row(name + owner, crew_brief(presenter, view, token.art), note, ("crew", token.art))
    if token.number is not None:
        brief = _monster_brief(presenter, view, token.number, Stage(token.art))
        detail = f"{brief}\n{side_odds(odds or PieceOdds(), rough)}".strip()
        return Row(name, detail, note, ("monster", token.art), tone=Tone.MONSTER)
    return Row(name + " (live)" * token.live, weapon_brief(view, token.art), "", ("weapon", token.art))
