"""The calls of Annif's REST API."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from importlib.metadata import version

import msgspec
from aiohttp import web

from taxonomist.core.errors import FileError
from taxonomist.core.verdicts import Decision
from taxonomist.core.wording import quoted
from taxonomist.server.following import Follower
from taxonomist.server.guards import ProblemError
from taxonomist.server.messages import Batch, Document, Example, Wishes, read_form, read_json, wishes_of
from taxonomist.server.queueing import Queue
from taxonomist.server.subjects import Subjects


class Calls:
    def __init__(self, follower: Follower, learning: bool) -> None:
        self._follower, self._learning = follower, learning
        self._queue, self._writing = Queue(), asyncio.Lock()
        self._known: Subjects | None = None

    def routes(self) -> list[web.RouteDef]:
        project = "/v1/projects/{id:[^/]+}"
        calls = (
            (web.post, f"{project}/suggest", self._suggest),
            (web.post, f"{project}/suggest-batch", self._suggest_batch),
            (web.post, f"{project}/learn", self._learn),
            (web.get, project, self._project),
            (web.get, "/v1/projects", self._projects),
            (web.get, "/v1/vocabs", self._vocabularies),
            (web.get, "/v1", self._information),
        )
        return [method(path + end, handler) for method, path, handler in calls for end in ("", "/")]

    async def _information(self, _: web.Request) -> web.Response:
        return _json({"title": "Taxonomist, with Annif's REST API", "version": version("taxonomist")})

    async def _projects(self, _: web.Request) -> web.Response:
        return _json({"projects": [self._description()]})

    async def _project(self, request: web.Request) -> web.Response:
        self._check_id(request)
        return _json(self._description())

    async def _vocabularies(self, _: web.Request) -> web.Response:
        return _json({"vocabs": [self._description()["vocab"]]})

    async def _suggest(self, request: web.Request) -> web.Response:
        self._check_id(request)
        document, wishes = await read_form(request)
        return _json({"results": (await self._results([document], wishes))[0]})

    async def _suggest_batch(self, request: web.Request) -> web.Response:
        self._check_id(request)
        documents = (await read_json(request, Batch)).documents
        found = zip(documents, await self._results(documents, wishes_of(dict(request.query))), strict=True)
        return _json([{"results": results, "document_id": each.document_id} for each, results in found])

    async def _learn(self, request: web.Request) -> web.Response:
        self._check_id(request)
        if not self._learning:
            raise ProblemError(403, "This server is read-only. Start it with --allow-learn to let it learn.")
        records, subjects = [], self._subjects()
        for number, each in enumerate(await read_json(request, list[Example]), 1):
            decisions = [Decision(subjects.path_of(subject.uri)) for subject in each.subjects]
            if not each.text.strip():
                raise ProblemError(400, f"Document {number} has no text.")
            if len(decisions) > 1 and self._follower.project.settings.single_label:
                raise ProblemError(400, f"Document {number} has several subjects, in a single-label project.")
            records.append(replace(each.record(), decisions=decisions))
        if records:
            # One import at a time: a second would cancel the first.
            async with self._writing:
                try:
                    await asyncio.to_thread(self._follower.project.importer.records, records)
                except FileError as error:
                    raise ProblemError(400, str(error)) from error
        return web.Response(status=204)

    async def _results(self, documents: list[Document], wishes: Wishes) -> list[list[dict[str, object]]]:
        subjects = self._subjects()
        subjects.check(wishes)
        records, top = [each.record() for each in documents], min(wishes.limit, len(subjects.taxonomy))
        filings = await self._queue.file(self._follower.project, records, top)
        return [subjects.results(filing, wishes) for filing in filings]

    def _check_id(self, request: web.Request) -> None:
        if request.match_info["id"] != self._follower.name:
            raise ProblemError(404, f"Project {quoted(request.match_info['id'])} not found.")

    def _subjects(self) -> Subjects:
        project = self._follower.project
        if self._known is None or self._known.taxonomy is not project.taxonomy:
            self._known = Subjects(project.taxonomy, project.classifier.required_model().language)
        return self._known

    def _description(self) -> dict[str, object]:
        name, subjects = self._follower.name, self._subjects()
        model = self._follower.project.classifier.required_model()
        size = len(subjects.taxonomy)
        return {
            "project_id": name,
            "name": name,
            "language": model.language,
            "backend": {"backend_id": "taxonomist"},
            "vocab": {"vocab_id": name, "languages": subjects.languages, "size": size, "loaded": True},
            "vocab_language": subjects.language,
            "is_trained": bool(size and len(model.documents)),
            "modification_time": datetime.fromtimestamp(self._follower.learnt_at, UTC),
            "metadata_fields": ["title"],
        }


def _json(value: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), content_type="application/json")
