"""Finds a sentence model, and turns one text into a vector with it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

from taxonomist.core.arrays import Floats
from taxonomist.core.errors import TaxonomistError
from taxonomist.features.matrices import unit
from taxonomist.features.source import Text

MODEL_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
TOKENIZER_FILE = "tokenizer.json"

_WINDOW = 190
_LONG = 4 * _WINDOW
"""In tokens. Up to here the start of a text says enough, and each further window costs as much again."""
_MAX_CHARACTERS = 210_000


class ModelError(TaxonomistError):
    """The sentence model cannot be used."""


@dataclass(frozen=True)
class Encoder:
    """Safe to share between threads. The model is loaded when the first text is encoded."""

    model: Path
    tokenizer: Path

    @staticmethod
    def find(name: str) -> "Encoder | None":
        """In that folder, or among the models downloaded before. Never touches the network."""
        if folder := folder_named(name):
            found = {file: folder / file for file in (TOKENIZER_FILE, *MODEL_FILES)}
        else:
            from huggingface_hub import try_to_load_from_cache

            try:
                cached = {file: try_to_load_from_cache(name, file) for file in (TOKENIZER_FILE, *MODEL_FILES)}
            except ValueError:
                return None
            found = {file: Path(path) for file, path in cached.items() if isinstance(path, str)}
        files = [file for file, path in found.items() if path.is_file()]
        if len(files) < 2 or files[0] != TOKENIZER_FILE:
            return None
        return Encoder(found[files[1]], found[TOKENIZER_FILE])

    @cached_property
    def key(self) -> str:
        """The same for the same model, wherever it is kept."""
        checksum = xxhash.xxh3_64(seed=_WINDOW)
        for path in (self.model, self.tokenizer):
            with path.open("rb") as file:
                while block := file.read(1 << 20):
                    checksum.update(block)
        return checksum.hexdigest()

    def encode(self, text: Text) -> Floats:
        """The mean over the start of the text and, if it is long, its middle and end at half weight."""
        try:
            session, tokenizer, before, after = self._loaded
            sums = []
            for window in _windows(list(tokenizer.encode(_excerpt(text), add_special_tokens=False).ids)):
                # One window a call: with quantised weights, a vector would depend on its batch.
                ids = np.array([before + window + after or [0]], np.int64)
                inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
                output = session.run(None, {each.name: inputs[each.name] for each in session.get_inputs()})[0]
                sums.append(output.reshape(-1, output.shape[-1]).mean(0))
        except Exception as error:  # onnxruntime and tokenizers raise nothing narrower.
            raise ModelError(f"{self.model} is damaged, or is no sentence model") from error
        return unit(sums[0] + 0.5 * sum(sums[1:]))

    @cached_property
    def _loaded(self) -> tuple[Any, Any, list[int], list[int]]:
        """The model, its tokenizer, and the tokens that it wants before and after a text."""
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        session = onnxruntime.InferenceSession(str(self.model), options, ["CPUExecutionProvider"])
        recipe = Tokenizer.from_file(str(self.tokenizer))
        recipe.padding = recipe.truncation = None
        tokenizer = recipe.compile()
        framed = list(tokenizer.encode("a").ids)
        bare = list(tokenizer.encode("a", add_special_tokens=False).ids)
        start = framed.index(bare[0])
        return session, tokenizer, framed[:start], framed[start + len(bare) :]


def folder_named(name: str) -> Path | None:
    """Only a whole path is a folder, or files that came with a project could pose as a Hugging Face model."""
    path = Path.home() / name[2:] if name.startswith(("~/", "~\\")) else Path(name)
    return path if path.is_absolute() else None


def _excerpt(text: Text) -> str:
    whole = "\n".join(text)
    if len(whole) > _MAX_CHARACTERS:
        part, middle = _MAX_CHARACTERS // 3, len(whole) // 2
        whole = " ".join([whole[:part], whole[middle - part // 2 : middle + part // 2], whole[-part:]])
    return whole


def _windows(ids: list[int]) -> list[list[int]]:
    starts = [0] if len(ids) <= _LONG else [0, (len(ids) - _WINDOW) // 2, len(ids) - _WINDOW]
    return [ids[start : start + _WINDOW] for start in starts]
