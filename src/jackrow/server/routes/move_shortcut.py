"""Takes a well-formed move straight to its route.

FastAPI's routing, its inner middleware and its solving of dependencies cost as much as the rest of the
request. Whatever is not such a move goes the usual way, which also words the refusal of a bad body.
"""

import re
from contextlib import suppress

from pydantic import ValidationError
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from jackrow.server.api.bodies import MoveRequest
from jackrow.server.gate import errors
from jackrow.server.requests.caller import arrive
from jackrow.server.routes import games

_PATH = re.compile("/api/tables/([^/]+)/moves")


class MoveShortcut:
    """Middleware that answers a move itself. It belongs inside `Guards`, which has read the body."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = None
        if scope.get("method") == "POST" and (found := _PATH.fullmatch(scope["path"])):
            with suppress(ValidationError):
                body = MoveRequest.model_validate_json(scope["checked_body"])
        if body is None or found is None:
            await self._app(scope, receive, send)
            return
        try:
            response = await games.move(await arrive(Request(scope, receive), found[1]), body)
        except errors.EXPECTED as error:
            response = errors.answer(error)
        await response(scope, receive, send)
