"""Classifying pages of records on a Dask cluster."""

import secrets
import tempfile
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

import distributed

from taxonomist.core.documents import Filing
from taxonomist.core.errors import RefusedError, TaxonomistError
from taxonomist.core.progress import Progress
from taxonomist.core.records import Record
from taxonomist.learning.model import Model
from taxonomist.learning.portable import pack, unpack
from taxonomist.project.suggesting import Page, file_page

CONNECTING_SECONDS = 10
_PAGES_PER_THREAD = 2
_MOST_PAGES = 256
_WAITING = "Waiting for the cluster to have a worker."


class Cluster:
    """Dask runs a page again if its worker dies. Pages come back in order, each once."""

    def __init__(self, address: str, model: Model, progress: Progress) -> None:
        self._address, self._progress = address, progress
        self._name = f"taxonomist-{secrets.token_hex(8)}"
        with self._plain_errors(), ExitStack() as stack:
            self._client = stack.enter_context(
                distributed.Client(address, timeout=CONNECTING_SECONDS, set_as_default=False)
            )
            progress.report("Sending the model to the cluster")
            stack.callback(self._withdraw)
            # The scheduler keeps a plugin, and hands it to each worker that joins or restarts.
            self._client.register_plugin(_ModelPlugin(pack(model), version("taxonomist")), self._name)
            self._closing = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()

    def file(self, pages: Iterable[Page], top: int) -> Generator[tuple[Page, list[Filing]], None, None]:
        """Only a few pages a worker are under way at a time, so memory stays flat."""
        running: deque[tuple[Page, Any]] = deque()
        for number, page in enumerate(pages):
            bare = [Record(each.title, each.text, each.id, each.metadata) for each in page]
            with self._plain_errors():
                # Bound in, since Dask would look through a list of arguments for keys of its own.
                task = partial(_file, self._name, bare, top)
                running.append((page, self._client.submit(task, key=(self._name, number))))
                room = min(_MOST_PAGES, _PAGES_PER_THREAD * max(1, self._threads()))
            while len(running) > room:
                yield self._finished(*running.popleft())
        while running:
            yield self._finished(*running.popleft())

    def _threads(self) -> int:
        return sum(self._client.nthreads().values())

    def _finished(self, page: Page, future: Any) -> tuple[Page, list[Filing]]:
        with self._plain_errors():
            while True:
                with suppress(TimeoutError):
                    return page, future.result(timeout=1)
                self._progress.check()
                if not self._threads():
                    self._progress.report(_WAITING)

    def _withdraw(self) -> None:
        # A scheduler that has gone, or never got the model, has nothing to forget.
        with suppress(Exception):
            if self._client.status == "running":
                self._client.unregister_worker_plugin(self._name)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except TaxonomistError:
            raise
        except Exception as error:  # Dask passes on whatever the network, the scheduler or a worker raised.
            cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
            raise RefusedError(
                f"The cluster at {self._address} could not do the work ({cause}). Nothing was written."
            ) from error


class _ModelPlugin(distributed.WorkerPlugin):
    def __init__(self, packed: bytes, made_by: str) -> None:
        self._packed, self._made_by = packed, made_by
        self.model: Model | None = None

    def setup(self, worker: Any) -> None:
        if self._made_by == version("taxonomist"):
            self._folder = tempfile.TemporaryDirectory(dir=worker.local_directory)
            self.model = unpack(self._packed, Path(self._folder.name))
        self._packed = b""

    def teardown(self, worker: Any) -> None:
        if self.model:
            self._folder.cleanup()


def _file(name: str, page: Page, top: int) -> list[Filing]:
    plugin: Any = distributed.get_worker().plugins[name]
    if plugin.model is None:
        raise RefusedError(f"A worker has another version of Taxonomist: {version('taxonomist')}.")
    return file_page(plugin.model, page, top)
