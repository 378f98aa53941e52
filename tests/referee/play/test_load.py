import time

import numpy as np

from referee.play.watcher import Watcher
from tests.support.command import eventually
from vision.sources.live import LiveSource


class CountingCamera:
    taken = 0

    def read(self):
        time.sleep(0.02)
        self.taken += 1
        return True, np.array([self.taken // 256, self.taken % 256])

    def release(self):
        pass


def test_a_slow_machine_drops_frames_says_so_and_never_falls_behind():
    camera, lags = CountingCamera(), []

    def look_slowly(frame):
        lags.append(camera.taken - int(frame.image @ (256, 1)))
        goal = camera.taken + 20
        eventually(lambda: camera.taken > goal or watcher.trouble)

    watcher = Watcher(LiveSource("camera", lambda: camera), look_slowly, lambda: None)
    watcher.start()
    assert "frames are being dropped" in eventually(lambda: watcher.trouble)
    watcher.stop()
    assert np.median(lags) <= 1
