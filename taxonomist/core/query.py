"""The language of searches and rules, which `docs/rules.md` describes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from taxonomist.core.errors import QueryError

MAX_LENGTH = 10_000
MAX_NESTING = 32
DEFAULT_NEARNESS = 10

_RELATION = r"(?:[<>]=?|=)\s*-?\d*[.,]?\d+(?![^\s)])"
_COMPARISON = re.compile(r"(.*?):?\s*([<>]=?|=)\s*([-\d.,]+)$", re.DOTALL)
_EQUALITY = re.compile(r'([^\W\d][\w.-]*|"[^"]*")="((?:[^"]|"")*)"')
_TOKEN = re.compile(
    rf"""(?P<measure>(?i:count|tf-?idf)\()
      | (?P<equality>{_EQUALITY.pattern})
      | (?P<comparison>(?:[^\W\d][\w.-]*|"[^"]*"):?\s*{_RELATION})
      | (?P<relation>(?<=\))\s*{_RELATION})
      | (?P<field>(?:[^\W\d][\w.-]*|"[^"]*"):(?=[^\s:/)]))
      | (?P<phrase>["“”„][^"“”]*["“”]\*?)
      | (?P<bracket>[()])
      | (?P<word>[^\s()"“”„]+)
      | (?P<stray>\S)""",
    re.VERBOSE,
)
_NEAR = re.compile(r"NEAR(?:/(\d{1,4}))?")


@dataclass(frozen=True, slots=True)
class Phrase:
    """One word, or several in a row."""

    text: str
    prefix: bool = False
    field: str = ""


@dataclass(frozen=True, slots=True)
class Near:
    phrases: tuple[Phrase, ...]
    distance: int


@dataclass(frozen=True, slots=True)
class TermTest:
    """Compares how often a phrase occurs or, if `weighted`, its tf-idf weight."""

    phrase: Phrase
    weighted: bool
    relation: str
    value: float


@dataclass(frozen=True, slots=True)
class Comparison:
    """Compares the first number in a metadata field."""

    field: str
    relation: str
    number: str


@dataclass(frozen=True, slots=True)
class Equals:
    """A metadata field has this whole value, or for "" none."""

    field: str
    value: str

    def __str__(self) -> str:
        field = self.field if re.fullmatch(r"[^\W\d][\w.-]*", self.field) else f'"{self.field}"'
        return '{}="{}"'.format(field, self.value.replace('"', '""'))


@dataclass(frozen=True, slots=True)
class Not:
    part: "Query"


@dataclass(frozen=True, slots=True)
class And:
    """With no parts, it matches everything."""

    parts: tuple["Query", ...]


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple["Query", ...]


Query = Phrase | Near | TermTest | Comparison | Equals | Not | And | Or


@dataclass(frozen=True, slots=True)
class _Token:
    kind: str
    text: str
    position: int


def any_value(field: str, values: Iterable[str]) -> str:
    """The search for documents whose field has one of these values."""
    parts = [str(Equals(field, each)) for each in values]
    return parts[0] if len(parts) == 1 else f"({' OR '.join(parts)})"


def parse_query(text: str) -> Query:
    if len(text) > MAX_LENGTH:
        raise QueryError(f"A search can be at most {MAX_LENGTH:,} characters long.", MAX_LENGTH)
    if broken := re.search("[\ud800-\udfff]", text):
        raise QueryError("This character is broken. Type it again.", broken.start())
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = [
            _Token(str(found.lastgroup), found[0], found.start()) for found in _TOKEN.finditer(text)
        ]
        self._tokens.append(_Token("end", "", len(text)))
        self._at = 0

    @property
    def _next(self) -> _Token:
        return self._tokens[self._at]

    def _take(self) -> _Token:
        self._at += 1
        return self._tokens[self._at - 1]

    def _accept(self, text: str) -> bool:
        found = self._next.text == text
        self._at += found
        return found

    def whole(self) -> Query:
        if self._next.kind == "end":
            return And(())
        query = self._any_of("", 0)
        if self._next.kind != "end":
            raise QueryError("This closing bracket has no opening one.", self._next.position)
        return query

    def _any_of(self, field: str, depth: int) -> Query:
        parts = [self._all_of(field, depth)]
        while self._accept("OR"):
            parts.append(self._all_of(field, depth))
        return parts[0] if len(parts) == 1 else Or(tuple(parts))

    def _all_of(self, field: str, depth: int) -> Query:
        parts = [self._one(field, depth)]
        while self._next.text not in ("", ")", "OR"):
            self._accept("AND")
            parts.append(self._one(field, depth))
        return parts[0] if len(parts) == 1 else And(tuple(parts))

    def _one(self, field: str, depth: int) -> Query:
        start = self._next
        if depth > MAX_NESTING:
            raise QueryError(f"A search can nest at most {MAX_NESTING} levels deep.", start.position)
        if self._accept("NOT"):
            return Not(self._one(field, depth + 1))
        if start.kind == "field":
            field = self._take().text[:-1].strip('"')
        if self._next.kind == "measure":
            return self._term_test(field)
        if self._next.kind == "comparison" and not field:
            return Comparison(*_compared(self._take()))
        if self._next.kind == "equality" and not field:
            name, value = _EQUALITY.findall(self._take().text)[0]
            return Equals(name.strip('"'), value.replace('""', '"'))
        if self._accept("("):
            inner = self._any_of(field, depth + 1)
            if not self._accept(")"):
                raise QueryError("This bracket is never closed.", start.position)
            return inner
        phrases, distance = [self._phrase(field)], DEFAULT_NEARNESS
        while near := _NEAR.fullmatch(self._next.text):
            self._take()
            distance = int(near[1] or distance)
            phrases.append(self._phrase(field))
        return phrases[0] if len(phrases) == 1 else Near(tuple(phrases), distance)

    def _term_test(self, field: str) -> TermTest:
        name = self._take().text.lower()
        if self._next.kind == "field":
            field = self._take().text[:-1].strip('"')
        phrase = self._phrase(field)
        if not self._accept(")"):
            raise QueryError("One word or one quoted phrase goes here, then a bracket.", self._next.position)
        if self._next.kind != "relation":
            raise QueryError(f"A comparison is missing here, as in {name}wheat) >= 2.", self._next.position)
        _, relation, number = _compared(self._take())
        return TermTest(phrase, name != "count(", relation, float(number))

    def _phrase(self, field: str) -> Phrase:
        token = self._take()
        if token.kind == "stray":
            raise QueryError("This quotation mark is never closed.", token.position)
        if token.kind in ("end", "bracket", "measure") or token.text in ("AND", "OR", "NOT"):
            raise QueryError("A word is missing here.", token.position)
        text = token.text
        if token.kind == "field":
            # A second colon is part of the value, as in id:TIBKAT:123.
            text += self._take().text if self._next.kind == "word" else ""
        prefix = text.endswith("*")
        text = text.rstrip("*")
        return Phrase(text[1:-1] if token.kind == "phrase" else text, prefix, field)


def _compared(token: _Token) -> tuple[str, str, str]:
    """The field if there is one, the relation and the number."""
    field, relation, number = _COMPARISON.findall(token.text)[-1]
    if re.search(r",\d{3}$", number):
        raise QueryError("Write this number without a thousands separator.", token.position)
    return field.strip('"'), relation, number.replace(",", ".")
