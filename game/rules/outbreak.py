"""The GM places the first monsters (rule 2.3)."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from game.chance import Dice
from game.decisions import Fault, Outbreak
from game.engine import events
from game.engine.working_state import WorkingState
from game.model.level import Level, Placement
from game.model.ship import Ship
from game.pieces import STAGES, UNPLACED, AreaId, Stage
from game.view import Infestation, View

_SEARCH_EFFORT = 5_000


def open_areas(view: View) -> list[AreaId]:
    """Where monsters may be placed: away from the crew, or from any area where they may yet start."""
    barred: set[AreaId] = set()
    for crew, member in view.crew.items():
        barred.update(view.level.crew[crew].start if member.area == UNPLACED else [member.area])
    return [area for area in view.level.ship.areas if area not in barred]


def draw_infestation(level: Level, free: Collection[AreaId], dice: Dice) -> Infestation:
    mix = dice.pick(level.mixes)
    named = tuple(dict.fromkeys(origin for origin in level.origins if origin is not None and origin in free))
    # A barred origin is drawn again, so a crew member's start areas alter only the games that would have begun there.
    while (origin := dice.pick(level.origins)) is not None and origin not in named:
        pass
    counts = {stage: min(mix.get(stage, 0), level.stages[stage].supply) for stage in STAGES}
    return Infestation({stage: n for stage, n in counts.items() if n}, (origin,) if origin else named or tuple(free))


def origin_names(view: View) -> str:
    """The areas that the group must include one of, in words."""
    assert view.infestation
    origins = view.infestation.origins
    if len(origins) > len(view.level.origins):
        return "any area that has room for it"
    return " or ".join(map(view.level.ship.name, origins))


def left_to_place(view: View, draft: Outbreak) -> list[Stage]:
    """The monsters that the draft has not placed, biggest first."""
    assert view.infestation
    left = Counter(view.infestation.mix) - Counter(placement.stage for placement in draft.placements)
    return [stage for stage in reversed(STAGES) for _ in range(left[stage])]


def placement_options(view: View, draft: Outbreak) -> list[AreaId]:
    """Where one more monster can go, so that the outbreak can still be completed."""
    if not left_to_place(view, draft):
        return []
    placed = [placement.area for placement in draft.placements]
    return [area for area in open_areas(view) if can_form_group(view, [*placed, area])]


def can_form_group(view: View, areas: Sequence[AreaId]) -> bool:
    """Whether monsters in these areas are a legal outbreak, or a part of one."""
    return bool(_spread(view, areas))


def spread_from(ship: Ship, group: Sequence[AreaId], free: Collection[AreaId]) -> list[AreaId]:
    """`group`, then every area of `free` that is connected to it, nearest first."""
    reached = list(group)
    seen = set(group)
    for area in reached:
        for onward in ship.neighbours[area]:
            if onward in free and onward not in seen:
                seen.add(onward)
                reached.append(onward)
    return reached


def _joined(ship: Ship, group: list[AreaId], free: set[AreaId], size: int, effort: Iterator[int]) -> list[AreaId]:
    """`group` with the areas that connect it, `size` at most in all; or nothing, if the search finds no way."""
    island = spread_from(ship, group[:1], set(group))
    apart = [area for area in group if area not in island]
    if not apart:
        return group

    def gap(area: AreaId) -> int:
        return min(ship.distance[area][other] for other in apart)

    shore = ship.in_order({onward for area in island for onward in ship.neighbours[area]} & free - set(group))
    for area in sorted(shore, key=gap):
        if len(group) + gap(area) > size or next(effort, None) is None:
            break
        if joined := _joined(ship, [*group, area], free, size, effort):
            return joined
        free = free - {area}
    return []


def _spread(view: View, placed: Sequence[AreaId]) -> list[AreaId]:
    """An area for each monster still to be placed, after `placed`; or nothing, if they cannot form a legal group."""
    assert view.infestation
    ship, free = view.level.ship, set(open_areas(view))
    monsters = sum(view.infestation.mix.values())
    taken = list(dict.fromkeys(placed))
    origins = view.infestation.origins
    if taken and set(origins).issuperset(spread_from(ship, taken[:1], free)):
        origins = (taken[0],)  # Any area of the group would do, so one search is enough.
    for origin in origins:
        room = spread_from(ship, [origin], free)
        size = min(monsters, len(room))
        if not set(room).issuperset(taken) or len(placed) - len(taken) > monsters - size:
            continue
        group = list(dict.fromkeys([origin, *taken]))
        if len(group) <= size and (group := _joined(ship, group, free, size, iter(range(_SEARCH_EFFORT)))):
            group = spread_from(ship, group, free)[:size]
            return [*placed, *(area for area in group if area not in taken), *group * monsters][:monsters]
    return []


def faults(view: View, outbreak: Outbreak) -> list[Fault]:
    assert view.infestation
    areas = [placement.area for placement in outbreak.placements]
    left, free = Counter(view.infestation.mix), set(open_areas(view))
    found = []
    for index, placement in enumerate(outbreak.placements):
        stage, area = placement.stage, placement.area
        left[stage] -= 1
        if area not in view.level.ship.areas:
            found.append(Fault(f"there is no area {area!r}", index))
        elif left[stage] < 0:
            found.append(Fault(f"the outbreak has only {view.infestation.mix.get(stage, 0)} {stage.plural}", index))
        elif area not in free:
            verb = "start" if area in view.crew_by_area() else "may start"
            found.append(Fault(f"crew {verb} in {view.level.ship.name(area)}, so no monster can", index))
        elif placement.stunned:
            found.append(Fault("the outbreak's monsters start awake", index))
    return found or ([] if can_form_group(view, areas) else _group_faults(view, areas))


def _group_faults(view: View, areas: list[AreaId]) -> list[Fault]:
    ship = view.level.ship
    origins = origin_names(view)
    found = []
    legal: list[AreaId] = []
    for index, area in enumerate(areas):
        if can_form_group(view, [*legal, area]):
            legal.append(area)
        elif area in legal:
            found.append(Fault(f"{ship.name(area)} already has a monster, and they go one to an area", index))
        else:
            reason = f"a monster in {ship.name(area)} leaves no way to form one connected group with {origins}"
            found.append(Fault(reason, index))
    return found


def completed(view: View, draft: Outbreak) -> Outbreak:
    assert view.infestation
    if len(draft.placements) == sum(view.infestation.mix.values()):
        return draft
    areas = _spread(view, [placement.area for placement in draft.placements])[len(draft.placements) :]
    rest = (Placement(stage, area) for stage, area in zip(left_to_place(view, draft), areas, strict=True))
    return Outbreak((*draft.placements, *rest))


def place(game: WorkingState, outbreak: Outbreak) -> None:
    for placement in completed(game, outbreak).placements:
        game.tell(events.Appeared(game.add_monster(placement.stage, placement.area)))
