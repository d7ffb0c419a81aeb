"""A taxonomy as Annif's clients know a vocabulary."""

from taxonomist.core.classes import class_uri
from taxonomist.core.documents import Filing
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.wording import quoted
from taxonomist.server.guards import ProblemError
from taxonomist.server.messages import Wishes


class Subjects:
    def __init__(self, taxonomy: Taxonomy, language: str) -> None:
        """`language` is that of the documents, which names without a language are taken to have."""
        self.taxonomy = taxonomy
        named = [each.language or language for at in taxonomy for each in taxonomy[at].description.names]
        self.language = taxonomy.language or next(iter(named), language)
        self.languages = sorted({self.language, *named})
        self._uris = {class_id: class_uri(taxonomy[class_id]) for class_id in taxonomy}

    def check(self, wishes: Wishes) -> None:
        if wishes.language and wishes.language not in self.languages:
            known = ", ".join(self.languages)
            raise ProblemError(400, f"No class has a name in {quoted(wishes.language)}, only in: {known}.")

    def results(self, filing: Filing, wishes: Wishes) -> list[dict[str, object]]:
        found: list[dict[str, object]] = []
        for each in filing.ranked:
            if each.score >= wishes.threshold and each.class_id in self._uris:
                about = self.taxonomy[each.class_id].description
                found.append(
                    {
                        "uri": self._uris[each.class_id],
                        "label": about.name(wishes.language or self.language).text,
                        "notation": about.notation or None,
                        "score": round(each.score, 6),
                    }
                )
        return found

    def path_of(self, uri: str) -> str:
        found = self.taxonomy.with_uri(uri)
        if len(found) != 1 or self.taxonomy[found[0]].description.heading:
            raise ProblemError(400, f"{quoted(uri, 200)} is not the URI of one class that takes documents.")
        return self.taxonomy.path(found[0])
