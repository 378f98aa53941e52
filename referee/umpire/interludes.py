"""Whether the pause before a turn of Pelmanism held misses that were only tipped up."""

from collections.abc import Sequence
from statistics import median

from referee.umpire.events import Showing, Touch
from referee.umpire.evidence import RoundEvidence
from referee.umpire.rota import Interlude

# Seconds.
_QUICKEST_MISS, _SHORTEST_TIP, _LONGEST_TIP, _SLACK = 1.5, 0.55, 1.6, 0.3
_POINTED_AT, _ANY_PLAYER_AFTER = 2.5, 8.0

_MOST_UNSEEN = 3
_AS_MANY_TIPS = 0.65, 0.27, 0.08
"""The chances that a tipped miss gives two touches, one, and none."""
_ONE_MORE, _STRAY = 0.3, 0.12
"""The chances that an idle touch is followed by another, and that a miss has one too many."""
_SLOW, _HURRIED = 0.2, 0.02
"""The shares of pauses that have time for a miss and hold none, and the other way round."""


def _tips(touches: Sequence[Touch], began: float, first: Showing) -> list[Touch]:
    """Return the touches, one after another, that may have tipped a card up before `first`."""
    during = [touch for touch in touches if began < touch.began < touch.time < first.time]
    # A finger on the card that is then turned was only pointing at it.
    pointing = (touch.began for touch in during if touch.place.widths_to(first.place) < 1)
    until = min((time for time in pointing if time > first.time - _POINTED_AT), default=first.time)
    tips: list[Touch] = []
    for touch in during:
        is_next = all(touch.began > t.time - _SLACK and touch.place != t.place for t in tips[-1:])
        is_tip = _SHORTEST_TIP < touch.time - touch.began < _LONGEST_TIP
        tips += [touch] * (is_next and is_tip and touch.time < until + _SLACK)
    # One touch just before the card leaves no time for a second.
    return tips if tips and tips[0].time < first.time - 1 else []


def interlude(
    evidence: RoundEvidence, began: float, first: Showing, pauses: Sequence[float]
) -> Interlude:
    """Weigh the pause from `began` to a turn's first card. `pauses` are the earlier ones."""
    gaps = (gap for gap in evidence.gaps if began - 1 < gap.time <= first.time + 1)
    # A jump before the first turn is taken seriously, since no later play could show it up.
    least = 0.5 * (began == evidence.dealt_at)
    unwatched = sum(max(gap.chance, least) * max(gap.seconds - _QUICKEST_MISS, 0) for gap in gaps)
    tips = _tips(evidence.touches, began, first)
    count, spare = len(tips), first.time - began - (median(pauses) if pauses else _QUICKEST_MISS)
    likelihoods = [_SLOW if spare > _QUICKEST_MISS and pauses and not count else 1]
    for misses in range(1, _MOST_UNSEEN + 1):
        lacking = 2 * misses - count
        tipped = _AS_MANY_TIPS[min(max(lacking, 0), 2)] * _STRAY ** max(-lacking, 0)
        likelihoods.append(tipped * (1 if spare > misses * _QUICKEST_MISS else _HURRIED))
    return Interlude(
        tuple(likelihoods),
        dithered=((1 - _ONE_MORE) * _ONE_MORE ** (count - 1), 0) if count else (0.1, 1),
        hands=tuple(touch.hand for touch in tips)[-4:],
        unwatched=min(unwatched / _ANY_PLAYER_AFTER, 1),
    )
