"""A cut-out hand given a skin tone, a forearm and perhaps a sleeve."""

import cv2
import numpy as np

from datasets.art.library import Art
from datasets.chance import Chance
from datasets.drawing.stamps import blank, cutting
from vision.geometry import Image, as_bytes

HAND_LENGTH = 150
"""Pixels of the sprite from the fingertips, at the left, to the wrist."""

_THINNEST_WRIST = 20
_SKIN_TONES = ((175, 195, 235), (140, 170, 220), (105, 145, 195), (70, 105, 155), (45, 65, 100))


def arm(art: Art, chance: Chance, length: int = 500) -> Image:
    cut_out = art.hand(chance)
    left = int(np.argmax(cut_out[..., 3].max(axis=0) > 128))
    # A hand that stops short of the edge would be drawn apart from its arm.
    right = np.flatnonzero((cut_out[..., 3] > 128).sum(axis=0) > _THINNEST_WRIST)[-1] + 1
    cut_out = cut_out[:, left : right - 4]
    hand = cv2.resize(cut_out, (HAND_LENGTH, 120), interpolation=cv2.INTER_AREA)
    alpha = cv2.erode(hand[..., 3], np.ones((3, 3), np.uint8))
    tone = np.array(chance.near(chance.choice(_SKIN_TONES), 10), np.float32)
    skin = hand[..., :3] * (tone / hand[..., :3][alpha > 128].mean(axis=0))

    wrist = np.flatnonzero(alpha[:, -1] > 128)
    middle, half = (wrist.mean(), max(len(wrist) / 2, 16)) if len(wrist) else (60, 22)
    reach = length - HAND_LENGTH
    forearm = blank(reach, 120, (0, 0, 0)) + tone
    halves = np.minimum(half + np.arange(reach) * 0.05, 46)
    if chance.happens(0.65):
        cuff = chance.choice((0, 10, 60))
        cloth = blank(reach, 120, chance.colour())
        if chance.happens(0.4):
            cloth = cutting(art.table(chance), chance, reach, 120)
        forearm[:, cuff:] = cloth[:, cuff:]
        halves[cuff:] += 6
    across = np.abs(np.arange(120)[:, None] - middle) / halves
    shade = 1 - 0.4 * np.minimum(across, 1) ** 2 + 0.05 * chance.waves(reach, 120, 9)
    colours = np.hstack([skin, forearm * shade[..., None]])
    alphas = np.hstack([alpha, (1 - across) * halves * 255])
    return as_bytes(np.dstack([colours, alphas]))
