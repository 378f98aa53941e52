"""A hypothesis's call as the log has it: a new turn, or the changes to one that was made."""

from collections.abc import Iterator, Sequence

from referee.game.calls import Call as LoggedCall
from referee.game.entries import Change, Corners, Doubt, Turn, TwoCards
from referee.rules import Variant
from referee.umpire.agreement import SURE, Agreement
from referee.umpire.events import Call
from vision.observation import Observation, Place

_SHAKEN = 0.7
"""In play a doubt comes back only under this chance, so that none flickers."""


def doubts_of(call: Call, agreement: Agreement, variant: Variant) -> frozenset[Doubt]:
    doubts = set(agreement.doubts(call))
    # A picture that was shown need have no name: names are only for telling pictures apart.
    if variant.has_pictures and all(call.spells):
        doubts -= {"cards"} if not variant.pictures and agreement.happened >= SURE else set()
    elif None in call.faces:
        doubts.add("cards")
    return frozenset(doubts - ({"player"} if call.player is None else set()))


def _named(call: Call, doubts: frozenset[Doubt]) -> TwoCards:
    """A card that was never shown is named only once nothing else can have been it."""
    first, second = (
        face if shown or "cards" not in doubts else None
        for face, shown in zip(call.faces, call.spells, strict=True)
    )
    return first, second


def corners_of(place: Place) -> Corners:
    return tuple((round(x), round(y)) for x, y in place.corners)


def as_turn(
    call: Call,
    agreement: Agreement,
    doubts: frozenset[Doubt],
    places: Sequence[Place | None],
    table: Observation,
    after: int | None,
) -> Turn:
    readings = (sorted(p.reading.items(), key=lambda item: -item[1]) if p else [] for p in places)
    return Turn(
        player=call.player,
        cards=_named(call, doubts),
        match=call.match,
        doubts=tuple(sorted(doubts)),
        confidence=round(min(agreement.verdict, 1), 4),
        places=tuple(corners_of(table.in_picture(p)) if p else None for p in places),
        on_table=tuple(corners_of(p) if p else None for p in places),
        readings=tuple(dict(reading[:3]) for reading in readings),
        after=after,
    )


def changes_to(
    logged: LoggedCall, call: Call, agreement: Agreement, variant: Variant, is_final: bool
) -> Iterator[Change]:
    """What makes `logged` say what `call` does. Once it `is_final`, every doubt is owned up to."""
    doubts = doubts_of(call, agreement, variant)
    cards = logged.cards if set(logged.cards) == set(_named(call, doubts)) else _named(call, doubts)
    parts: tuple[tuple[Doubt, str, object, float], ...] = (
        ("cards", "cards", cards, agreement.cards),
        ("verdict", "match", call.match, agreement.verdict),
        ("player", "player", call.player, agreement.player),
    )
    for part, field, value, chance in parts:
        is_doubted, was_doubted = part in doubts, part in logged.doubts
        if getattr(logged, field) != value:
            is_due = is_final or chance > 0.5 or not was_doubted
        elif is_doubted:
            is_due = not was_doubted and (chance < _SHAKEN or (is_final and call.scores))
        else:
            is_due = was_doubted
        if is_due and value is not None and (value != (None, None) or value != logged.cards):
            change = Change.model_validate(
                {"target": logged.id, field: value, "sure": not is_doubted}
            )
            before, logged = logged, logged.amended(change, "camera", variant.rule)
            if (getattr(before, field), before.doubts) != (getattr(logged, field), logged.doubts):
                yield change
    if logged.returned != call.returned:
        yield Change(target=logged.id, returned=call.returned)
