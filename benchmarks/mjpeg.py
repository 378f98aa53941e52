"""A film as a camera on the network would send it: one JPEG after another, at its own pace."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from vision.sources.photos import encode_jpeg
from vision.sources.video import VideoFile

_QUALITY = 80
"""As the phone's page has it."""
_BUFFERED = 0.25
"""Seconds of frames that a camera holds for a slow reader."""
_PART = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n"


def jpegs_of(film: Path) -> list[bytes]:
    with closing(VideoFile(film)) as video:
        return [encode_jpeg(frame.image, _QUALITY) for frame in video.frames()]


@contextmanager
def streaming(jpegs: Sequence[bytes], rate: float) -> Iterator[tuple[str, threading.Event]]:
    """Serve the JPEGs once, on loopback. Give the address, and an event that is set at the end."""
    ended = threading.Event()

    class Camera(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if ended.is_set():
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            began = time.monotonic()
            with suppress(ConnectionError):
                for number, jpeg in enumerate(jpegs):
                    if (wait := began + number / rate - time.monotonic()) > -_BUFFERED:
                        time.sleep(max(wait, 0))
                        self.wfile.write(_PART % (len(jpeg), jpeg))
            ended.set()

        def log_message(self, format: str, *args: object) -> None:
            """Say nothing."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Camera) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/video", ended
        finally:
            server.shutdown()
