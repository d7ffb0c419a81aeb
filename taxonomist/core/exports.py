"""The formats that exports are written in, and what an export did."""

from dataclasses import dataclass, field

from taxonomist.core.records import Problem


@dataclass(frozen=True, slots=True)
class ExportFormat:
    key: str
    title: str
    extension: str
    """With its dot. Empty for a folder."""
    suggestions: bool = False
    """Whether it can carry suggestions, marked as such."""
    classed_only: bool = False
    """For training, where a document with no class would count against every class, and is left out."""


@dataclass(frozen=True, slots=True)
class Written:
    count: int
    """Documents written."""
    problems: list[Problem] = field(default_factory=list)


# Where two formats share an extension, the first is the one that the extension means.
COLLECTION_FORMATS = (
    ExportFormat("csv", "CSV table", ".csv", suggestions=True),
    ExportFormat("xlsx", "Excel workbook", ".xlsx", suggestions=True),
    ExportFormat("jsonl", "JSON Lines", ".jsonl", suggestions=True),
    ExportFormat("folders", "A folder per class", "", suggestions=True),
    ExportFormat("marc", "MARC 21", ".mrc", suggestions=True),
    ExportFormat("marcxml", "MARCXML", ".xml", suggestions=True),
    ExportFormat("ris", "RIS", ".ris", suggestions=True),
    ExportFormat("bibtex", "BibTeX", ".bib", suggestions=True),
    ExportFormat("annif-tsv", "Annif corpus (TSV)", ".tsv", classed_only=True),
    ExportFormat("annif-csv", "Annif corpus (CSV)", ".csv", classed_only=True),
    ExportFormat("annif-jsonl", "Annif corpus (JSON Lines)", ".jsonl", classed_only=True),
    ExportFormat("annif-folder", "Annif corpus (folder)", "", classed_only=True),
    ExportFormat("fasttext", "fastText", ".txt", classed_only=True),
)

TAXONOMY_FORMATS = (
    ExportFormat("turtle", "SKOS (Turtle)", ".ttl"),
    ExportFormat("rdfxml", "SKOS (RDF/XML)", ".rdf"),
    ExportFormat("ntriples", "SKOS (N-Triples)", ".nt"),
    ExportFormat("jsonld", "SKOS (JSON-LD)", ".jsonld"),
    ExportFormat("csv", "CSV table", ".csv"),
    ExportFormat("outline", "Indented outline", ".txt"),
    ExportFormat("annif-tsv", "Annif vocabulary (TSV)", ".tsv"),
    ExportFormat("annif-csv", "Annif vocabulary (CSV)", ".csv"),
)
