"""Reading a standard deck, by the networks' names for its cards."""

from collections import Counter
from collections.abc import Sequence

from vision.faces import BACK, FACES, JOKER
from vision.geometry import Image, centre, contains
from vision.reading.finder import Box
from vision.reading.joining import is_face_up, join
from vision.reading.pack_eyes import PackEyes, Surroundings, found_backs
from vision.reading.readers import Look
from vision.reading.sighting import Sighting

_JOKER, _BACK = FACES.index(JOKER), FACES.index(BACK)
_WHOLE = 0.9
_MORE_THAN_ANY_PACK = 6


class DeckEyes(PackEyes):
    _back_reads_as_a_face = False

    def is_faceless(self, look: Look) -> bool:
        is_doubted = look.odds[_BACK] < 0.5 or look.showing < 0.8
        return bool(is_doubted and look.odds[_BACK:].sum() > 0.5)

    def may_be_backs(self, looks: Sequence[Look]) -> list[Look]:
        """Return the looks that may be backs, even ornate ones that all read as one court card."""
        found = [look for look in looks if look.score > 0.3 and look.showing > 0.6]
        readings = Counter(face for look in found if (face := int(look.odds.argmax())) < _BACK)
        if max(readings.values(), default=0) < _MORE_THAN_ANY_PACK:
            return [look for look in found if look.score > 0.5 and look.odds[_BACK:].sum() > 0.5]
        self._back_reads_as_a_face = True
        backs = [look for look in found if look.odds[_BACK] > 0.5]
        return backs if len(backs) >= _MORE_THAN_ANY_PACK else found

    def _is_back(self, image: Image, look: Look) -> bool:
        if look.odds[_BACK:].sum() < 0.3:
            most = 0.4 if look.odds[:_BACK].max() > 0.98 else 1.6
            return self._back_reads_as_a_face and self.back.unlikeness(image, look.outline) < most
        if not self.back.known:
            return bool(look.odds[_BACK] > 0.9 and look.score >= 0.5)
        return bool(self.back.unlikeness(image, look.outline) < 1 + 2 * look.odds[_BACK])

    def read(
        self, image: Image, glances: Sequence[Look], indices: Sequence[Box], context: Surroundings
    ) -> list[Sighting]:
        like_backs, faces = [], []
        for look in glances:
            if not (is_back := self._is_back(image, look)) and look.presence > 0.05:
                look = self.eyes.cards.study(image, look, thorough=False)
                is_back = self._is_back(image, look)
            # A face that is plain gives the pack's size, whatever else was taken for a card.
            is_plain = look.odds[:_JOKER].max() > 0.99 and look.score > 0.7
            if is_back:
                like_backs.append(look)
            # A back that is not this pack's is some other thing on the table.
            elif look.presence > 0.3 and look.odds[_BACK] < 0.5:
                faces += [look] * bool(is_plain or context.may_be_card(look.outline))
        backs = found_backs(like_backs, context)
        clear = [back.outline for back in backs if back.showing > _WHOLE]
        corners = [
            self.eyes.indices.read(image, box, thorough=False)
            for box in indices
            if not any(contains(back, centre(box.quad)) for back in clear)  # It is an ornament.
        ]
        joined = join([*backs, *faces], corners)
        if context.is_heaped and (more := self._round_indices(image, joined)):
            joined = join([*backs, *faces, *more], corners)
        return [s for s in joined if is_face_up(s) or s.reading.get(BACK, 0) > 0.9]

    def _round_indices(self, image: Image, sightings: Sequence[Sighting]) -> list[Look]:
        """Look for the card round each lone index, since on a heap the finder misses outlines."""
        corners = [s for s in sightings if s.showing < 0.3 and is_face_up(s) and s.confidence > 0.4]
        looks = self.eyes.cards.glance(image, [Box(s.outline, 0.3) for s in corners])
        return [
            self.eyes.cards.study(image, look, thorough=False)
            for look, corner in zip(looks, corners, strict=True)
            if look.showing > 0.45 and look.odds[FACES.index(corner.face)] > 0.1
        ]
