"""A row per document, as CSV or as an Excel workbook."""

from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

import msgspec

from taxonomist.core.documents import Suggestion
from taxonomist.core.errors import RefusedError
from taxonomist.core.records import LabelledDocument
from taxonomist.formats import own_columns as own
from taxonomist.formats.json_decisions import details_of
from taxonomist.formats.output import write_csv
from taxonomist.formats.own_columns import join_list
from taxonomist.formats.writing.export import Export, metadata_text
from taxonomist.scratch import scratch_folder

EXCEL_CELL = 32_767
EXCEL_ROWS = 1_048_576
EXCEL_COLUMNS = 16_384

_SUGGESTED_COLUMNS = (own.SUGGESTED, own.SUGGESTED_SCORES, own.SUGGESTED_NOTATIONS, own.SUGGESTED_URIS)


def write_csv_table(export: Export, stream: BinaryIO) -> None:
    write_csv(stream, _rows(export, "is whole in the file, but too long for a cell in Excel"))


def write_workbook(export: Export, stream: BinaryIO) -> None:
    import xlsxwriter

    rows = _rows(export, f"was cut to the {EXCEL_CELL:,} characters that a cell in Excel holds")
    header = next(rows)
    if len(header) > EXCEL_COLUMNS:
        raise RefusedError(f"Excel holds at most {EXCEL_COLUMNS:,} columns. Export as CSV or JSON Lines.")
    with scratch_folder() as scratch:
        workbook = xlsxwriter.Workbook(
            stream, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        )
        try:
            sheet, number = _new_sheet(workbook, header), 1
            for row in rows:
                if number == EXCEL_ROWS:
                    sheet, number = _new_sheet(workbook, header), 1
                _write_row(sheet, number, row)
                number += 1
            workbook.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from error
        finally:
            for sheet in workbook.worksheets():
                sheet.row_data_fh.close()


def _new_sheet(workbook: Any, header: list[str]) -> Any:
    earlier = len(workbook.worksheets())
    sheet = workbook.add_worksheet(f"Documents {earlier + 1}" if earlier else "Documents")
    sheet.freeze_panes(1, 0)
    sheet.set_column(0, 0, 16)
    sheet.set_column(1, 4, 45)
    sheet.set_column(5, len(header) - 1, 20)
    sheet.set_row(0, None, workbook.add_format({"bold": True}))
    _write_row(sheet, 0, header)
    return sheet


def _write_row(sheet: Any, number: int, row: list[str]) -> None:
    for column, cell in enumerate(row):
        if not cell:
            continue
        cell = _fitted(cell)
        if cell.startswith("<r>") and cell.endswith("</r>"):
            # The library would take such a string for its own markup, and write it unescaped.
            sheet.write_rich_string(number, column, cell[:1], cell[1:2], cell[2:])
        else:
            sheet.write_string(number, column, cell)


def _fitted(cell: str) -> str:
    """Excel counts in UTF-16, where an emoji takes two."""
    if 2 * len(cell) <= EXCEL_CELL:
        return cell
    return cell[:EXCEL_CELL].encode("utf-16-le")[: 2 * EXCEL_CELL].decode("utf-16-le", "ignore")


def _rows(export: Export, too_long: str) -> Iterator[list[str]]:
    """The header, then the documents."""
    first = export.first()
    suggested, ranked = bool(first and first.suggested is not None), bool(first and first.ranked is not None)
    ruled = suggested and any(export.taxonomy[each].tuning.rules for each in export.taxonomy)
    header = [
        *own.MAIN_COLUMNS,
        own.CLASS_NOTATIONS,
        own.CLASS_URIS,
        *(_SUGGESTED_COLUMNS if suggested else ()),
        *((own.SUGGESTED_RULES,) if ruled else ()),
        *((own.RANKED, own.RANKED_SCORES) if ranked else ()),
        *map(own.metadata_column, export.metadata_fields),
        own.DECISION_DETAILS,
    ]
    yield header
    for each in export:
        row = _cells(export, each, suggested, ruled, ranked)
        for heading, cell in zip(header, row, strict=True):
            if _fitted(cell) != cell:
                export.report(each.document, f"its “{heading}” {too_long}")
        yield row


def _cells(export: Export, each: LabelledDocument, suggested: bool, ruled: bool, ranked: bool) -> list[str]:
    document, path = each.document, export.taxonomy.path
    row = [document.id, document.title, document.text]
    row += [join_list(map(path, each.confirmed)), join_list(map(path, each.rejected))]
    row += _identifiers(export, each.confirmed)
    if suggested:
        row += _scored(export, each.suggested or ())
        row += _identifiers(export, [one.class_id for one in each.suggested or ()])
    if ruled:
        row.append(join_list(" ".join(one.rule.split()) for one in each.suggested or ()))
    if ranked:
        row += _scored(export, each.ranked or ())
    row += [metadata_text(document.metadata.get(field)) for field in export.metadata_fields]
    return [
        *row,
        msgspec.json.encode(list(map(details_of, each.decisions))).decode() if each.decisions else "",
    ]


def _identifiers(export: Export, classes: Sequence[int]) -> list[str]:
    """Notations and URIs, line for line with the paths."""
    about = [export.taxonomy[class_id].description for class_id in classes]
    columns = ([each.notation for each in about], [each.uri for each in about])
    return [join_list(values) if any(values) else "" for values in columns]


def _scored(export: Export, suggestions: Sequence[Suggestion]) -> list[str]:
    paths = join_list(export.taxonomy.path(one.class_id) for one in suggestions)
    return [paths, join_list(f"{one.score:.4f}" for one in suggestions)]
