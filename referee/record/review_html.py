"""The review of a game as a part of its report, which has no script and loads nothing."""

import math
from collections import Counter
from collections.abc import Mapping
from html import escape
from typing import get_args

from referee.game.memory import Mark
from referee.game.review import RoundReview, review
from referee.game.state import State
from referee.rules import parse_face

_COLOURS = "#b45309", "#0369a1", "#7e22ce", "#3f7d12", "#be185d", "#0f766e", "#44403c"
_DASHES = "", "8 4", "2 4"
_WIDTH, _HEIGHT, _MARGIN, _LABELS = 460, 200, 20, 160


def review_html(state: State) -> str:
    names = state.variant.names
    return "".join(
        f"<h2>Review of round {played.number}</h2>{_graph(played)}"
        + (
            ""
            if state.variant.is_old_maid
            else _memory(played) + _map(played, names) + _turns(played, names)
        )
        for played in review(state)
    )


def _graph(played: RoundReview) -> str:
    totals = [dict.fromkeys(played.players, 0), *(turn.pairs for turn in played.turns)]
    most, lines = max(1, *totals[-1].values()), []
    for row, name in enumerate(played.players):
        points = " ".join(
            f"{_MARGIN + _WIDTH * n / max(len(totals) - 1, 1):.0f},"
            f"{_MARGIN + _HEIGHT * (1 - pairs[name] / most):.0f}"
            for n, pairs in enumerate(totals)
        )
        pen = f'stroke="{_COLOURS[row % len(_COLOURS)]}" stroke-dasharray="{_DASHES[row % 3]}"'
        x, y = _WIDTH + 2 * _MARGIN, _MARGIN * (row + 1)
        lines.append(
            f'<g fill="none" stroke-width="3" {pen}><polyline points="{points}"/>'
            f'<path d="M{x} {y - 5}h24"/></g>'
            f'<text x="{x + 30}" y="{y}">{totals[-1][name]} {escape(name)}</text>'
        )
    size = f"{_WIDTH + 2 * _MARGIN + _LABELS} {_HEIGHT + 2 * _MARGIN}"
    drawn = "".join(lines)
    return f'<svg role="img" aria-label="Pairs, turn by turn" viewBox="0 0 {size}">{drawn}</svg>'


def _memory(played: RoundReview) -> str:
    rows = []
    for name in played.players:
        marks = Counter(turn.mark for turn in played.turns if turn.player == name)
        took, had = played.memory.get(name, (0, 0))
        figure = f"{took / had:.0%} ({took} of {had})" if had else "not tested"
        rows.append(f"<tr><td>{escape(name)}<td>{figure}")
        rows += [f"<td>{marks[mark]}" for mark in get_args(Mark)]
    heads = "".join(f"<th>{head}" for head in ("player", "memory", *get_args(Mark)))
    caveat = "" if played.is_whole else " Some cards were not seen, so the marks may be out."
    return (
        f"<table><tr>{heads}{''.join(rows)}</table><p>Memory is the share that a player took of "
        f"the pairs that perfect play would have taken from the same first cards.{caveat}"
    )


def _label(code: str | None, names: Mapping[str, str]) -> str:
    return names.get(code, str(parse_face(code))) if code else "?"


def _map(played: RoundReview, names: Mapping[str, str]) -> str:
    faces: dict[int | None, str] = {}
    for turn in reversed(played.turns):
        faces |= {spot: card for spot, card in zip(turn.spots, turn.cards, strict=True) if card}
    dealt = {n: spot.corners for n, spot in enumerate(played.spots) if not spot.since}
    if not dealt:
        return ""
    cards = []
    for number, corners in dealt.items():
        (x0, y0), _, (x2, y2), _ = corners
        label = _label(faces.get(number), names).removeprefix("picture ")
        cards.append(
            f'<polygon points="{" ".join(f"{x:g},{y:g}" for x, y in corners)}" fill="#fff" '
            f'stroke="#888"/><text x="{(x0 + x2) / 2:g}" y="{(y0 + y2) / 2:g}" '
            f'font-size="{min(0.4, 1.6 / len(label)) * math.dist(*corners[:2]):.0f}" '
            f'fill="{"#c4161c" if label[-1] in "♦♥" else "#000"}">{escape(label)}</text>'
        )
    xs, ys = zip(*(corner for corners in dealt.values() for corner in corners), strict=True)
    box = f"{min(xs) - 2:g} {min(ys) - 2:g} {max(xs) - min(xs) + 4:g} {max(ys) - min(ys) + 4:g}"
    return (
        f'<svg role="img" aria-label="The table, as it was dealt" viewBox="{box}" '
        f'text-anchor="middle" dominant-baseline="central">{"".join(cards)}</svg>'
    )


def _turns(played: RoundReview, names: Mapping[str, str]) -> str:
    items = (
        f"{turn.player or 'Somebody'}: {' and '.join(_label(card, names) for card in turn.cards)}"
        + (f", {turn.mark}" if turn.mark else "")
        for turn in played.turns
    )
    return f"<ol>{''.join(f'<li>{escape(item)}' for item in items)}</ol>"
