"""Whose hand it is, by where its arm comes from and the colours of its skin and sleeve."""

import math
from collections.abc import Sequence
from functools import lru_cache

from referee.rules import Side, Variant
from referee.umpire.costs import SAME_PLAYER
from vision.observation import Hand, Point

_REMEMBERED = 6
_STRANGER = 0.01
"""The chance that a card was handled for a player by somebody else, or the hand was mistaken."""
_ILL_SEEN = 0.15
"""The most that colours can say against a hand from the right seat: they are often mistaken."""
_USUAL = {"shoulder": 0.2, "skin tone": 0.2, "skin hue": 0.07, "sleeve": 0.2}
"""How far one player's hands may well differ, from one card to another."""
_CLEAREST = 5.0
"""The most that two hands can say for being one player's, in nats."""
_TEAM_SPREAD = 0.3
"""How far apart its members' shoulders may well be."""
_BEARINGS = {Side.RIGHT: 0, Side.NEAR: 90, Side.LEFT: 180, Side.FAR: 270}
_SIDE_SPAN, _SEAT_SPREAD, _SHARED_SPREAD = 80, 22, 13
"""Degrees, as seen from the middle of the picture. Those who share a side have less room."""


def differences(a: Hand, b: Hand) -> dict[str, float]:
    """How much of each of `SAME_PLAYER` is earned. Logarithms, since a large slip is not rare."""
    steps = [x - y for x, y in zip(a.skin, b.skin, strict=True)]
    tone = sum(steps) / 3
    gaps = {
        "shoulder": math.dist(a.shoulder, b.shoulder),
        "skin tone": abs(tone),
        "skin hue": math.dist(steps, (tone,) * 3),
        "sleeve": math.dist(a.sleeve, b.sleeve) if a.sleeve and b.sleeve else 0,
    }
    earned = {name: -math.log1p((gap / _USUAL[name]) ** 2) for name, gap in gaps.items()}
    return {"alike": 1, "no sleeve": -float(not (a.sleeve and b.sleeve)), **earned}


@lru_cache(maxsize=256)
def likeness(a: Hand, b: Hand) -> float:
    odds = sum(SAME_PLAYER[name] * amount for name, amount in differences(a, b).items())
    return math.exp(min(odds, _CLEAREST))


def _from_one_seat(a: Hand, b: Hand) -> float:
    """A team's members have nothing in common but where they stand."""
    return 0.05 + 8 * math.exp(-0.5 * (math.dist(a.shoulder, b.shoulder) / _TEAM_SPREAD) ** 2)


def are_alike(a: Hand, b: Hand) -> bool:
    return likeness(a, b) > 1


def remembering(hands: tuple[Hand, ...], hand: Hand) -> tuple[Hand, ...]:
    return (*hands[1 - _REMEMBERED :], hand)


def _bearing(variant: Variant, name: str) -> float | None:
    """Those who share a side sit along it clockwise, whoever deals."""
    if (side := variant.seat_of(name)) is None:
        return None
    players = variant.players
    first = next((n for n, other in enumerate(variant.seats) if other is not side), 0)
    sharing = [p for p in (*players[first:], *players[:first]) if variant.seat_of(p) is side]
    return _BEARINGS[side] + _SIDE_SPAN * ((sharing.index(name) + 0.5) / len(sharing) - 0.5)


class Players:
    def __init__(self, variant: Variant, names: Sequence[str]) -> None:
        """`names` are in this round's order of play."""
        self._bearings = [_bearing(variant, name) for name in names]
        self._is_team = [len(variant.teams.get(name, ())) > 1 for name in names]
        sides = [variant.seat_of(name) for name in names]
        self._spreads = [_SHARED_SPREAD if sides.count(s) > 1 else _SEAT_SPREAD for s in sides]

    def likelihood(self, hand: Hand, player: int, known: tuple[Hand, ...]) -> float:
        """How much likelier `hand` is if it is this player's, than if it is just anybody's."""
        compare = _from_one_seat if self._is_team[player] else likeness
        odds = sum(compare(hand, other) for other in known) / len(known) if known else 1
        seat = self.by_seat(hand.shoulder, player)
        if self._bearings[player] is not None:
            odds = max(odds, _ILL_SEEN * min(seat, 1))
        return odds * seat

    def by_seat(self, spot: Point, player: int) -> float:
        """The same, by the way from the picture's middle to `spot` alone."""
        if (bearing := self._bearings[player]) is None:
            return 1
        off = (math.degrees(math.atan2(*spot[::-1])) - bearing + 180) % 360 - 180
        return 0.03 + 5 * math.exp(-0.5 * (off / self._spreads[player]) ** 2)


def against_the_rest(likelihoods: Sequence[float]) -> list[float]:
    """Each player's cost, in nats, from their likelihoods of one hand."""
    mean = sum(likelihoods) / len(likelihoods)
    return [-math.log(_STRANGER + (1 - _STRANGER) * each / mean) for each in likelihoods]


def as_a_stranger(likelihoods: Sequence[float]) -> float:
    """What it costs that a hand is like no player's, whoever it is then taken for."""
    return -math.log(min(_STRANGER + max(likelihoods), 1))
