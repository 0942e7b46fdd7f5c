"""The whole truth of a game: the View and the secrets."""

from msgspec import Struct

from game.chance import Stream
from game.model.effects import Effect
from game.pieces import WeaponId
from game.view import View


class Secrets(Struct, frozen=True):
    effects: dict[WeaponId, Effect]
    dice: Stream


class State(Struct, frozen=True):
    view: View
    secrets: Secrets
