"""Every failure as one shape of answer, except to a person who typed an address."""

import json
from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from starlette.exceptions import HTTPException

from jackrow.records import ReadError
from jackrow.rules.errors import IllegalMoveError
from jackrow.server import pages
from jackrow.server.api.schemas import Error
from jackrow.store.errors import DamagedError, UnavailableError
from jackrow.tables.refusals import Kind, Refusal, unreadable

EXPECTED = (Refusal, IllegalMoveError, ReadError, UnavailableError, DamagedError)
_STATUS = {
    Kind.INVALID: 422,
    Kind.UNIDENTIFIED: 401,
    Kind.FORBIDDEN: 403,
    Kind.MISSING: 404,
    Kind.CONFLICT: 409,
    Kind.TOO_LARGE: 413,
    Kind.TOO_MANY: 429,
    Kind.UNAVAILABLE: 503,
}


def describe(error: Exception) -> tuple[int, Error]:
    match error:
        case Refusal():
            return _STATUS[error.kind], Error(detail=str(error), reason=error.reason, details=error.details)
        case IllegalMoveError():
            return 422, Error(detail=str(error), reason=error.reason, details=error.details)
        case ReadError():
            return describe(unreadable("bad_file", error))
        case UnavailableError():
            return describe(Refusal("try_again"))
        case DamagedError():
            return describe(Refusal("damaged"))
        case RequestValidationError():
            return describe(Refusal("bad_request", cause=_first_fault(error)))
        case HTTPException():
            return error.status_code, describe(Refusal("bad_request", cause=error.detail))[1]
    raise error


def answer(error: Exception) -> Response:
    status, body = describe(error)
    headers: Mapping[str, str] | None = None
    if isinstance(error, HTTPException):
        headers = error.headers
    elif status in (429, 503):
        headers = {"Retry-After": body["details"].get("seconds", "1")}
    elif status == 401:
        headers = {"WWW-Authenticate": "Bearer"}
    # Escaped to ASCII, because an error may quote text that is not valid Unicode.
    return Response(json.dumps(body), status, headers, "application/json")


def answer_to(request: Request, error: Exception) -> Response:
    """Like `answer`, but a browser that was opening a page gets something to read."""
    opens_page = request.method == "GET" and "text/html" in request.headers.get("accept", "")
    if not opens_page or request.scope["path"].startswith("/api/"):
        return answer(error)
    status, body = describe(error)
    if status == 404:
        return pages.page(request, status)
    # The page itself would be refused as well, so this is plain text, in every language.
    wordings = (messages[f"error.{body['reason']}"] for messages in pages.catalogues().values())
    return PlainTextResponse("\n\n".join(words.format_map(body["details"]) for words in wordings), status)


def install(app: FastAPI) -> None:
    async def handle(request: Request, error: Exception) -> Response:
        return answer_to(request, error)

    for kind in (*EXPECTED, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, handle)


def _first_fault(error: RequestValidationError) -> str:
    """Describes a request's first fault, without the value, which may be a secret."""
    fault = error.errors()[0]
    if fault["type"] == "json_invalid":
        return f"the body is not JSON: {fault['ctx']['error']}"
    place = ".".join(map(str, fault["loc"][1:]))[:80] or "the body"
    return f"{place}: {fault['msg']}"
