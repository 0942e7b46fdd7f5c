"""What happened in a half-turn, in one line that tells why the chance moved as it did."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from game import drafts
from game.decisions import Concede, Deployment, Outbreak
from game.engine import events as e
from game.model.endings import Result
from game.model.level import Level
from game.model.words import listing
from game.pieces import STAGES, AreaId, CrewId, Monster, Side
from game.view import View
from znutar.session.halves import in_mid_fight, is_aside
from znutar.storage.contents import HalfTurn
from znutar.text import wording
from znutar.text.presenter import Presenter

E = TypeVar("E", bound=e.Event)
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MOST_NAMED = 2
_CLOSE = 2


def when(turn: int) -> str:
    return f"Turn {turn}" if turn else "Set-up"


def headline(presenter: Presenter, view: View, half: HalfTurn, swing: float, decision: float = 0.0) -> str:
    """Of `half`, which was played from `view` and added `swing` to the crew's chance, `decision` of it by its plan."""
    return f"{when(half.turn)}: {_what(presenter, view, half, swing > 0, abs(swing - decision) < abs(decision))}"


def _what(presenter: Presenter, view: View, half: HalfTurn, good: bool, by_plan: bool) -> str:
    level, events, after = view.level, half.events, View.of(half.position, view.level)
    kinds = {type(decision) for decision in half.decisions}
    if Concede in kinds:
        return "the crew concede" if half.side is Side.CREW else "the GM concedes"
    if all(map(is_aside, half.decisions)):
        return "no piece moves"
    if Outbreak in kinds:
        placed = [it.monster for it in _of(events, e.Appeared)]
        return f"{_pack(placed)} {_verb(placed, 'break')} out{_around(level, (it.area for it in placed))}"
    if Deployment in kinds:
        near = _near_monsters(after, _CLOSE)
        close = f", {_number(near) if near else 'none'} of them within {_number(_CLOSE)} areas of a monster"
        return f"the crew take their posts{close * bool(after.monsters)}"
    if blown := _of(events, e.SelfDestructed):
        return f"{view.name(blown[0].crew)} sets off the self-destruct"
    if after.result is Result.UNFINISHED:
        return "time runs out"
    if in_mid_fight(after):
        return "the fight waits for an answer"
    return _farewell(presenter, view, after, half) or _fight(after, half, good, by_plan)


def _farewell(presenter: Presenter, view: View, after: View, half: HalfTurn) -> str:
    """Only a rule module can tell of a voyage, or of crew who leave the ship."""
    left = drafts.in_epilogue(view) or after.departed() != view.departed() or (after.ending and after.monsters)
    parties = [
        (event, crew)
        for event in half.events
        if type(event) not in wording.SENTENCES
        and isinstance(crew := getattr(event, "crew", None), tuple)
        and not any(one in after.crew for one in crew)
    ]
    alike = [(event, crew) for event, crew in parties if left and type(event) is type(parties[-1][0])]
    return "; ".join(_in_passing(presenter, event, crew) for event, crew in alike[-_MOST_NAMED:])


def _fight(after: View, half: HalfTurn, good: bool, by_plan: bool) -> str:
    level, events = after.level, half.events
    gains, losses = list(_gains(level, half)), list(_losses(level, half))
    if half.side is Side.CREW and by_plan and not good and after.crew:
        exposed = _near_monsters(after, 0)
        left = [f"{_number(exposed)} of the crew {'are' if exposed > 1 else 'is'} left among monsters"] * bool(exposed)
        told = _feeble_attack(events) + (left or losses)
    elif half.side is Side.CREW:
        told = gains if good else losses or _feeble_attack(events)
    else:
        told = (gains or _feeble_bites(level, half, by_plan)) if good else losses
    return ", and ".join((told or gains or losses)[:2]) or f"the {half.side} move, and no blood is drawn"


def _gains(level: Level, half: HalfTurn) -> Iterator[str]:
    events = half.events
    if found := [it.weapon for it in _of(events, e.Revealed) if it.effect.helpful]:
        names = f"the {listing(level.weapons[kind].name for kind in found)}"
        which = names if len(found) <= _MOST_NAMED else f"{_number(len(found))} untried weapons"
        yield f"{which} {_verb(found, 'turn')} out to work"
    if dead := [it.monster for it in _of(events, e.MonsterDied)]:
        last = ", the last aboard" * (not half.position.monsters)
        yield f"the crew kill {_pack(dead)}{last}"
        if last:
            return
    if shrunk := [it.monster for it in _of(events, e.Shrank)]:
        yield f"{_pack(shrunk)} {_verb(shrunk, 'shrink')}"
    fell = [it.monster for it in _of(events, e.MonsterRolledFor) if sum(it.faces) >= it.need]
    if stunned := [it for it in dict.fromkeys(fell) if it.number in half.position.monsters]:
        yield f"{_pack(stunned)} {'are' if stunned[1:] else 'is'} stunned"


