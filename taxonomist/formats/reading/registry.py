"""The formats, and how each is recognised: by content first, and by extension where content cannot tell."""

import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module

from taxonomist.core.errors import FileError
from taxonomist.formats import limits
from taxonomist.formats.reading.annif import is_corpus
from taxonomist.formats.reading.crowding import check_zip
from taxonomist.formats.reading.source import Job, Outcome, Source
from taxonomist.formats.reading.table import looks_like_table
from taxonomist.formats.tables import OLE_SIGNATURE, ZIP_SIGNATURE, check_packed_size
from taxonomist.formats.text import decode

_HEAD_BYTES = 32_768


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    reader: str = ""
    """`module.function` in this package."""
    suffixes: str = ""
    isolated: bool = False
    """Read whole, in another process."""

    def read(self, source: Source) -> Iterable[Outcome | Job]:
        return [Job(self._read_whole)] if self.isolated else self._load()(source)

    def _read_whole(self, source: Source) -> Iterable[Outcome]:
        check_packed_size(source.path)
        return self._load()(source)

    def _load(self) -> Callable[[Source], Iterable[Outcome]]:
        module, function = self.reader.split(".")
        reader: Callable[[Source], Iterable[Outcome]] = getattr(
            import_module(f"{__package__}.{module}"), function
        )
        return reader


GZIP = Format("gzip", suffixes=".gz .tgz")
ZIP = Format("zip", suffixes=".zip")
TAR = Format("tar", suffixes=".tar")
MARC = Format("MARC", "marc.read", ".mrc .marc .mrc8")
PDF = Format("PDF", "pdf.read", ".pdf", isolated=True)
OFFICE = Format("office", "office.read", ".docx .docm .doc .odt .rtf .epub .pptx .ppt .odp", isolated=True)
WORKBOOK = Format("spreadsheet", "table.read", ".xlsx .xlsm .xlsb .xls .ods", isolated=True)
TABLE = Format("table", "table.read", ".csv .tsv .tab")
ANNIF = Format("Annif corpus", "annif.read")
JSON = Format("JSON", "json_file.read", ".json .jsonl .ndjson")
XML = Format("XML", "xml_file.read", ".xml .marcxml .rdf")
RIS = Format("RIS", "tagged.read_ris", ".ris")
PUBMED = Format("PubMed", "tagged.read_pubmed", ".nbib")
WEB_OF_SCIENCE = Format("Web of Science", "tagged.read_web_of_science", ".ciw")
BIBTEX = Format("BibTeX", "bibtex.read", ".bib .bibtex")
HTML = Format("HTML", "web_page.read", ".html .htm .xhtml", isolated=True)
EMAIL = Format("e-mail", "mail.read_message", ".eml", isolated=True)
MAILBOX = Format("mbox", "mail.read_mailbox", ".mbox .mbx")
MARKDOWN = Format("Markdown", "plain.read_markdown", ".md .markdown")
PLAIN = Format("text", "plain.read", ".txt .text")

_BINARY = (GZIP, ZIP, TAR, MARC, PDF, OFFICE, WORKBOOK)
_TEXTUAL = (TABLE, JSON, XML, RIS, PUBMED, WEB_OF_SCIENCE, BIBTEX, HTML, EMAIL, MAILBOX, MARKDOWN, PLAIN)
_BY_SUFFIX = {suffix: form for form in _BINARY + _TEXTUAL for suffix in form.suffixes.split()}
_NOT_DOCUMENTS = {".css", ".js", ".svg", ".ps", ".eps", ".ini", ".url", ".mrk"}
_UNKNOWN = "this kind of file cannot be imported as documents"

