"""A made-up table, which shows an umpire snapshots with no pixels behind them."""

from dataclasses import replace

from referee.game.log import Game
from referee.rules import Variant
from referee.umpire import umpire_for
from referee.umpire.blinkers import Blinkers
from vision.snapshot import Place, Presence, Snapshot

WIDTH, HEIGHT = 100, 140
SEATS = {"A": (1.0, 0.5), "B": (0.0, 0.5), "C": (0.5, 0.0)}
PILES = {"A": (9, 1), "B": (-4, 1)}
"""In columns and rows of the layout."""
BACK = {"back": 1.0}


def corners(column, row):
    x, y = 600 + 130 * column, 200 + 170 * row
    return (x, y), (x + WIDTH, y), (x + WIDTH, y + HEIGHT), (x, y + HEIGHT)


def clear(face):
    return {face: 0.999} if isinstance(face, str) else face


class Table:
    """Cards that are dealt lie face down, four to a row, at places numbered from 0."""

    def __init__(self, deal="", game=None, **settings):
        self.game = game or Game.start(
            Variant(**{"players": ("A", "B"), "ranks": "J-A"} | settings)
        )
        self.umpire, self.blinkers = umpire_for(self.game), Blinkers()
        self.time, self.gaps, self.watched = self.game.time, 0, True
        self.places, self.faces = {}, {}
        self.dealt = self.deal(deal)

    def deal(self, cards):
        dealt = [self.put(f, (n % 4, n // 4), wait=0) for n, f in enumerate(cards.split())]
        self.wait(2)
        return dealt

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.time = self.game.time = round(self.time + 0.1, 1)
            snapshot = Snapshot(self.time, dict(self.places), self.gaps)
            if self.watched and (table := self.blinkers.filter(snapshot)):
                self.umpire.see(table)

    def change(self, number, **fields):
        self.places[number] = replace(self.places[number], **fields)

    def become(self, presence, *numbers):
        for number in numbers:
            self.change(number, presence=presence, presence_since=self.time)

    def put(self, face, spot, up=False, by=None, wait=0.5, **fields):
        """A card in a new place."""
        number = len(self.places)
        self.faces[number] = clear(face)
        self.places[number] = Place(
            number,
            corners(*spot),
            clear(face) if up else BACK,
            self.time,
            presence_since=self.time,
            laid=self.time,
            reach=SEATS.get(by),
            **fields,
        )
        self.wait(wait)
        return number

    def flip(self, number, by=None, reading=None, wait=0.6):
        self.change(
            number, reading=reading or self.faces[number], since=self.time, reach=SEATS.get(by)
        )
        self.become(Presence.SEEN, number)
        self.wait(wait)

    def turn_back(self, *numbers, wait=0.6):
        for number in numbers:
            self.change(number, reading=BACK, since=self.time)
        self.become(Presence.SEEN, *numbers)
        self.wait(wait)

    def take(self, *numbers, pile=None, by=None, wait=1.5):
        self.become(Presence.GONE, *numbers)
        if pile:
            self.put("AS", PILES[pile], by=by or pile, wait=0)
        self.wait(wait)

    def miss(self, first, second, by=None):
        self.flip(first, by)
        self.flip(second, by)
        self.turn_back(first, second, wait=2)

    def pair(self, first, second, by=None, pile=None):
        self.flip(first, by)
        self.flip(second, by)
        self.take(first, second, pile=pile, by=by)

    def look_elsewhere(self):
        self.watched = False

    def look_again(self, seconds=1):
        self.watched, self.gaps = True, self.gaps + 1
        self.wait(seconds)

    def lay(self, cards, spot=(0, 0), by=None, wait=1.5):
        """Old Maid's pair, with the second card over the first."""
        first, second = cards.split() if isinstance(cards, str) else cards
        under = self.put(first, spot, True, by, wait=0, showing=0.5)
        return under, self.put(second, (spot[0] + 0.4, spot[1]), True, by, wait)

    @property
    def state(self):
        return self.game.state

    @property
    def turns(self):
        """Each as its player, its cards, and a question mark if it is unsure."""
        return [
            " ".join([c.player or "-", *(card or "?" for card in c.cards)]) + " ?" * (not c.sure)
            for c in self.state.calls.values()
            if not c.foul
        ]

    @property
    def fouls(self):
        return [(str(call.foul), call.player) for call in self.state.calls.values() if call.foul]
