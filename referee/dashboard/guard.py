"""The one check that every request passes: Host, Origin, token and size."""

from fastapi import HTTPException, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from referee.dashboard.keys import Role
from referee.dashboard.lan import Lan

LARGEST_BODY = 2**16
"""In bytes. A route that takes a file raises the limit for its own request."""

_LOOPBACK_NAMES = ("127.0.0.1", "localhost")
_A_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "media-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _is_on_lan(request: Request) -> bool:
    """By the socket that it came in on: only the one that faces the network speaks HTTPS."""
    return bool(request.scope["scheme"] != "http")


def roles_of(request: Request, lan: Lan | None) -> set[Role]:
    if not _is_on_lan(request):
        return {Role.HOST}
    tokens = [request.cookies.get(f"cardref-{role}", "") for role in Role]
    tokens.append(request.headers.get("authorization", "").removeprefix("Bearer "))
    return {role for token in tokens if lan and (role := lan.keys.role_of(token))}


def _refusal(status: int, reason: str) -> Response:
    return JSONResponse({"detail": reason}, status)


class Guard:
    def __init__(self, app: ASGIApp, lan: Lan | None) -> None:
        self._app, self._lan = app, lan

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            # No page uses a WebSocket, so none is let in, whatever its Host and Origin.
            await send({"type": "websocket.close"})
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope)
        answer = self._answer_at_the_door(request) or self._app
        await answer(scope, _limited(request, receive), send_with_headers)

    def _answer_at_the_door(self, request: Request) -> Response | None:
        headers, lan = request.headers, self._lan if _is_on_lan(request) else None
        host = headers.get("host", "").lower()
        if host.partition(":")[0] not in (lan.addresses if lan else _LOOPBACK_NAMES):
            return _refusal(403, "this server does not answer to that name")
        own_origin = f"{request.scope['scheme']}://{host}"
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        if headers.get("origin", own_origin) != own_origin or (is_foreign and not is_link):
            return _refusal(403, "requests from other sites are refused")
        token = request.query_params.get("token", "")
        if lan and request.method == "GET" and (role := lan.keys.role_of(token)):
            # The token goes into a cookie, and out of the address bar.
            welcome = RedirectResponse(own_origin + request.url.path, 303)
            welcome.set_cookie(f"cardref-{role}", token, _A_YEAR, secure=True, httponly=True)
            return welcome
        if not roles_of(request, lan):
            return _refusal(401, "scan the code on the referee's screen to join")
        return None


def _limited(request: Request, receive: Receive) -> Receive:
    request.state.body_limit, size = LARGEST_BODY, 0
    announced = request.headers.get("content-length", "")

    def check(length: int) -> None:
        if length > (limit := request.state.body_limit):
            amount = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} kB"
            raise HTTPException(413, f"that is over the limit of {amount}")

    async def limited() -> Message:
        nonlocal size
        check(int(announced) if announced.isdecimal() else 0)
        message = await receive()
        size += len(message.get("body", b""))
        check(size)
        return message

    return limited
