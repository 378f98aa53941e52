"""One way in which the round may have gone so far."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple, TypeVar

from referee.rules.hand_sizes import HandSizes
from referee.umpire.costs import COSTS, HABITS
from referee.umpire.events import Call, Card, Touch
from vision.observation import Hand, Place

Price = Mapping[str, float]
"""How much is paid of each of `COSTS`."""
Receipts = tuple[Price, "Receipts"] | None

T = TypeVar("T")
_RECENT = 3


def total(price: Price) -> float:
    return sum([COSTS[name] * amount for name, amount in price.items()])


class Transit(NamedTuple):
    """How Passing Old Maid stands."""

    seat: int
    """Whose turn it is."""
    place: Place | None = None
    """The card that was passed to them, unless it has made a pair."""
    unmatched: Place | None = None
    """The card that the last player has still to pick up."""
    passes: int = 0
    """Since the last pair."""


class Hypothesis(NamedTuple):
    cost: float = 0.0
    paid: Receipts = None
    """Every price behind `cost`, the last first."""
    calls: tuple[Call, ...] = ()
    scores: tuple[int, ...] = ()
    won: tuple[str, ...] = ()
    """The faces in pairs, sorted."""
    due: int = 0
    """Whose turn it is, by their number in the round."""
    loose: tuple[Card, ...] = ()
    """Cards that are waiting for a partner."""
    is_third: bool = False
    """The loose card was turned by whoever had just missed."""
    last: Call | None = None
    last_cards: tuple[Card, ...] = ()
    dealt: int | None = None
    """How many cards the round has. None until play begins."""
    earlier: int = 0
    """Pairs that were won before watching began."""
    unseen: int = 0
    """Cards in play that the tracker does not see, less backs that it sees and are not in play."""
    has_miscounted: bool = False
    saw_the_deal: bool = False
    piled: frozenset[int] = frozenset()
    """Places whose backs are the tops of piles."""
    away: int = 0
    """Cards that a foul has taken out of the layout."""
    unwatched: float = 0.0
    """Seconds not watched since the last turn, or in Old Maid in the whole round."""
    watched_since: float = 0.0
    is_interrupted: bool = False
    """Some of them came after the loose card."""
    is_abandoned: bool = False
    is_cleared: bool = False
    """The last pair has gone and left the table bare, so what comes now is the next deal."""
    hands: tuple[tuple[Hand, ...], ...] = ()
    """Each player's, as they were last seen."""
    dithering: tuple[Touch, ...] = ()
    """Those since the last turn that lingered, and were taken to have turned no card."""
    piles: tuple[Place | None, ...] = ()
    is_delivered: bool = False
    """The last pair has reached a pile."""
    habits: frozenset[str] = frozenset()
    sizes: HandSizes | None = None
    """In Old Maid, if the deal and the players' seats or hands are known."""
    transit: Transit | None = None
    heaps: tuple[Place, ...] = ()
    """Where Old Maid's pairs have been laid, whoever's they are."""
    fans: tuple[Place, ...] = ()
    """Where cards have been seen in Old Maid's hands."""

    def paying(self, price: Price, **changes: Any) -> "Hypothesis":
        cost, habits, paid = self.cost, self.habits, (price, self.paid)
        for name, amount in price.items():
            if amount:
                cost += COSTS[name] * amount
                if name in self.habits:
                    cost, paid = cost + COSTS["habit"], ({"habit": 1}, paid)
                elif name in HABITS:
                    habits |= {name}
        return self._replace(cost=cost, paid=paid, habits=habits, **changes)

    def amending_last(self, call: Call) -> "Hypothesis":
        calls = tuple(call if other is self.last else other for other in self.calls)
        return self._replace(calls=calls, last=call)

    @property
    def pairs(self) -> int:
        return sum(self.scores) + self.earlier

    @property
    def state(self) -> Hashable:
        """Hypotheses that agree on this have the same future, and the same recent past."""
        return (
            self.scores, self.won, self.due, self.dealt, self.earlier, self.unseen, self.away,
            len(self.piled), self.is_third, self.is_abandoned, self.is_delivered,
            bool(self.unwatched), self.transit and (self.transit.seat, self.transit.passes),
            *[card.face or card.latest for card in self.loose],
            *[(c.player, c.faces, c.match, c.returned, c.foul) for c in self.calls[-_RECENT:]],
        )  # fmt: skip


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
