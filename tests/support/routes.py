"""Every route of the app, and a plain way to call each."""

import re
import ssl

import httpx

from referee.dashboard.api import create_api
from referee.dashboard.context import RouteContext

_EXAMPLES = {"game_id": "0123456789ab", "role": "viewer", "form": "json", "exhibit": "first.jpg"}


def routes_of(app):
    """Each method and path, however deeply its router is nested."""

    def walk(routes):
        for route in routes:
            if nested := getattr(route, "original_router", None):
                yield from walk(nested.routes)
            else:
                yield from ((method, route.path) for method in getattr(route, "methods", ["GET"]))

    return sorted(walk(app.routes))


ROUTES = routes_of(create_api(RouteContext(None)))


def filled(path, **values):
    values = _EXAMPLES | {"name": "base.css"} | values
    return re.sub(r"{(\w+)(?::path)?}", lambda found: str(values.get(found[1], 1)), path)


def status(client, method, path, **options):
    """Return a route's status without reading its body, which for a stream never ends."""
    with client.stream(method, filled(path), **options) as response:
        return response.status_code


def device(server, role=None):
    """A client on the network side, which trusts this referee's certificate and no other."""
    trust = ssl.create_default_context(cafile=server.app.store.folder / "keys/certificate.pem")
    trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
    headers = {"Authorization": f"Bearer {server.lan.keys.token(role)}"} if role else {}
    address = f"https://127.0.0.1:{server.lan.port}"
    return httpx.Client(base_url=address, verify=trust, headers=headers, trust_env=False)
