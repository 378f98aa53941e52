"""Who holds how many cards in a round of Old Maid, by its pairs and by what the players said."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from referee.game.calls import Call
from referee.game.entries import Out
from referee.rules import Variant
from referee.rules.hand_sizes import SURE, HandSizes, Step, Story

_LIKELY = 0.6
_SOMEBODY_ELSE = 0.2
"""How likely each other player is to have laid a pair, against one who is named in doubt."""

Marks = Sequence[tuple[int, Out]]
"""Each player who was marked as out or back in, with the id of the entry."""


def _in_order(pairs: Sequence[Call], marks: Marks) -> Iterator[Call | Out]:
    waiting = list(marks)
    for pair in pairs:
        while waiting and waiting[0][0] < pair.id:
            yield waiting.pop(0)[1]
        yield pair
    yield from (mark for _, mark in waiting)


def _likelihoods(pair: Call, players: Sequence[str], slip: float) -> list[float]:
    """Return how likely each player is to have laid it. In a doubt, the others get `slip`."""
    if pair.player not in players:
        return [1.0] * len(players)
    others = slip * bool(pair.doubts - {"cards"})
    return [1.0 if name == pair.player else others for name in players]


def _counted(
    count: HandSizes, players: Sequence[str], facts: Sequence[Call | Out], slip: float
) -> tuple[HandSizes, Call | None]:
    """Return the count after all the facts, and the pair at which it was lost, if there is one."""
    misfit = None
    for fact in facts:
        if isinstance(fact, Call):
            before, count = count, count.after_pair(_likelihoods(fact, players, slip))
            misfit = fact if count.is_lost and not before.is_lost else misfit
        elif fact.player in players:
            count = count.knowing(players.index(fact.player), fact.out)
    return count, misfit


def _size(seat: int, story: Story) -> int:
    return story.sizes[seat]


@dataclass(frozen=True)
class Holdings:
    players: Sequence[str]
    count: HandSizes
    misfit: Call | None
    """The first pair that its player cannot have laid. Nothing is sure from there on."""

    @classmethod
    def of(
        cls, variant: Variant, players: Sequence[str], pairs: Sequence[Call], marks: Marks
    ) -> "Holdings":
        # A mark that is taken back before another pair is laid was a slip.
        latest = {(sum(p.id < n for p in pairs), mark.player): (n, mark) for n, mark in marks}
        facts = [*_in_order(pairs, sorted(latest.values(), key=lambda mark: mark[0]))]
        dealt = HandSizes.as_dealt(variant, len(players))
        as_called, misfit = _counted(dealt, players, facts, 0)
        count, _ = _counted(dealt, players, facts, _SOMEBODY_ELSE)
        if as_called.is_lost:
            count = replace(count, overlooked=max(count.overlooked, _SOMEBODY_ELSE))
        return cls(players, count, misfit)

    @cached_property
    def _sizes(self) -> dict[str, tuple[int, float]]:
        seats = enumerate(self.players)
        return {name: self.count.likeliest(partial(_size, seat)) for seat, name in seats}

    def size(self, player: str) -> int | None:
        """Return how many cards the player held after the last pair, if that is likely enough."""
        size, chance = self._sizes.get(player, (0, 0))
        return size if chance > (_LIKELY if size else SURE) else None

    @property
    def out(self) -> set[str]:
        return {name for name in self.players if self.size(name) == 0}

    @property
    def up_next(self) -> str | None:
        """Whose turn came after the last pair, or None while opening pairs may still be laid."""
        seat, chance = self.count.likeliest(lambda s: None if s.step is Step.OPEN else s.to_play)
        return self.players[seat] if seat is not None and chance > _LIKELY else None

    def holders(self, is_guess: bool = False) -> tuple[str, ...] | None:
        """Return who has cards, if that is sure. With `is_guess`, it need only be likely."""
        holding, chance = self.count.likeliest(lambda story: tuple(map(bool, story.sizes)))
        names = tuple(name for name, holds in zip(self.players, holding, strict=True) if holds)
        return names if chance > (_LIKELY if is_guess else SURE) else None
