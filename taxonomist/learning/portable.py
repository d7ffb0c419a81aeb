"""A model as bytes for a cluster's workers: enough to classify new texts, and none of the documents.

The bytes go from memory to the workers, and are never stored. Only what `pack` made may reach `unpack`.
"""

import io
import pickle
from dataclasses import replace
from pathlib import Path
from typing import Any

from taxonomist.core.arrays import ints
from taxonomist.core.labels import Labels
from taxonomist.features.collection import Features
from taxonomist.features.encoder import Encoder
from taxonomist.features.vector_store import VectorStore
from taxonomist.learning.model import Model
from taxonomist.learning.remembered import Remembered


def pack(model: Model) -> bytes:
    stream = io.BytesIO()
    _Packer(stream, model.source).dump(model)
    return stream.getvalue()


def unpack(packed: bytes, folder: Path) -> Model:
    """The sentence model's files, if there are any, are written into `folder`."""
    model: Model = _Unpacker(io.BytesIO(packed), folder).load()
    return model


class _Packer(pickle.Pickler):
    def __init__(self, stream: io.BytesIO, source: object) -> None:
        super().__init__(stream, pickle.HIGHEST_PROTOCOL)
        self._source = source

    def persistent_id(self, value: object) -> tuple[str, *tuple[bytes, ...]] | None:
        """For what is tied to this machine."""
        if isinstance(value, Encoder):
            return "encoder", value.model.read_bytes(), value.tokenizer.read_bytes()
        if isinstance(value, VectorStore):
            return ("vectors",)
        return ("documents",) if value is self._source else None

    def reducer_override(self, value: object) -> Any:
        """Leaves out the documents' rows and scores, and the decisions."""
        none = ints()
        if isinstance(value, Remembered):
            return Remembered, ()
        if isinstance(value, Features):
            bare = replace(value, numbers=none, fingerprints=none, rows=value.rows.take(none))
            return object.__new__, (Features,), vars(bare)
        if isinstance(value, Labels):
            return Labels, (value.taxonomy, value.decisions[none])
        return NotImplemented


class _Unpacker(pickle.Unpickler):
    def __init__(self, stream: io.BytesIO, folder: Path) -> None:
        super().__init__(stream)
        self._folder = folder

    def persistent_load(self, stand_in: Any) -> object:
        match stand_in:
            case "encoder", model, tokenizer:
                encoder = Encoder(self._folder / "model.onnx", self._folder / "tokenizer.json")
                encoder.model.write_bytes(model)
                encoder.tokenizer.write_bytes(tokenizer)
                return encoder
            case ("vectors",):
                return VectorStore(self._folder / "vectors.sqlite")
        return None
