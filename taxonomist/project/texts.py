"""The project's documents, as the features read them."""

import xxhash

from taxonomist.core.arrays import Ints
from taxonomist.features.described import DescribedText
from taxonomist.features.source import Text
from taxonomist.project.documents import Documents
from taxonomist.store.store import Store


class Texts:
    def __init__(self, store: Store, documents: Documents) -> None:
        self._store, self._documents = store, documents

    def fingerprints(self) -> tuple[Ints, Ints]:
        return self._documents.fingerprints()

    def texts(self, numbers: Ints) -> list[Text]:
        """With their metadata, only where some field is to be read."""
        texts = self._documents.texts(numbers)
        if not self._store.snapshot.settings.terms.fields:
            return texts
        metadata = {row.number: row.metadata for row in self._documents.rows(numbers)}
        return [
            DescribedText(*text, metadata.get(n, {})) for n, text in zip(numbers.tolist(), texts, strict=True)
        ]

    def edition(self) -> int:
        return xxhash.xxh3_64_intdigest(self._store.snapshot.catalogue.rows.tobytes())
