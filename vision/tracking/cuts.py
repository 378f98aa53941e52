"""Noticing that a film has been cut, or has frozen, though its clock runs on."""

import numpy as np

from vision.tracking.background import Background
from vision.tracking.grid import Mask, widened

# In card widths.
_OUT_OF_REACH, _CLEAR_OF = 1.2, 0.6
_LEAST_AREA = 0.8


class Cuts:
    """In a cut a card changes where no hand was. So does a fast arm, but that goes on moving."""

    def __init__(self) -> None:
        self._busy: Mask | None = None
        self._suspects: Mask | None = None

    def was_cut(self, table: Background, width: float) -> bool:
        """Whether there was one just before the last frame. `width` is a card's, in cells."""

        def clear_of(cells: Mask, others: Mask | None, widths: float) -> Mask | None:
            if others is None or np.count_nonzero(cells & ~others) < _LEAST_AREA * width**2:
                return None
            clear = cells & ~widened(others, widths * width)
            return clear if np.count_nonzero(clear) >= _LEAST_AREA * width**2 else None

        # The segmenter can change its mind where no pixel has changed.
        jumped = table.changed & widened(table.moving, _CLEAR_OF / 2 * width)
        suspects, self._suspects = self._suspects, clear_of(jumped, self._busy, _OUT_OF_REACH)
        self._busy = table.covered | table.changed
        if suspects is None:
            return False
        return clear_of(suspects, table.covered | table.moving, _CLEAR_OF) is not None
