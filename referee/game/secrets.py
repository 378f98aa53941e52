"""Cards that were removed unseen and shown to the camera, which the end of a round gives away."""

from referee.game.entries import Body, Entry, Spoiled
from referee.game.fold import fold
from referee.game.log import Game
from referee.game.plausibility import ImplausibleError


def note_if_revealing(game: Game, tap: Body, round_number: int | None, insist: bool) -> None:
    """A tap that would end such a round is refused unless insisted on, and then noted for all."""
    played, last = game.state.round, game.entries[-1]
    if played.over or played.secret is None:
        return
    number = round_number or played.number
    entry = Entry(id=last.id + 1, round=number, time=last.time, origin="person", body=tap)
    if fold(game.variant, [*game.entries, entry]).round.over:
        if not insist:
            raise ImplausibleError(
                "that ends the round and shows which cards were set aside, and everybody is told"
            )
        game.add(Spoiled(about=played.secret), "person")
