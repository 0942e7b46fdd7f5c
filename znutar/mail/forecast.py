"""What a dry run says will come of the orders."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from game.forecast.danger import Danger
from game.forecast.odds import PieceOdds, PlanOdds
from game.model.words import percent
from game.view import View
from znutar.text.wording import counted


class Forecast(NamedTuple):
    odds: PlanOdds
    danger: Danger | None
    assumed: str
    warnings: list[str]

    def json(self) -> dict[str, Any]:
        odds, danger = self.odds, self.danger
        eaten = {str(crew): chance for crew, chance in danger.dies.items()} if danger else {}
        crew = {crew: odds.crew.get(crew, PieceOdds()) for crew in (*odds.crew, *eaten)}
        return {
            "odds": {
                "monsters": {str(number): its._asdict() for number, its in odds.monsters.items()},
                "crew": {
                    it: {"kill": its.kill, "stun": its.stun, "eaten": eaten.get(it, 0)} for it, its in crew.items()
                },
            },
            "expected": danger and {"losses": danger.crew_lost, "kills": danger.monsters_killed},
            "odds_assume": self.assumed or None,
        }

    def lines(self, view: View) -> Iterator[str]:
        for number, its in self.odds.monsters.items():
            fates = [
                f"{percent(chance)} to {fate}" for fate, chance in its._asdict().items() if chance or fate == "kill"
            ]
            fragments = self.odds.fragments([number])
            burst = f" (a burst makes about {counted(fragments, 'Fragment')})" * bool(fragments)
            yield f"{view.monsters[number].name}: {', '.join(fates)}{burst}"
        if danger := self.danger:
            for crew in sorted(danger.dies, key=lambda crew: -danger.dies[crew]):
                yield f"{view.name(str(crew))}: {percent(danger.dies[crew])} to be eaten in the monsters' turn"
            yield f"Expect to kill {danger.monsters_killed:.1f} monsters, and to lose {danger.crew_lost:.1f} crew."
            if self.assumed:
                yield self.assumed