_MARC_DIRECTORY = re.compile(rb"(?:\A|\x1d).{12,16}\d{5}.{7}(?:\w{3}\d{9})+\x1e", re.DOTALL)
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")
_PREAMBLE = r"(?:.*+\n\s*+){0,20}?"
_HEADERS = r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)"
_SIGNS = [
    (form, re.compile(sign))
    for form, sign in (
        (HTML, r"(?is)(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype\s+html|html|head|body)[\s>]"),
        (XML, r"<\?xml|<[\w:-]+\s[^>]*xmlns|<(?:\w+:)?(?:collection|record)>"),
        (JSON, r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:'),
        (PUBMED, r"PMID[-–—]\s*\d"),
        (WEB_OF_SCIENCE, r"FN .*\n\s*VR \d|PT [A-Z] *\n\s*[A-Z]{2} "),
        (MAILBOX, r"From \S+ .*\d:\d\d.*\n[\w-]+:"),
        (BIBTEX, r"(?:%.*+\n\s*+)*+@[A-Za-z]+\s*[{(]"),
    )
]
# These may follow a few lines about the export, so they count only where the extension promises nothing else.
_LATE_SIGNS = [
    (form, re.compile(_PREAMBLE + sign))
    for form, sign in (
        (RIS, r"TY {1,3}- .*\n\s*[A-Z][A-Z0-9] {1,3}-"),
        (PUBMED, r"PMID- *\d+\s+[A-Z]{2,4} *- "),
        (BIBTEX, r"@[A-Za-z]+\s*\{[^,\n]*,\s*[\w-]+\s*="),
    )
]
_MESSAGE = re.compile(rf"(?i)(?={_HEADERS}*?from:)(?={_HEADERS}*?(?:message-id|mime-version|received):)")


def identify(source: Source) -> Format:
    """Raises `FileError` or `OSError` for a file that no reader takes."""
    status = source.path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise FileError("it is not an ordinary file")
    if status.st_size > limits.RECORD_FILE_BYTES:
        raise FileError(limits.over_limit("the file", limits.RECORD_FILE_BYTES))
    with source.path.open("rb") as stream:
        head = stream.read(_HEAD_BYTES)
    named = _BY_SUFFIX.get(source.suffix)
    return _binary_format(source, head, named) or _text_format(source, decode(head), named)


def _binary_format(source: Source, head: bytes, named: Format | None) -> Format | None:
    if head.startswith(b"\x1f\x8b"):
        return GZIP
    if head.startswith((ZIP_SIGNATURE, b"PK\x05\x06")):
        return _zipped_format(source)
    if head.startswith(OLE_SIGNATURE):
        return _compound_format(source, named)
    if head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in head[:257]:
        return TAR
    if head.lstrip().startswith(b"%PDF-") or (named is PDF and b"%PDF-" in head[:1024]):
        return PDF
    if head.lstrip().startswith(b"{\\rtf"):
        return OFFICE
    return MARC if b"\x1e" in head and _MARC_DIRECTORY.search(head) else None


def _zipped_format(source: Source) -> Format:
    check_zip(source.path)
    try:
        with zipfile.ZipFile(source.path) as archive:
            names = set(archive.namelist())
            kind = b""
            if "mimetype" in names:
                with archive.open("mimetype") as stream:
                    kind = stream.read(100)
    except (zipfile.BadZipFile, RuntimeError, zlib.error) as error:
        raise FileError("it is damaged or cut short") from error
    if "[Content_Types].xml" in names:
        return WORKBOOK if any(name.startswith("xl/") for name in names) else OFFICE
    if b"spreadsheet" in kind:
        return WORKBOOK
    return OFFICE if b"opendocument" in kind or b"epub" in kind or source.suffix == ".epub" else ZIP


def _compound_format(source: Source, named: Format | None) -> Format:
    import anydoc

    check_packed_size(source.path)
    if kind := anydoc.format_from_bytes(source.path.read_bytes()):
        return WORKBOOK if kind == "xlsx" else OFFICE
    # A password hides what is inside.
    if named in (WORKBOOK, OFFICE) and named:
        return named
    raise FileError(_UNKNOWN)


def _text_format(source: Source, head: str, named: Format | None) -> Format:
    head = head.replace("\r\n", "\n").replace("\r", "\n").rstrip("\0")
    start = head.lstrip()
    if not start and source.path.stat().st_size <= _HEAD_BYTES:
        raise FileError("the file is empty")
    if source.suffix in (".ttl", ".nt"):
        raise FileError("it looks like a SKOS vocabulary: import it as a taxonomy")
    mismatch = f"it is damaged, or not the {named.name} file that its name says" if named else _UNKNOWN
    if source.suffix in _NOT_DOCUMENTS or len(_CONTROL.findall(head)) > 3 + len(head) / 25:
        raise FileError(mismatch)
    if named is MARKDOWN:
        return MARKDOWN
    if source.subjects:
        return PLAIN
    signs = _SIGNS if named in (HTML, EMAIL, MAILBOX, JSON, XML) else _SIGNS + _LATE_SIGNS
    if form := next((form for form, sign in signs if sign.match(start)), None):
        if (form is HTML and named in (WORKBOOK, TABLE)) or (form is XML and "Excel.Sheet" in start[:500]):
            raise FileError("it is a table saved as a web page or as XML: open it and save it as xlsx or CSV")
        return HTML if form is XML and named is HTML and "<html" in start else form
    if named in (None, PLAIN) and _MESSAGE.match(start):
        return EMAIL
    if named in (None, PLAIN, TABLE) and is_corpus(head):
        return ANNIF
    if named in (None, PLAIN, WORKBOOK, RIS) and looks_like_table(source, head):
        return TABLE
    if named in _BINARY:
        raise FileError(mismatch)
    return named or PLAIN
