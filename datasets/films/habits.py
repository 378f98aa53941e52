"""The ways in which a game can be played untidily, and filmed badly."""

from enum import StrEnum


class Habit(StrEnum):
    """Something that players do which is no foul."""

    TURNED_LIKE_PAGES = "turned-like-pages"
    TIPPED_MISSES = "tipped-misses"
    SHOWN_IN_HAND = "shown-in-hand"
    SLID_CLEAR = "slid-clear"
    ONE_TURNS_BACK = "one-turns-back"
    SIDE_BY_SIDE = "side-by-side"
    SAME_JUMPER = "same-jumper"
    TWO_HANDS = "two-hands"
    EARLY_START = "early-start"
    OUT_OF_PLACE = "out-of-place"
    DROPPED_CARDS = "dropped-cards"
    NUDGED_CARDS = "nudged-cards"
    TIDIED = "tidied"
    CLOSED_UP = "closed-up"
    PAIR_WAVED = "pair-waved"
    PAIRS_COUNTED = "pairs-counted"
    PAIR_LEFT_LYING = "pair-left-lying"
    PAIRS_IN_ROWS = "pairs-in-rows"
    HEAD_OVER_TABLE = "head-over-table"
    HOVERING = "hovering"
    LONG_PAUSE = "long-pause"
    SEAT_CHANGED = "seat-changed"
    DEALT_IN_VIEW = "dealt-in-view"
    MATCH_TURNED_BACK = "match-turned-back"
    LATE_CAMERA = "late-camera"
    FROZEN = "frozen"
    SOFA = "sofa"
    LEANING = "leaning"
    ONE_SKIN = "one-skin"
    ADVICE = "advice"
    HELPED = "helped"
    STUDIED_FIRST = "studied-first"
    ONE_AT_A_TIME = "one-at-a-time"
    PAIR_MOVED_SINGLY = "pair-moved-singly"
    SQUARED_PAIRS = "squared-pairs"
    PAIRS_TURNED_DOWN = "pairs-turned-down"


class Filming(StrEnum):
    """A camera or a light that is less than ideal."""

    SWAY = "sway"
    PICKED_UP = "picked-up"
    ZOOM = "zoom"
    QUARTER_TURN = "quarter-turn"
    FLICKER = "flicker"
    DRIFTING_EXPOSURE = "drifting-exposure"
    LONG_SHADOWS = "long-shadows"
    DIM = "dim"
    STEEP = "steep"
    LENS_DISTORTION = "lens-distortion"
    PORTRAIT = "portrait"
    SIX_FRAMES = "six-frames"


PELMANISM_HABITS = tuple(
    habit for habit in Habit if habit not in (Habit.SQUARED_PAIRS, Habit.PAIRS_TURNED_DOWN)
)
OLD_MAID_HABITS = (
    Habit.SQUARED_PAIRS,
    Habit.PAIRS_TURNED_DOWN,
    Habit.PAIR_MOVED_SINGLY,
    Habit.ONE_SKIN,
    Habit.LEANING,
    Habit.SIDE_BY_SIDE,
    Habit.SAME_JUMPER,
    Habit.PAIR_WAVED,
    Habit.HEAD_OVER_TABLE,
    Habit.LONG_PAUSE,
    Habit.SEAT_CHANGED,
    Habit.FROZEN,
)
NEED_COMPANY = frozenset(
    {Habit.ONE_TURNS_BACK, Habit.SIDE_BY_SIDE, Habit.SAME_JUMPER, Habit.EARLY_START}
    | {Habit.ONE_SKIN, Habit.ADVICE, Habit.HELPED}
)
"""Habits that one player alone cannot have."""
LASTING = (Habit.SIDE_BY_SIDE, Habit.SAME_JUMPER, Habit.SOFA, Habit.LEANING, Habit.ONE_SKIN)
"""Habits that hold for a whole game."""
CAMERA_MOVES = (Filming.PICKED_UP, Filming.ZOOM, Filming.QUARTER_TURN)
"""What happens to the camera once, in mid-game."""
