"""Requests that arrive together are classified together, which costs little more than one of them."""

import asyncio
from collections import defaultdict

from taxonomist.core.documents import Filing
from taxonomist.core.records import Record
from taxonomist.project.project import Project

_Waiting = tuple[list[Record], asyncio.Future[list[Filing]]]


class Queue:
    """Classifies on the event loop: while it does, the next requests gather, and none waits for a timer."""

    def __init__(self) -> None:
        self._waiting: dict[tuple[Project, int], list[_Waiting]] = defaultdict(list)

    async def file(self, project: Project, records: list[Record], top: int) -> list[Filing]:
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._answer_all)
        answer: asyncio.Future[list[Filing]] = loop.create_future()
        self._waiting[project, top].append((records, answer))
        return await answer

    def _answer_all(self) -> None:
        while self._waiting:
            (project, top), waiting = self._waiting.popitem()
            wanted = [(records, answer) for records, answer in waiting if not answer.cancelled()]
            try:
                filings = iter(
                    project.suggester.texts([one for records, _ in wanted for one in records], top)
                )
            except Exception as error:
                for _, answer in wanted:
                    answer.set_exception(error)
            else:
                for records, answer in wanted:
                    answer.set_result([next(filings) for _ in records])
