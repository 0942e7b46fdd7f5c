"""The position as the players know it, as JSON."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from game import drafts
from game.decisions import Outbreak
from game.model.effects import Effect
from game.model.tagged import to_plain
from game.pieces import Side, WeaponId
from game.rules import ending
from game.rules.medals import medals_earned
from game.view import View
from znutar.storage.seats import Seats
from znutar.text.goal import goal_lines
from znutar.text.presenter import Presenter

SeedAndEffects = tuple[int | None, Mapping[WeaponId, Effect]]


def _number(score: Fraction) -> float:
    return int(score) if score.denominator == 1 else float(score)


def position(presenter: Presenter, view: View, seats: Seats, secrets: SeedAndEffects | None) -> dict[str, Any]:
    waiting, areas = drafts.waiting(view), view.level.ship.in_order(view.floor)
    public: dict[str, Any] = {
        "level": view.level.name,
        "turn": view.turn,
        "next": waiting and waiting.side,
        "phase": view.phase if waiting else None,
        "result": view.result,
        "ending": view.ending,
        "players": {str(player): seat.name for player, seat in seats.numbered().items()},
        "crew": {
            crew: {
                "area": member.area or None,
                "weapon": member.weapon and member.weapon.kind,
                "stunned": bool(member.stun),
                "player": view.owners[crew],
            }
            for crew, member in view.crew.items()
        },
        "monsters": [
            {"number": monster.number, "stage": monster.stage, "area": monster.area, "stunned": bool(monster.stun)}
            for monster in view.monsters.values()
        ],
        "floor": {area: [weapon.kind for weapon in view.floor[area]] for area in areas},
        "fences": [fence.area for fence in view.fences],
        "known": {kind: str(effect) for kind, effect in view.known.items()},
        "knowledge": {kind: presenter.weapon_facts(view, kind).knowledge for kind in view.level.weapons},
        "scores": {str(player): _number(score) for player, score in ending.scores(view).items()},
        "crowned": ending.crowned(view),
    }
    if waiting and waiting.kind is Outbreak and view.infestation:
        public["outbreak"] = {"mix": dict(view.infestation.mix), "origins": list(view.infestation.origins)}
    if view.level.is_scripted:
        public["goal"] = {side: goal_lines(view, side)[0] for side in Side}
        public["reinforcements"] = [to_plain(wave) for wave in view.waves_to_come()]
    if view.level.mission:
        earned = zip(view.level.mission.medals, medals_earned(view), strict=True)
        public["medals"] = [{"text": medal.text, "earned": is_earned} for medal, is_earned in earned]
    for module in presenter.modules:
        public |= module.json(view)
    if secrets:
        public |= {"seed": secrets[0], "effects": {kind: str(effect) for kind, effect in secrets[1].items()}}
    return public
