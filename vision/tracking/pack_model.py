"""What this pack's cards are like on this table: their size and their back.

At first all that looks like a card is taken for one, though a cloth's squares may. What is seen to
be put down is surely no cloth, so once there is any of that, it has the last word.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import median

from vision.faces import PICTURE
from vision.geometry import Floats, Quad, centre, grown, overlap, project, sides
from vision.reading.backs import MOST_EXAMPLES, sampled
from vision.reading.pack_eyes import PackEyes
from vision.reading.readers import Look
from vision.reading.similarity import PICTURE_CROP, Appearance
from vision.reading.sizes import Sizes
from vision.tracking.grid import View
from vision.tracking.places import Places
from vision.tracking.track import Track

Shape = tuple[float, float]
"""A card's short and long side."""

_FEWEST_ALIKE, _FEWEST_LAID, _FEWEST_BACK = 4, 3, 2
_NOT_CLOTH, _A_BACK, _IN_SHADE = -2.0, 0.0, -4.0
"""Log-likelihood ratios."""
_SAME_PACK = 1.5
"""How many times wider one card of a pack can look than another, under a steep camera."""


class PackModel:
    def __init__(self, eyes: PackEyes, places: Places) -> None:
        self._eyes, self._places = eyes, places
        self._arrivals: list[tuple[Floats, Appearance]] = []
        """Where each thing that may be a back was put down, and how it looked."""
        self._is_back_proven = self._is_back_disproven = False
        self.shape: Shape | None = None
        """On the table, by the cards that were seen to be put down."""

    def sizes(self, view: View) -> Sizes:
        # Once cards have come, what has lain there all along counts only if it is a layout in play.
        counts = not self.shape or self._backs_moved()
        whole = [
            t.outline
            for t in self._whole()
            if _is_sized(t, self.shape) and (counts or t.has_changed)
        ]
        return Sizes([*project(whole, view.to_picture).reshape(-1, 4, 2)] if whole else [])

    def _whole(self) -> list[Track]:
        return [t for t in self._places.tracks if t.place.showing > 0.85 and not t.place.held]

    def learn_from_survey(self, view: View, looks: Sequence[Look]) -> None:
        """The back is what most cards look like. It is learnt again to keep up with the light."""
        image, back = view.frame.image, self._eyes.back
        lying = [t for t in self._lying() if t.place.is_back or not back.known]
        if self._is_back_proven:
            settled = [track for track in lying if track.is_settled]
            back.follow([_appearance(view, track) for track in settled[-MOST_EXAMPLES:]])
        elif not self._is_back_disproven:
            found = [partial(Appearance.of, image, x) for x in self._eyes.may_be_backs(looks)]
            cards = [*found, *(partial(_appearance, view, track) for track in lying)]
            back.learn([appearance() for appearance in sampled(cards)])

    def learn_from_copies(self, view: View) -> bool:
        """Take a picture that is dealt over and over for the back in other light, and say so."""
        pictures = self._pictures()
        [(name, count)] = Counter(t.place.face for t in pictures).most_common(1) or [(PICTURE, 0)]
        if count < _FEWEST_ALIKE or name == PICTURE:
            return False
        copies = [t for t in pictures if t.place.face == name]
        apart = (
            t for t in copies if sum(overlap(t.outline, o.outline) > 0.05 for o in copies) == 1
        )
        looks = ((t.in_picture(view), _appearance(view, t)) for t in apart)
        dealt = [
            look
            for outline, look in looks
            if self._is_no_cloth(view, outline, look) or self._eyes.back.log_odds(look) > _IN_SHADE
        ]
        if is_back := len(dealt) >= _FEWEST_ALIKE:
            self._eyes.back.follow(dealt)
            self._places.forget(copies)
        return is_back

    def _is_no_cloth(self, view: View, outline: Quad, look: Appearance) -> bool:
        return self._places.cloth.log_odds(view, outline, look) < _NOT_CLOTH

    def learn_from_turned(self, tracks: Sequence[Track]) -> None:
        """What looked like the back, where a face has since come up, was no part of the cloth."""
        cloth = self._places.cloth
        for track in (t for t in tracks if t.place.is_face and not t.began_as_a_back):
            if track.has_changed and self._eyes.back.log_odds(cloth.at(track.outline)) > _A_BACK:
                cloth.note(track.outline, is_a_card=True)

    def _pictures(self) -> list[Track]:
        return [t for t in self._lying() if t.is_settled and t.place.face.startswith(PICTURE)]

    def forget_false_faces(self, view: View) -> None:
        """Forget the pictures that prove to be backs, so that they are found again as such."""
        self._places.forget([t for t in self._pictures() if self._is_back(view, t)])

    def _is_back(self, view: View, track: Track) -> bool:
        return self._eyes.back.log_odds(_appearance(view, track)) > 0

    def _lying(self) -> list[Track]:
        return [t for t in self._places.tracks if not (t.place.covered or t.place.is_bare)]

    def learn_from_arrivals(self, view: View, looks: Sequence[Look]) -> bool:
        """`looks` are of what has just been put down. True if they show the back to be another."""
        self._is_back_proven |= self._places.has_backs_turned
        if self._is_back_proven:
            return False
        back = self._eyes.back
        for look in self._eyes.may_be_backs(looks):
            outline = project(look.outline, view.to_table)
            spot, width = centre(outline), min(sides(outline))
            self._arrivals = [a for a in self._arrivals if math.dist(a[0], spot) > width][-20:]
            appearance = Appearance.of(view.frame.image, look)
            # The cloth arrives too, when a card is taken off it.
            if back.log_odds(appearance) > 0 or self._is_no_cloth(view, look.outline, appearance):
                self._arrivals.append((spot, appearance))
        seen = [appearance for _, appearance in self._arrivals]
        if not looks or len(seen) < _FEWEST_ALIKE:
            return False
        # Faces can be much alike too, so backs that come back as they were have the first word.
        if sum(back.log_odds(appearance) > 0 for appearance in seen) >= _FEWEST_BACK:
            self._is_back_proven = True
            return False
        if not back.learn(seen, _FEWEST_ALIKE):
            return False
        self._is_back_proven = True
        wrong = [t for t in self._lying() if t.place.is_back != self._is_back(view, t)]
        self._places.forget([t for t in self._places.tracks if t.is_buried and t.place.is_face])
        self._places.forget(wrong)
        return True

    def _backs_moved(self) -> int:
        """Return how many backs have been put down or turned."""
        found = (t for t in self._places.tracks if t.began_as_a_back or t.place.is_back)
        return sum(track.has_changed or track.picture is not None for track in found)

    def _doubt_the_back(self) -> None:
        """If faces come and few backs ever move, the backs are spots or squares of the cloth."""
        tracks = self._places.tracks
        laid = sum(t.place.is_face and t.has_changed and t.was_plain for t in tracks)
        found = [t for t in tracks if t.began_as_a_back and not t.has_changed]
        if self._is_back_proven or laid < _FEWEST_LAID or 2 * self._backs_moved() >= laid:
            return
        self._is_back_disproven = True
        self._eyes.back.forget()
        self._places.forget(found)
        for track in found:
            self._places.cloth.note(grown(track.outline, 1.1), is_a_card=False)

    def measure(self) -> None:
        """Forget what has lain there all along, and is not the size of the cards in play.

        Until any is played the backs give the size, and only faces are forgotten.
        """
        self._doubt_the_back()
        whole, idle = self._whole(), [t for t in self._places.tracks if not t.has_changed]
        if played := [t for t in whole if t.has_changed and t.was_plain]:
            self.shape = _usual_shape(played)
        if len(played) > 1:
            self._places.forget([t for t in idle if not _is_sized(t, self.shape)])
        elif not played and len(backs := [t for t in whole if t.place.is_back]) >= _FEWEST_ALIKE:
            shape = _usual_shape(backs)
            self._places.forget([t for t in idle if t.place.is_face and not _is_sized(t, shape)])


def _appearance(view: View, track: Track) -> Appearance:
    return Appearance(PICTURE_CROP.cut(view.frame.image, track.in_picture(view)))


def _usual_shape(tracks: Sequence[Track]) -> Shape:
    short, long = zip(*(track.shape for track in tracks), strict=True)
    return median(short), median(long)


def _is_sized(track: Track, shape: Shape | None) -> bool:
    if shape is None:
        return True
    short, long = track.shape[0] / shape[0], track.shape[1] / shape[1]
    return 1 / _SAME_PACK < short < _SAME_PACK and 1 / _SAME_PACK < long < _SAME_PACK
