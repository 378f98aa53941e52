"""From a log to a state. It never raises: an entry that makes no sense is passed over."""

from collections.abc import Sequence
from dataclasses import replace

from referee.game.calls import Call
from referee.game.entries import (
    Change,
    Deal,
    End,
    Entry,
    FoulCall,
    Joined,
    Losers,
    NewRound,
    Out,
    PlayOff,
    Question,
    Redo,
    Ruling,
    Seating,
    Shown,
    Spoiled,
    Turn,
    Undo,
)
from referee.game.rounds import Round
from referee.game.state import State
from referee.rules import Foul, Variant, parse_face


def _can_be_undone(entry: Entry) -> bool:
    if isinstance(entry.body, Ruling | Joined):
        return entry.origin == "person"
    return isinstance(entry.body, Turn | FoulCall | End | Out | Losers | Shown | Seating | PlayOff)


def _undone(entries: Sequence[Entry]) -> tuple[set[int], list[int]]:
    """The ids that are undone, and those that redo can bring back, the next one last."""
    undone: set[int] = set()
    redoable: list[int] = []
    for entry in entries:
        match entry.body:
            case Undo(target=target) if target not in undone:
                undone.add(target)
                redoable.append(target)
            case Redo(target=target):
                undone.discard(target)
                redoable = [other for other in redoable if other != target]
            case _ if entry.origin == "person" and _can_be_undone(entry):
                redoable = []
    return undone, redoable


def _calls(variant: Variant, entries: Sequence[Entry], undone: set[int]) -> list[Call]:
    calls: dict[int, Call] = {}
    order: list[int] = []
    for entry in entries:
        if isinstance(body := entry.body, Turn | FoulCall):
            calls[entry.id] = replace(Call.of(entry, body), struck=entry.id in undone)
            after = body.after if isinstance(body, Turn) else None
            order.insert(order.index(after) + 1 if after in order else len(order), entry.id)

    # A person outranks the camera, whichever spoke last.
    for entry in sorted(entries, key=lambda entry: entry.origin == "person"):
        if isinstance(entry.body, Ruling) and entry.id not in undone:
            for change in entry.body.changes:
                if call := calls.get(change.target):
                    calls[call.id] = call.amended(change, entry.origin, variant.rule)

    for call in calls.values():
        about = calls.get(body.turn or 0) if isinstance(body := call.first.body, FoulCall) else None
        if about and (about.struck or (call.foul is Foul.INVALID_PAIR and about.match)):
            calls[call.id] = call.amended(
                Change(target=call.id, struck=True), "camera", variant.rule
            )
    return [calls[call_id] for call_id in order]


def _round_of(entry: Entry, state: State) -> Round:
    return state.rounds[min(max(entry.round, 1), len(state.rounds)) - 1]


def _apply(entry: Entry, state: State) -> None:
    played = _round_of(entry, state)
    match body := entry.body:
        case NewRound():
            state.rounds.append(Round(state.variant, len(state.rounds) + 1, body.players))
            state.seating = None
        case Seating():
            state.seating = body.players
        case PlayOff():
            state.playing_off = True
        case Deal():
            played.counted = body.count
        case Joined() if body.scores is not None or not played.has_told_score:
            played.joined = body
        case End():
            played.end = body
        case Out():
            played.out = played.out | {body.player} if body.out else played.out - {body.player}
        case Losers():
            played.named_losers = body.players
        case Shown():
            played.shown[body.purpose] = [parse_face(card) for card in body.cards]
            if body.purpose == "recount":
                played.recounted_after = entry.id
        case Question():
            state.asked.append(body)
        case Spoiled():
            state.spoiled.append(entry)


def fold(variant: Variant, entries: Sequence[Entry]) -> State:
    undone, redoable = _undone(entries)
    state = State(variant, [Round(variant, 1, variant.players)], playing_off=variant.play_off)
    for entry in entries:
        if entry.id not in undone:
            _apply(entry, state)
            state.to_undo = entry if _can_be_undone(entry) else state.to_undo
        elif redoable and entry.id == redoable[-1]:
            state.to_redo = entry
    for call in _calls(variant, entries, undone):
        _round_of(call.first, state).calls.append(call)
    return state
