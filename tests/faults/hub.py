"""A stand-in for Hugging Face on this machine, and a sentence model of a few hundred bytes."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

WORDS = ["?", "a", "the", "of", "and", "in", "to", "birds", "garden", "music", "history"]


def _message(*fields):
    """Protocol Buffers, which ONNX is written in. Each field is its number and its value."""

    def varint(value):
        return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)

    return b"".join(
        varint(number << 3) + varint(value)
        if isinstance(value, int)
        else varint(number << 3 | 2) + varint(len(value)) + value
        for number, value in fields
    )


def model_files():
    """The model looks each token up in a table of random vectors."""
    table = np.random.default_rng(0).normal(size=(len(WORDS), 8)).astype("<f4")
    graph = _message(
        (1, _message((1, b"table"), (1, b"input_ids"), (2, b"vectors"), (4, b"Gather"))),
        (2, b"tiny"),
        (5, _message((1, len(WORDS)), (1, 8), (2, 1), (8, b"table"), (9, table.tobytes()))),
        (11, _message((1, b"input_ids"), (2, _message((1, _message((1, 7))))))),
        (12, _message((1, b"vectors"), (2, _message((1, _message((1, 1))))))),
    )
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {"type": "WordLevel", "vocab": {w: at for at, w in enumerate(WORDS)}, "unk_token": "?"},
    }
    return {
        "model_quantized.onnx": _message((1, 8), (7, graph), (8, _message((2, 13)))),
        "tokenizer.json": json.dumps(tokenizer).encode(),
    }


def model_in(folder):
    folder.mkdir(parents=True)
    for name, content in model_files().items():
        (folder / name).write_bytes(content)
    return folder


class Hub(ThreadingHTTPServer):
    """`fault` spoils the download: "garbled", "cut short", "forbidden", "sign-in page" or "stalled"."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.asked, self.fault = [], ""
        self.stalling, self._closed = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def server_bind(self):
        # The inherited one looks up this machine's name.
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]

    def stall(self):
        self.stalling.set()
        self._closed.wait()

    def close(self):
        self._closed.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        name = self.path.rpartition("/")[2]
        content, fault = model_files().get(name, b""), self.server.fault * name.endswith(".onnx")
        self.send_response(403 if fault == "forbidden" else 200 if content else 404)
        if fault != "sign-in page":
            self.send_header("X-Repo-Commit", "1" * 40)
            self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content, fault

    def do_GET(self):
        content, fault = self.do_HEAD()
        if fault == "stalled":
            self.server.stall()
        else:
            self.wfile.write({"garbled": content[::-1], "cut short": b""}.get(fault, content))

    def log_message(self, *_):
        pass
