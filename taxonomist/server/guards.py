"""Who may ask, and how a refusal is worded."""

import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus

import msgspec
from aiohttp import web
from aiohttp.typedefs import Middleware

from taxonomist.core.errors import RefusedError, TaxonomistError
from taxonomist.core.wording import quoted

MEGABYTE = 1024 * 1024

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?")
_ORIGIN = re.compile(rf"https?://{_HOST.pattern}")
_PREFLIGHT = {"Access-Control-Allow-Methods": "GET, POST", "Access-Control-Allow-Headers": "Content-Type"}

_log = logging.getLogger(__name__)


class ProblemError(Exception):
    def __init__(self, status: int, detail: str) -> None:
        self.status, self.detail = status, detail


@dataclass(frozen=True, slots=True)
class Access:
    hosts: tuple[str, ...] = ()
    """Names that clients may call the server by, beside its address and loopback."""
    origins: tuple[str, ...] = ()
    """The web sites whose pages may call it."""
    learning: bool = False
    request_megabytes: int = 8


def guard(access: Access) -> Middleware:
    hosts = {*_LOOPBACK, *map(_named_host, access.hosts)}
    origins = set(map(_named_origin, access.origins))
    limit = access.request_megabytes * MEGABYTE

    def check(request: web.Request, origin: str | None) -> None:
        # A page elsewhere can point its own name at this machine, but cannot change the name that it sends.
        host = _host_of(request.headers.get("Host", ""))
        if not host or (host not in hosts and host != request.get_extra_info("sockname", [""])[0]):
            raise ProblemError(403, f"The host {quoted(host)} is not allowed. Name it with --allow-host.")
        if origin is not None and origin not in origins:
            raise ProblemError(
                403, f"The origin {quoted(origin)} is not allowed. Name it with --allow-origin."
            )
        if (request.content_length or 0) > limit:
            raise web.HTTPRequestEntityTooLarge(limit, request.content_length or 0)
        if request.headers.get("Content-Encoding", "identity") != "identity":
            raise ProblemError(415, "A request cannot be compressed.")

    @web.middleware
    async def guarded(
        request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        origin = request.headers.get("Origin")
        response: web.StreamResponse
        try:
            check(request, origin)
            preflight = origin and request.method == "OPTIONS"
            response = web.Response(status=204, headers=_PREFLIGHT) if preflight else await handler(request)
        except Exception as error:
            response = _problem(*_explain(error, access))
        response.headers.update({"X-Content-Type-Options": "nosniff", "Vary": "Origin"})
        if origin in origins:
            response.headers["Access-Control-Allow-Origin"] = origin
        return response

    return guarded


def _explain(error: Exception, access: Access) -> tuple[int, str]:
    match error:
        case ProblemError():
            return error.status, error.detail
        case web.HTTPRequestEntityTooLarge():
            return 413, f"A request can be at most {access.request_megabytes} MB."
        case web.HTTPException():
            return error.status, "There is no such call. The API is under /v1/."
        case web.RequestPayloadError() | ConnectionError():
            return 400, "The request was cut short."
        case msgspec.MsgspecError():
            return 400, f"{error}."
        case TaxonomistError():
            return 503, str(error)
    _log.error("A request failed unexpectedly", exc_info=error)
    return 500, "The request failed unexpectedly."


def _problem(status: int, detail: str) -> web.Response:
    # A header that is quoted may hold bytes that are no text.
    detail = detail.encode(errors="replace").decode()
    body = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "detail": detail}
    return web.Response(
        status=status, body=msgspec.json.encode(body), content_type="application/problem+json"
    )


def _host_of(header: str) -> str:
    found = _HOST.fullmatch(header.lower())
    return found[1] or found[2] if found else ""


def _named_host(name: str) -> str:
    if not (host := _host_of(name)):
        raise RefusedError(f"{quoted(name)} is no host name. Give one such as catalogue.example.org.")
    return host


def _named_origin(name: str) -> str:
    origin = name.lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        raise RefusedError(f"{quoted(name)} is no origin. Give one such as https://catalogue.example.org.")
    return origin
