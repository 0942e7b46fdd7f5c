"""Pieces in a few words, for lists and cards."""

from game.forecast.danger import Danger
from game.forecast.odds import PieceOdds
from game.model.level import After, Hits, Reach
from game.model.words import percent
from game.pieces import CrewId, Number, Stage, Weapon, WeaponId
from game.rules.rulebook import rulebook_of
from game.view import View
from znutar.planning.rows import Row, Tone
from znutar.planning.tokens import Token, weapon_key
from znutar.session.odds import assumption
from znutar.text.knowledge import Knowledge, weapons_aboard
from znutar.text.presenter import Gauge, Presenter
from znutar.text.wording import capital, counted

AWAITED = "…"
"""In place of a chance that is still being worked out."""
NEGLIGIBLE = 0.005
_GRAVE, _SERIOUS = 0.5, 0.15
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
    if held and (facts := presenter.weapon_facts(view, held)).knowledge is not Knowledge.UNTRIED:
        holding += f" ({facts.headline})"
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


def weapon_brief(presenter: Presenter, view: View, weapon: Weapon | WeaponId) -> str:
    stats = view.level.weapons[weapon if isinstance(weapon, str) else weapon.kind]
    danger = f" To crew: {stats.on_crew.meaning}." if stats.on_crew else ""
    known = capital(str(presenter.weapon_facts(view, weapon)))
    return f"{known} {_REACH[stats.reach]}, {_HITS[stats.hits]}{_AFTER[stats.after]}.{danger}"


def chance(value: float, rough: bool) -> str:
    return percent(value) + "?" * rough


def assumed(view: View) -> list[Row]:
    return [Row(text.replace("`", '"'), tone=Tone.DIM)] if (text := assumption(view)) else []


def danger_tone(value: float) -> Tone:
    return Tone.DANGER if value >= _GRAVE else Tone.WARNING if value >= _SERIOUS else Tone.DIM


def endangered(danger: Danger) -> list[CrewId]:
    """The crew whose figure is amber or red, with the gravest first."""
    crew = (piece for piece, it in danger.dies.items() if isinstance(piece, str) and it >= _SERIOUS)
    return sorted(crew, key=lambda one: -danger.dies[one])


def side_odds(odds: PieceOdds, rough: bool, fragments: int = 0) -> str:
    """What may come of an attack, other than a kill. `fragments` is how many a burst would make."""
    backfire = "backfire" + f" (bursts into about {counted(fragments, 'Fragment')})" * bool(fragments)
    return ", ".join(
        f"{chance(it, rough)} {what}" for what, it in (("stun", odds.stun), (backfire, odds.backfire)) if it
    )


def piece_row(presenter: Presenter, view: View, token: Token) -> Row:
    name = gauged(token.name + " (stunned)" * token.stunned, token.gauge)
    if token.kind == "crew":
        owner = f" · {token.owner_name}" * bool(token.owner_name)
        row = Row(name + owner, crew_brief(presenter, view, token.art), "", ("crew", token.art))
    elif token.number is not None:
        brief = _monster_brief(presenter, view, token.number, Stage(token.art))
        row = Row(name, brief, "", ("monster", token.art), tone=Tone.MONSTER)
    else:
        piece = next((it for it, _ in weapons_aboard(view) if weapon_key(view, it) == token.key), token.art)
        row = Row(name + " (live)" * token.live, weapon_brief(presenter, view, piece), "", ("weapon", token.art))
    return row._replace(note=token.badge.text, note_tone=token.badge.tone) if token.badge else row


def fighting_numbers(view: View, token: Token) -> str:
    """What matters in a fight, in few enough letters for a small card."""
    if token.kind not in ("crew", "monster"):
        return capital(token.known)
    stats = view.level.crew[token.art] if token.kind == "crew" else view.level.stages[Stage(token.art)]
    if rulebook_of(view.level).bites_apart:
        return str(token.gauge or "Unhurt")
    return _dice_and_con(stats.dice, stats.con)
