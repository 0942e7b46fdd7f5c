"""The player's progress in words, for the screens that show it."""

from collections.abc import Sequence
from datetime import date

from game import modules
from game.model.endings import Result
from userinput.errors import InputError
from znutar.session import bests
from znutar.storage import progress as stored
from znutar.storage.progress import Caveat, PastGame, Progress
from znutar.text.wording import counted, points
from znutar.window.screens.page import legible

CAVEATS = {
    Caveat.WATCHED: "the AI played both sides",
    Caveat.BOTH_SIDES: "people played both sides",
    Caveat.BRANCHED: "played on from another game",
    Caveat.SEEDED: "the seed was chosen",
    Caveat.PRACTICE: "a practice attempt",
    Caveat.REPEATED: "this deal was finished before",
    Caveat.AI_PLAYED: "the AI played for you",
}
_RESULTS = {
    Result.CREW: "Crew won",
    Result.MONSTERS: "Monsters won",
    Result.DRAW: "Draw",
    Result.UNFINISHED: "Out of time",
}


def recall() -> tuple[Progress, str]:
    """The progress; or none, and why. A file that will not open must not keep anyone from playing."""
    try:
        return stored.load(), ""
    except InputError as error:
        return stored.EMPTY, legible(str(error))


def day_name(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"


def opponent_name(opponent: str) -> str:
    return f"{opponent.title()} AI" if opponent in ("easy", "normal", "hard") else legible(opponent)


def level_name(game: PastGame) -> str:
    own_dice = f"{game.system} dice" if game.system != modules.STANDARD else "custom"
    return legible(f"{game.title} ({own_dice})" if game.level.startswith("#") else game.title)


def matchup(game: PastGame) -> str:
    return f"{game.side.title()} against {opponent_name(game.opponent)}" if game.side else ""


def outcome(game: PastGame) -> str:
    decided = game.side and game.result in (Result.CREW, Result.MONSTERS)
    return ("Won" if game.won else "Lost") if decided else _RESULTS[game.result]


def figures(game: PastGame) -> str:
    crews = [f"score {points(game.score)}", counted(game.survivors, "survivor")] * (game.result is Result.CREW)
    return ", ".join([counted(game.turns, "turn") if game.turns else "Ended in the set-up", *crews])


def no_best(game: PastGame) -> str:
    return f"Sets no best: {CAVEATS[game.caveats[0]]}" if game.caveats else ""


def best_figures(best: bests.Best) -> str:
    highest, fastest = best.highest, best.fastest
    parts = [f"Won {len(best.wins)} of {len(best.games)}"]
    parts += [f"best score {points(highest.score)}"] if highest else []
    parts += [f"fastest win {counted(fastest.turns, 'turn')}"] if fastest else []
    return ", ".join(parts)


def best_picture(best: bests.Best) -> tuple[str, str]:
    return "icon", "crown" if best.wins else "flag"


def news(games: Sequence[PastGame], game: PastGame) -> str:
    """The records that `game` set when it was played."""
    best = bests.bests(games[: games.index(game) + 1]).get(bests.Contest.of(game))
    if game.caveats or not (best and game.won):
        return ""
    if len(best.wins) == 1:
        return "Your first win here!"
    broken = ["best score"] * (best.highest is game) + ["fastest win"] * (best.fastest is game)
    return f"Your {' and '.join(broken)}!" if broken else ""
