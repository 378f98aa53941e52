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
    SQUARED_PAIRS = "squared-pairs"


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


PELMANISM_HABITS = tuple(habit for habit in Habit if habit is not Habit.SQUARED_PAIRS)
OLD_MAID_HABITS = (
    Habit.SQUARED_PAIRS,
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
)
"""Habits that one player alone cannot have."""
CAMERA_MOVES = (Filming.PICKED_UP, Filming.ZOOM, Filming.QUARTER_TURN)
"""What happens to the camera once, in mid-game."""
