"""A deck with suits of its own, taught from one spread in rows."""

import numpy as np
import pytest

from datasets.chance import Chance
from datasets.drawing.canvas import Canvas, rounded
from datasets.drawing.tiles import TileBox
from referee.play.pack_loader import PackLoader
from referee.play.teaching import Draft
from referee.record.saved_pack import Teaching
from referee.rules import Pack, PackKind, UnplayableError
from vision.geometry import turned_box
from vision.pictures.album import faces_in


def spread(rows, angle=0.0):
    canvas = Canvas(np.full((420, 640, 3), (60, 90, 50), np.uint8))
    for y, row in enumerate(rows):
        for x, face in enumerate(row):
            outline = turned_box((110 + 140 * x, 120 + 170 * y), 84, 118, angle)
            canvas.lay(rounded(face.image, 0.05), outline)
    return canvas.image


@pytest.fixture
def rows(art):
    box = TileBox(art, Chance(1))
    return [[box.picture() for _ in range(4)] for _ in range(2)]


@pytest.fixture
def draft(rows, eyes):
    draft = Draft(Teaching.DECK, Pack(()))
    draft.add_lot(spread(rows), eyes)
    return draft


def test_its_cards_are_read_by_their_own_names(rows, draft, tmp_path):
    draft.label_rows(["Acorns", "Bells"], ["Unter", "Ober", "King", "Daus"])
    assert draft.audit() == []
    packs = PackLoader(tmp_path)
    packs.pack_store.save(pack := draft.pack("German"))
    eyes = packs.eyes_for(PackKind.STANDARD, "German")
    seen = faces_in(spread([[rows[1][1], rows[0][3]]], angle=2.8), eyes)
    names = {card.label: pack.names[card.face] for card in seen}
    assert names == {"QD": "Ober of Bells", "AC": "Daus of Acorns"}


def test_names_that_do_not_fit_the_rows_are_refused(draft):
    with pytest.raises(UnplayableError, match="2 rows of 3, but I see 4 and 4"):
        draft.label_rows(["Acorns", "Bells"], ["Ober", "King", "Daus"])
