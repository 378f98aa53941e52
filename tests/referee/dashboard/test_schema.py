import pytest
import schemathesis
from hypothesis import settings
from schemathesis.checks import not_a_server_error


@pytest.fixture
def schema(server, host):
    config = schemathesis.Config.from_dict({"phases": {"coverage": {"enabled": False}}})
    return schemathesis.openapi.from_url(f"{server.url}openapi.json", config=config)


operations = schemathesis.pytest.from_fixture("schema").exclude(path_regex="stream$")


@operations.parametrize()
@settings(max_examples=20)
def test_no_request_causes_a_server_error(case, server, host):
    if server.evening.sitting is None:
        host.post("api/game", json={"game": "old-maid", "players": ["A", "B"]})
        host.post("api/game/taps", json={"do": "add-turn", "cards": ["AS", "AH"]})
    case.call_and_validate(checks=[not_a_server_error])
