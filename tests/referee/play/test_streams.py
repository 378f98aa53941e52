import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.command import eventually
from tests.support.films import SMALL, called, scripted, true_turns
from vision.sources import open_source
from vision.sources.photos import encode_jpeg


class NetworkCamera(ThreadingHTTPServer):
    """Serves MJPEG: whichever picture is `showing`."""

    def __init__(self, port, showing):
        super().__init__(("127.0.0.1", port), _Viewer)
        self.showing = showing
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def play(self, frames):
        for _, self.showing in frames:
            time.sleep(1 / 15)

    def close(self):
        self.showing = None
        self.shutdown()
        self.server_close()


class _Viewer(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while jpeg := self.server.showing:
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
                time.sleep(1 / 15)

    def log_message(self, *_):
        pass


def test_play_goes_on_when_a_stream_stops_and_starts_again(art, server, host):
    film = scripted(art, brisk=False)
    frames = [(frame.time, encode_jpeg(frame.image)) for frame in film.frames()]
    stop = film.truth.turns[2].time + 1
    before, after = [f for f in frames if f[0] < stop], [f for f in frames if f[0] >= stop]
    app = server.app

    with closing(NetworkCamera(0, before[0][1])) as camera:
        port = camera.server_address[1]
        app.cameras.watch(lambda: open_source(f"http://ann:hunter2@127.0.0.1:{port}/video"))
        app.start(SMALL)
        eventually(lambda: "8 cards face down" in app.status)
        assert app.cameras.frame.pixels.data == before[0][1]
        camera.play(before)
    eventually(lambda: any("No picture is coming" in warning for warning in app.warnings))
    assert "hunter2" not in host.get("api/table").text + host.get("api/setup").text

    with closing(NetworkCamera(port, after[0][1])) as camera:
        eventually(lambda: app.cameras.frame)
        camera.play(after)
    assert called(app.live_game.game) == true_turns(film)
    assert app.live_game.game.state.totals == film.truth.scores
    assert "hunter2" not in (app.store.folder / "settings.json").read_text()
