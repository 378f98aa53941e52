"""`cardref track`, and what `watch` makes of seats."""

import cv2

from datasets.films.stills import laid_out
from referee.rules import Variant
from tests.support.command import cardref, json_lines
from tests.support.films import DEAL, SMALL_OPTIONS, plain_style, scripted
from tests.support.games import faces


def test_track_says_what_lies_on_the_table_whenever_it_changes(small_film):
    lines = json_lines("track", small_film)
    tables = [
        {card["id"]: card["card"] for card in line["cards"] if card["sure"]} for line in lines
    ]
    assert [line["time"] for line in lines] == sorted({line["time"] for line in lines})
    deal = next(table for table in tables if list(table.values()) == ["back"] * 8)
    shown = {(place, table[place]) for table in tables for place in deal.keys() & table.keys()}
    assert sorted(face for _, face in shown if face != "back") == sorted(DEAL.split())
    cards = [card for line in lines for card in line["cards"]]
    assert {tuple(card) for card in cards} == {("id", "card", "sure", "covered", "corners")}
    assert {card["covered"] for card in cards} == {True, False}
    for card in lines[tables.index(deal)]["cards"]:
        assert [0 <= x <= 640 and 0 <= y <= 360 for x, y in card["corners"]] == [True] * 4


def test_track_speaks_plainly_of_a_folder_of_photos_and_stores_nothing(art, tmp_path, home):
    for number, cards in enumerate(("QS 7H", "QS 2C 2C")):
        image = laid_out(art, 1, Variant(), plain_style(art), faces(cards)).image
        cv2.imwrite(str(tmp_path / f"{number}.jpg"), image)
    lines = cardref("track", tmp_path).stdout.splitlines()
    assert [line.split(maxsplit=1)[1] for line in lines] == ["7H, QS", "2C ×2, QS"]
    assert not home.exists()


def test_seats_are_taken_as_people_type_them_and_are_stored(art, small_film, store):
    seats = scripted(art).truth.seats
    typed = ", ".join(seats).title()
    *_, result = json_lines("watch", small_film, *SMALL_OPTIONS, "--seats", typed, "--save")
    assert (result["scores"], result["sure"]) == ({"A": 2, "B": 2}, True)
    [game] = store.games()
    assert list(store.read(game.id).variant.seats) == seats
