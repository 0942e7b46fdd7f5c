"""Reading the standard actions of a written order: fire, punch, attack, activate and self-destruct."""

import re

from game.decisions import Action, Activate, Order, Punch, SelfDestruct, Use
from game.pieces import CrewId
from game.rules.orders import wields
from znutar.mail.names import AmbiguousNameError, Names, UnreadableError, Words, monster_parts, plain
from znutar.mail.verbs import Verb

_BARE_HANDS = re.compile(r" with (his |her |my )?(bare )?(hands|fists?)$")


def check_held(names: Names, crew: CrewId, order: Order, words: Words) -> None:
    view = names.view
    named, held = names.weapon(words), wields(view, crew, order)
    if named != held:
        holds = f"holds the {view.level.weapons[held].name}, and not" if held else "does not hold"
        raise UnreadableError(f"{view.name(crew)} {holds} the {view.level.weapons[named].name}")


def _aim(names: Names, words: Words) -> Use:
    parts = monster_parts(words)
    if parts is None:
        return Use(area=names.area(words))
    return Use(names.monster(words).number)


def _names_a_weapon(names: Names, words: Words) -> bool:
    try:
        names.weapon(words)
    except UnreadableError as error:
        return isinstance(error, AmbiguousNameError)
    return True


def _fire(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    """`WEAPON TARGET` or `TARGET with WEAPON`, where the weapon is optional and no `at` marks the join."""
    if "with" in words:
        join = words.index("with")
        if plain(words[join + 1 :]) not in (["it"], ["weapon"]):
            check_held(names, crew, order, words[join + 1 :])
        words = words[:join]
    if words[:1] in (["it"], ["one"], ["weapon"]):
        words = plain(words[1:])
    joins = [join for join in range(min(len(words), 12), 0, -1) if _names_a_weapon(names, words[:join])]
    if not words or (joins[:1] == [len(words)] and not _is_target(names, words)):
        raise UnreadableError("name a target: a monster, such as Adult 2, or an area")
    if not joins or _is_target(names, words):
        return _aim(names, words)
    join = next((join for join in joins if _is_target(names, plain(words[join:]))), joins[0])
    check_held(names, crew, order, words[:join])
    return _aim(names, plain(words[join:]))


def _is_target(names: Names, words: Words) -> bool:
    try:
        return bool(monster_parts(words) or names.area(words))
    except UnreadableError:
        return False


def _punch(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    return Punch(names.monster(_BARE_HANDS.sub("", " ".join(words)).split()).number)


def _attack(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    armed = (wields(names.view, crew, order) or "with" in words) and not _BARE_HANDS.search(" ".join(words))
    return (_fire if armed else _punch)(names, crew, order, words)


def _activate(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    if (
        words
        and list(words) not in (["fence"], ["it"])
        and not (stats := names.view.level.weapons[names.weapon(words)]).is_fence
    ):
        raise UnreadableError(f"the {stats.name} is no fence, so it cannot be activated")
    return Activate()


def _self_destruct(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    if list(words) not in ([], ["ship"]):
        raise UnreadableError("self-destruct takes no further words")
    return SelfDestruct()


ACTIONS = {
    "fire": Verb(
        _fire, ("throw", "use", "shoot", "toss", "hurl", "lob", "chuck", "zap", "spray", "stab", "inject", "open fire")
    ),
    "punch": Verb(_punch, ("kick", "stomp")),
    "attack": Verb(_attack, ("hit", "fight", "strike", "kill", "smash", "bash", "whack", "bite", "maul")),
    "activate": Verb(_activate, ("switch on", "turn on", "set up")),
    "self-destruct": Verb(_self_destruct, ("selfdestruct", "destruct", "blow up")),
}
