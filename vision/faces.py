"""The names of what a card can show, and the order in which the readers score them."""

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")

JOKER = "joker"
BACK = "back"
PICTURE = "picture"
NOTHING = "nothing"
BARE = "bare"
"""The table, where a card has lain."""

SURE = 0.95
"""The confidence at which the referee will rule."""

KINDS = (*RANKS, JOKER, BACK, PICTURE, NOTHING)
STANDARD_FACES = tuple(rank + suit for rank in RANKS for suit in SUITS)
FACES = (*STANDARD_FACES, JOKER, BACK, PICTURE, NOTHING)
