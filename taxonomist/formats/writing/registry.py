"""Which function writes each format."""

from importlib import import_module

from taxonomist.formats.output import new_file
from taxonomist.formats.writing.export import Export
from taxonomist.formats.writing.new_folder import new_folder

# A writer takes the export, and a binary stream or, for a format with no extension, an empty folder.
_WRITERS = {
    "csv": ("tables", "write_csv_table"),
    "xlsx": ("tables", "write_workbook"),
    "jsonl": ("json_lines", "write_json_lines"),
    "folders": ("folders", "write_folders"),
    "marc": ("marc", "write_marc"),
    "marcxml": ("marc", "write_marcxml"),
    "ris": ("citations", "write_ris"),
    "bibtex": ("citations", "write_bibtex"),
    "annif-tsv": ("corpora", "write_annif_tsv"),
    "annif-csv": ("corpora", "write_annif_csv"),
    "annif-jsonl": ("corpora", "write_annif_json_lines"),
    "annif-folder": ("corpora", "write_annif_folder"),
    "fasttext": ("corpora", "write_fasttext"),
}


def write(export: Export, overwrite: bool) -> None:
    module, function = _WRITERS[export.format.key]
    writer = getattr(import_module(f"{__package__}.{module}"), function)
    with (new_file if export.format.extension else new_folder)(export.path, overwrite) as target:
        writer(export, target)
