"""A made-up table, which shows an umpire observations with no pixels behind them."""

from dataclasses import replace

from referee.game.log import Game
from referee.rules import Variant
from referee.umpire import Umpire
from vision.observation import Hand, Observation, Place

DEAL = "AS AH KS KH  QS QH JS JH  AC AD KC KD  QC QD JC JD"
"""Each even place pairs with the next."""
WIDTH, HEIGHT = 100, 140
BACK, BARE = {"back": 1.0}, {"bare": 1.0}
LONG_AGO = -99.0

SHOULDERS = {
    "right": (0.65, 0.0),
    "left": (-0.65, 0.0),
    "far": (0.0, -0.45),
    "near": (0.0, 0.45),
    "near left": (-0.15, 0.45),
    "near right": (0.15, 0.45),
}
SEATS = {"A": "right", "B": "left", "Ann": "far", "parent": "near"}
COLOURS = {
    "A": ((0.05, 0.25, 0.55), (0.7, -0.2, -0.6)),
    "B": ((-0.35, -0.1, 0.25), (-0.7, -0.6, 0.6)),
    "Ann": ((-0.9, -0.7, -0.3), (-0.5, 0.6, 0.7)),
    "parent": ((0.2, 0.3, 0.5), (-1.2, -1.2, -1.2)),
}
"""Each person's skin and sleeve."""
PILES = {"A": (8, 1), "B": (-4, 1), "Ann": (1.5, -2)}
"""In columns and rows of the layout."""


def corners(column, row):
    x, y = 700.0 + 130 * column, 300.0 + 170 * row
    return (x, y), (x + WIDTH, y), (x + WIDTH, y + HEIGHT), (x, y + HEIGHT)


def clear(face):
    return {face: 0.999} if isinstance(face, str) else face


class Table:
    """Cards that are dealt lie face down, four to a row, at places numbered from 0.

    Those given here lay there before watching began, and a dash is a place whose card had gone.
    `by` is whose hand is seen to do a thing. With None, no hand is made out.
    """

    def __init__(self, deal="", game=None, **settings):
        self.game = game or Game.start(
            Variant(**{"players": ("A", "B"), "ranks": "J-A"} | settings)
        )
        self.umpire, self.time = Umpire(self.game), self.game.time
        self.seats, self.colours = dict(SEATS), dict(COLOURS)
        self.places, self.faces, self.piles, self.observations = {}, {}, {}, []
        self.size = None
        self._shown, self._hands, self._looked_away_at = (), (), None
        for number, face in enumerate(deal.split()):
            self.faces[number] = clear(face)
            if face != "-":
                outline = corners(number % 4, number // 4)
                self.places[number] = Place(number, outline, BACK, self.time, LONG_AGO)
        self.wait(2)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.time = round(self.time + 0.1, 1)
            if self._looked_away_at is None:
                self._show()

    def _show(self, unwatched=0.0):
        places = tuple(self.places.values())
        self._shown = self._shown if places == self._shown else places
        self.observations.append(
            Observation(self.time, self._shown, self._hands, unwatched, size=self.size)
        )
        self.umpire.see(self.observations[-1])

    def look_elsewhere(self):
        self._looked_away_at = self.time

    def look_again(self, wait=1):
        """What is as it was seems never to have changed, and the rest to have done so just now."""
        before, now = {place.id: place for place in self._shown}, self.time
        for number, place in list(self.places.items()):
            if number in before and before[number].reading == place.reading:
                self.places[number] = before[number]
            else:
                self.change(number, since=now, laid=now, hand=None)
        unwatched, self._looked_away_at = now - self._looked_away_at, None
        self._show(unwatched)
        self.wait(wait)

    def hand(self, by, tip=(0.0, 0.0)):
        """It is never measured twice quite alike."""
        if by is None:
            return None
        error = (round(self.time * 10) % 7 - 3) / 100
        measures = SHOULDERS[self.seats[by]], *self.colours[by]
        return Hand(tip, *(tuple(value + error for value in part) for part in measures))

    def change(self, number, **fields):
        self.places[number] = replace(self.places[number], **fields)

    def cover(self, *numbers, covered=True):
        for number in numbers:
            self.change(number, covered=covered)

    def reach(self, *numbers, by=None, seconds=0.3):
        """A hand is over some places for a moment."""
        hand = self.hand(by, self.places[numbers[0]].centre)
        self._hands = (hand,) if hand else ()
        self.cover(*numbers)
        self.wait(seconds)
        self.cover(*numbers, covered=False)
        self._hands = ()
        return hand

    def become(self, reading, *numbers, hand=None, **fields):
        for number in numbers:
            outline = self.places[number].corners
            place = Place(number, outline, reading, self.time, self.time, hand=hand)
            self.places[number] = replace(place, **fields)

    def put(self, face, spot, up=False, by=None, wait=0.5, **fields):
        """A card in a new place."""
        number, outline = len(self.faces), corners(*spot)
        self.faces[number] = clear(face)
        self.places[number] = Place(number, outline, BARE, self.time, self.time)
        reading, hand = clear(face) if up else BACK, self.hand(by, outline[0])
        self.become(reading, number, hand=hand, **fields)
        self.wait(wait)
        return number

    def deal(self, cards):
        """In view of the camera, on to new places."""
        dealt = [self.put(f, (n % 4, n // 4), wait=0.3) for n, f in enumerate(cards.split())]
        self.wait(2)
        return dealt

    def flip(self, number, by=None, reading=None, wait=0.7):
        self.become(reading or self.faces[number], number, hand=self.reach(number, by=by))
        self.wait(wait)

    def turn_back(self, *numbers, by=None, wait=0.6):
        self.become(BACK, *numbers, hand=self.reach(*numbers, by=by))
        self.wait(wait)

    def touch(self, number, by, seconds=1.0, disturbs=True, wait=0.6):
        """By default, as when a card is tipped up for its player alone to see, and dropped."""
        self.reach(number, by=by, seconds=seconds)
        if disturbs:
            self.change(number, disturbed=self.time)
        self.wait(wait)

    def take(self, *numbers, pile=None, by=None, wait=1.5):
        self.become(BARE, *numbers, hand=self.reach(*numbers, by=by))
        if pile:
            self.wait(0.6)
            if pile in self.piles:
                self.touch(self.piles[pile], by or pile, seconds=0.4, wait=0)
            else:
                self.piles[pile] = self.put("AS", PILES[pile], by=by or pile, wait=0)
        self.wait(wait)

    def miss(self, first, second, by=None, back_by=None):
        self.flip(first, by)
        self.flip(second, by, wait=1.2)
        self.turn_back(first, second, by=back_by or by, wait=1.5)

    def pair(self, first, second, by=None, pile=None):
        self.flip(first, by)
        self.flip(second, by)
        self.take(first, second, pile=pile, by=by)

    def clear_up(self, *firsts, by):
        """One player takes the pairs that begin at these places."""
        for first in firsts:
            self.pair(first, first + 1, by, pile=by)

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
            for played in self.state.rounds
            for c in played.turns
        ]

    @property
    def fouls(self):
        """Every one that was called, even if it was withdrawn."""
        return [(str(call.foul), call.player) for call in self.state.calls.values() if call.foul]

    @property
    def asked(self):
        """The topic of every question so far, answered or not."""
        return [question.topic for question in self.state.asked]


def under_way(**settings):
    """A to play, with both players' hands and piles known, and the first twelve cards left."""
    table = Table(DEAL, **settings)
    table.pair(12, 13, "A", pile="A")
    table.miss(8, 10, "A")
    table.pair(14, 15, "B", pile="B")
    table.miss(9, 11, "B")
    return table
