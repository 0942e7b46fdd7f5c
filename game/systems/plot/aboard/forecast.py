"""The odds of a draft, if the crew buy no re-rolls. The monsters' own last gasps are counted.

They are exact, but for two corners: untried weapons in one area are taken to mix even if one of them misses, and
monsters are taken not to compete for the last free counter of a stage.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import fsum, prod
from typing import NamedTuple

from game.arithmetic import power
from game.decisions import Attacks, Orders
from game.effects import FRAGMENTS, GROW, KILL, NO_EFFECT, SHRINK, STUN, Effect, EffectKind
from game.forecast import grab_outcomes
from game.odds import Outlook
from game.pieces import CrewId, Monster, Number, Stage, WeaponId
from game.rules import hits, maul
from game.rules.growth import GROWS_INTO, SHRINKS_INTO
from game.rules.strikes import monster_hits, strikes
from game.systems.plot import odds
from game.systems.plot.aboard import ledger, terms
from game.systems.plot.aboard.muster import muster_of
from game.systems.plot.combat import Terms
from game.view import View


class _Try(NamedTuple):
    crew: CrewId
    weapon: WeaponId | None
    to_hit: Terms

    @property
    def chance(self) -> float:
        return odds.check(self.to_hit.ability, self.to_hit.difficulty, against=self.to_hit.defence).success


def maul_odds(view: View, draft: Attacks) -> dict[CrewId, float]:
    found = {}
    for crew, pack in maul.packs(view, draft).items():
        bites = [terms.bite(view, monster.stage, crew) for monster in pack]
        found[crew] = odds.points_after(bites, ledger.points(view, crew)).get(0, 0.0)
    return found


def outlooks(view: View, draft: Orders) -> dict[Number, Outlook]:
    outcomes = grab_outcomes(view, draft)
    cases: defaultdict[Number, list[tuple[float, Outlook]]] = defaultdict(list)
    for orders in outcomes:
        volley = strikes(view, orders)
        untried = hits.untried_by_area(view, monster_hits(view, volley))
        tries: defaultdict[Monster, list[_Try]] = defaultdict(list)
        for strike in volley:
            ability, difficulty, targets = terms.aim(view, strike)
            for monster in targets:
                to_hit = Terms(ability, terms.dodge(view, monster) or 0, difficulty)
                tries[monster].append(_Try(strike.crew, strike.weapon, to_hit))
        for monster, on_it in tries.items():
            kinds = len(untried.get(monster.area, ()))
            chits = (view.level.cup if kinds > 1 else view.unseen_chits() if kinds else ()) or [NO_EFFECT]
            for chit, count in Counter(chits).items():
                weight = count / len(chits) / len(outcomes)
                cases[monster.number] += [(weight * share, it) for share, it in _fates(view, monster, on_it, chit)]
    return {
        number: Outlook(*(fsum(weight * outlook[part] for weight, outlook in parts) for part in range(3)))
        for number, parts in cases.items()
    }


def _fates(view: View, monster: Monster, tries: Sequence[_Try], chit: Effect) -> Iterator[tuple[float, Outlook]]:
    """For each way that Grow and Shrink may leave it, the chance of that and what follows."""
    by_kind: defaultdict[EffectKind, list[tuple[_Try, int]]] = defaultdict(list)
    for one in tries:
        effect = view.known.get(one.weapon, chit) if one.weapon else terms.fists(view, one.crew)
        by_kind[effect.kind].append((one, effect.dice))
    grows, shrinks, bursts = (_hit_counts([one for one, _ in by_kind[kind]]) for kind in (GROW, SHRINK, FRAGMENTS))
    changes: defaultdict[tuple[Stage | None, bool], float] = defaultdict(float)
    for grown, grow_chance in grows.items():
        for shrunk, shrink_chance in shrinks.items():
            changes[_stage_after(view, monster.stage, grown, shrunk), grown > 0] += grow_chance * shrink_chance
    for (stage, grew), share in changes.items():
        if stage is None:
            yield share, Outlook(kill=1.0)
            continue
        wounding, stunning = (
            [terms.on_monster(view, one.to_hit, one.crew, one.weapon, dice, stage) for one, dice in by_kind[kind]]
            for kind in (KILL, STUN)
        )
        points = ledger.monster_points(view, Monster(monster.number, stage, monster.area))
        left = odds.points_after(wounding, points, last_gasp=not monster.stun)
        con, kill = muster_of(view.level).numbers.monsters[stage].con, left.get(0, 0.0)
        alike = Counter(stunning).items()
        stun = fsum(
            chance * (1 - prod(power(1 - odds.dazed(blow, rest, con), count) for blow, count in alike))
            for rest, chance in left.items()
            if rest
        )
        backfire = (1 - kill) * (1.0 if grew else 1 - bursts[0])
        yield share, Outlook(kill, stun * bursts[0], backfire)


def _hit_counts(tries: Sequence[_Try]) -> odds.Spread:
    spread: odds.Spread = {0: 1.0}
    for one in tries:
        spread = odds.mixed(
            (chance, {count: 1 - one.chance, count + 1: one.chance}) for count, chance in spread.items()
        )
    return spread


def _stage_after(view: View, start: Stage, grows: int, shrinks: int) -> Stage | None:
    """None if it dies of shrinking."""
    census, stage = view.census(), start

    def has_room(new: Stage | None) -> bool:
        return new is not None and (new is start or census[new] < view.level.stages[new].supply)

    for _ in range(grows):
        if has_room(GROWS_INTO.get(stage)):
            stage = GROWS_INTO[stage]
    for _ in range(shrinks):
        if not has_room(SHRINKS_INTO.get(stage)):
            return None
        stage = SHRINKS_INTO[stage]
    return stage
