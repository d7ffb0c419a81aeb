"""The settings stored in a project."""

from dataclasses import dataclass, field

from taxonomist.core.methods import Method, TermOptions


@dataclass(frozen=True, slots=True)
class Settings:
    language: str = ""
    """The documents' main language as an ISO 639-1 code. Empty: told from the documents."""
    single_label: bool = False
    words_only: bool = False
    """No sentence model is downloaded or used."""
    sentence_model: str = ""
    """A Hugging Face name or a folder. Empty: the default model, for English collections."""
    display_language: str = ""
    """Which of a class's names is shown. Empty: its first."""
    classify_automatically: bool = True
    method: Method = field(default_factory=Method)
    terms: TermOptions = field(default_factory=TermOptions)
