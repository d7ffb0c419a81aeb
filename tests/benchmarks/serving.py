"""Requests a second of `taxonomist serve` beside `annif run`, on loopback and on words only.

python -m tests.benchmarks.serving [COLLECTION...]

Both learn from all the training documents. Each request asks for the ten best classes of one test
document, on a connection that is kept open, and no document is sent twice. The servers take turns.
"""

import asyncio
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import psutil

from taxonomist import Project
from tests.benchmarks import annif_peer
from tests.benchmarks.corpora import Corpus

CLIENTS = (1, 8)
ROUNDS, REQUESTS = 4, 250
_WARM_UP = 200


@contextmanager
def listening(command, project_id, **options):
    """The process, and where it takes texts."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, "--port", str(port)], **quiet, **options) as server:
        try:
            yield psutil.Process(server.pid), f"http://127.0.0.1:{port}/v1/projects/{project_id}/suggest"
        finally:
            server.terminate()


async def ask(url, texts, clients):
    waiting = iter(texts)

    async def client(session):
        for text in waiting:
            async with session.post(url, data={"text": text}, raise_for_status=True) as response:
                assert (await response.json())["results"]

    async with aiohttp.ClientSession() as session:
        await asyncio.gather(*(client(session) for _ in range(clients)))


def warm_up(process, url, texts):
    while True:
        try:
            return asyncio.run(ask(url, texts, 1))
        except aiohttp.ClientConnectorError:
            if process.status() == psutil.STATUS_ZOMBIE:
                raise SystemExit(f"The server for {url} did not start.") from None
            time.sleep(0.5)


def timed(process, url, texts, clients):
    """Seconds on the clock, and of the server's processor time."""
    start, busy = time.perf_counter(), sum(process.cpu_times()[:2])
    asyncio.run(ask(url, texts, clients))
    return time.perf_counter() - start, sum(process.cpu_times()[:2]) - busy


def compare(name, servers, texts):
    for server in servers:
        warm_up(*server, texts[:_WARM_UP])
    starts = iter(range(_WARM_UP, len(texts) - REQUESTS, REQUESTS))
    for clients in CLIENTS:
        pages = [texts[start : start + REQUESTS] for _, start in zip(range(ROUNDS), starts, strict=False)]
        rounds = [[timed(*server, page, clients) for server in servers] for page in pages]
        count = len(pages) * REQUESTS
        ours, theirs = (count / sum(each[side][0] for each in rounds) for side in (0, 1))
        costs = " / ".join(f"{1000 * sum(each[side][1] for each in rounds) / count:.2f}" for side in (0, 1))
        print(
            f"| {name} | {clients} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.1f}× | {costs} |",
            flush=True,
        )


def trained(folder, corpus):
    with Project.create(folder / "served.taxo", language=corpus.language, words_only=True) as project:
        project.editions.apply(project.editions.read(corpus.folder / "classes.csv"))
        project.importer.documents(corpus.folder / "train.jsonl.gz")
        project.classify()
    return project.path


def main(names):
    if not annif_peer.INSTALLED:
        raise SystemExit("This needs Annif, with its omikuji extra, on PATH.")
    print("| Collection | Clients | Requests a second | Annif, Omikuji | Ratio | CPU ms each, ours / Annif |")
    print("| --- | --- | --- | --- | --- | --- |")
    for corpus in map(Corpus, names):
        with tempfile.TemporaryDirectory() as name:
            path, environment = trained(Path(name), corpus), annif_peer.train(Path(name), corpus, "omikuji")
            with (
                listening([sys.executable, "-m", "taxonomist", "serve", path], path.stem) as ours,
                listening(["annif", "run"], "omikuji", cwd=name, env=environment) as theirs,
            ):
                compare(corpus.name, (ours, theirs), [f"{e['title']} {e['text']}" for e in corpus.test])


if __name__ == "__main__":
    main(sys.argv[1:] or ["reuters", "tib-en"])