def _losses(level: Level, half: HalfTurn) -> Iterator[str]:
    events, crews_turn = half.events, half.side is Side.CREW
    burst, grown = [it.monster for it in _of(events, e.Burst)], _of(events, e.Grew)
    culprits, several = _culprits(level, events)
    if burst:
        yield f"{culprits} burst{'s' * (not several)} {_pack(burst)}"
    if grown and crews_turn:
        pack = _pack([it.monster for it in grown])
        yield f"{pack} {_verb(grown, 'grow')}" if burst else f"{culprits} make{'s' * (not several)} {pack} grow"
    if dead := [it.crew for it in _of(events, e.CrewDied)]:
        who = _people(level, dead) if half.position.crew or len(dead) <= _MOST_NAMED else "the last of the crew"
        yield f"the crew's own attack costs them {who}" if crews_turn else f"the monsters kill {who}"
    if grown and not crews_turn:
        stage, count = Counter(it.stage for it in grown).most_common(1)[0]
        young = [it.monster for it in grown if it.stage is stage]
        into = stage.plural.title() if count > 1 else wording.a_stage(stage)
        yield f"{_pack(young)} {_verb(young, 'grow')} into {into}"
    if laid := _of(events, e.Laid):
        yield f"{_counted(len(laid), 'Egg')} {'are' if laid[1:] else 'is'} laid"


def _culprits(level: Level, events: Sequence[e.Event]) -> tuple[str, bool]:
    """The weapons that backfired, and whether they are more than one."""
    untried = [it.weapon for it in _of(events, e.Revealed) if it.effect.harmful]
    untried += [kind for it in _of(events, e.Mixed) if it.effect.harmful for kind in it.weapons]
    kinds = list(dict.fromkeys(untried))
    if kinds[1:]:
        return f"{_number(len(kinds))} untried weapons", True
    return f"the untried {level.weapons[kinds[0]].name}" if kinds else "a backfire", False


def _feeble_attack(events: Sequence[e.Event]) -> list[str]:
    blows = [*_of(events, e.Fired), *_of(events, e.Punched)]
    if not blows:
        grabs = _of(events, e.Grabbed)
        return [
            f"the crew pick up {_counted(len(grabs), 'weapon')} but use none" if grabs else "the crew strike no blow"
        ]
    dead = [it.monster for it in _of(events, e.MonsterDied)]
    return [f"{_counted(len(blows), 'attack')} {_verb(blows, 'kill')} {f'only {_pack(dead)}' if dead else 'nothing'}"]


def _feeble_bites(level: Level, half: HalfTurn, by_plan: bool) -> list[str]:
    dead = [it.crew for it in _of(half.events, e.CrewDied)]
    spared = [it.crew for it in _of(half.events, e.Mauled) if it.crew not in dead]
    if spared and not by_plan:
        return [f"{_people(level, spared)} {_verb(spared, 'survive')} being attacked"]
    return [f"the monsters kill {f'only {_people(level, dead)}' if dead else 'nobody'}"]


def _near_monsters(view: View, steps: int) -> int:
    """How many of the crew stand that close to one."""
    infested, distance = view.monsters_by_area(), view.level.ship.distance
    return sum(any(distance[member.area][area] <= steps for area in infested) for member in view.crew.values())


def _of(events: Sequence[e.Event], kind: type[E]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _counted(count: int, noun: str) -> str:
    return f"{_number(count)} {noun}{'s' * (count != 1)}"


def _verb(subjects: Sequence[object], verb: str) -> str:
    return verb + "s" * (len(subjects) == 1)


def _pack(monsters: Sequence[Monster]) -> str:
    counts = Counter(monster.stage for monster in monsters)
    if not 0 < len(counts) <= _MOST_NAMED:
        return _counted(len(monsters), "monster")
    return listing(
        f"{_number(counts[stage])} {stage.plural.title()}" if counts[stage] > 1 else wording.a_stage(stage)
        for stage in reversed(STAGES)
        if stage in counts
    )


def _people(level: Level, crew: Sequence[CrewId]) -> str:
    return wording.crew_names(level, *crew) if len(crew) <= _MOST_NAMED else f"{_number(len(crew))} of the crew"


def _around(level: Level, areas: Iterable[AreaId]) -> str:
    return "".join(f" around {level.ship.name(area)}" for area, _ in Counter(areas).most_common(1))


def _in_passing(presenter: Presenter, event: e.Event, crew: Sequence[CrewId]) -> str:
    """The log's sentence, with a crowd counted and not named."""
    sentence, level = presenter.sentence(event), presenter.level
    if crew:
        sentence = sentence.replace(wording.crew_names(level, *crew), _people(level, crew))
    return ("t" + sentence[1:] if sentence.startswith("The ") else sentence).removesuffix(".")
