"""What Annif's clients send."""

from typing import Annotated, TypeVar
from urllib.parse import parse_qsl

import msgspec
from aiohttp import web

from taxonomist.core.records import Record
from taxonomist.server.guards import ProblemError

_Value = TypeVar("_Value")

MAX_BATCH = 32
_MAX_FIELDS = 200


class Wishes(msgspec.Struct):
    limit: Annotated[int, msgspec.Meta(ge=0)] = 10
    threshold: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0
    language: str = ""


class Document(msgspec.Struct):
    text: str
    document_id: str | None = None
    metadata: dict[str, str] = {}

    def record(self) -> Record:
        """Annif has no titles, other than as metadata."""
        metadata = dict(self.metadata)
        return Record(metadata.pop("title", ""), self.text, self.document_id or "", metadata)


class Batch(msgspec.Struct):
    documents: Annotated[list[Document], msgspec.Meta(max_length=MAX_BATCH)]


class Subject(msgspec.Struct):
    uri: str


class Example(Document):
    subjects: list[Subject] = []


def wishes_of(fields: dict[str, str]) -> Wishes:
    return msgspec.convert(fields, Wishes, strict=False)


async def read_form(request: web.Request) -> tuple[Document, Wishes]:
    body, charset = await _body(request, "application/x-www-form-urlencoded"), request.charset or "utf-8"
    try:
        form = body.decode(charset)
        fields = dict(parse_qsl(form, True, encoding=charset, errors="strict", max_num_fields=_MAX_FIELDS))
    except (UnicodeError, LookupError):
        raise ProblemError(400, "The form is not in UTF-8, nor in a charset that it names.") from None
    except ValueError:
        raise ProblemError(400, f"A form can have at most {_MAX_FIELDS} fields.") from None
    if "text" not in fields:
        raise ProblemError(400, "The field “text” is missing.")
    metadata = {
        name.removeprefix("metadata_"): value
        for name, value in fields.items()
        if name.startswith("metadata_")
    }
    return Document(fields["text"], None, metadata), wishes_of(fields)


async def read_json(request: web.Request, kind: type[_Value]) -> _Value:
    try:
        return msgspec.json.decode(await _body(request, "application/json"), type=kind)
    except (UnicodeError, RecursionError):
        raise ProblemError(400, "The JSON is not in UTF-8, or is nested too deeply.") from None


async def _body(request: web.Request, content_type: str) -> bytes:
    if request.content_type != content_type:
        raise ProblemError(415, f"Send this request as {content_type}.")
    return await request.read()
