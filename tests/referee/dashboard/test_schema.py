import os
import subprocess
import sys


def test_schemathesis_finds_no_server_error(server, host, tmp_path, monkeypatch):
    async def once(*_):
        yield

    # A stream ends after its first events, or each request for one would wait to time out.
    monkeypatch.setattr("referee.dashboard.routes.table._changes", once)
    host.post("api/game", json={"game": "old-maid", "players": ["A", "B"]})
    host.post("api/game/taps", json={"do": "add-turn", "cards": ["AS", "AH"]})
    options = (
        "--checks not_a_server_error --phases examples,fuzzing --max-examples 15 --seed 1 "
        "--generation-database none --suppress-health-check all"
    )
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "schemathesis.cli",
            "run",
            f"{server.url}openapi.json",
            *options.split(),
        ],
        capture_output=True,
        encoding="utf-8",
        cwd=tmp_path,
        env=os.environ | {"NO_PROXY": "127.0.0.1"},
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "passed" in done.stdout
