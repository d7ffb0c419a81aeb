"""A report as one HTML file that loads nothing. It is built as a tree, so users' text stays text."""

from lxml import etree
from lxml.builder import E

from taxonomist.project.report.content import Report, Row

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #222; background: #fff }
body { max-width: 56em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .25em .5em; border-bottom: 1px solid #ddd; text-align: right; white-space: nowrap }
th:first-child, td:first-child { text-align: left; white-space: normal }
svg { max-width: 100%; height: auto }
"""


def render(report: Report) -> bytes:
    body = E.body(E.h1(report.title), E.p(report.subtitle))
    for section in report.sections:
        body.extend([E.h2(section.heading), *map(E.p, section.paragraphs)])
        if section.rows:
            header, *rows = section.rows
            body.append(E.table(E.thead(E.tr(*map(E.th, header.cells))), E.tbody(*map(_row, rows))))
        body.extend(map(etree.fromstring, section.plots))
    head = E.head(E.meta(charset="utf-8"), E.title(report.title), E.style(_STYLE))
    return etree.tostring(
        E.html(head, body, lang="en"), method="html", encoding="utf-8", doctype="<!DOCTYPE html>"
    )


def _row(row: Row) -> etree._Element:
    name, *figures = row.cells
    return E.tr(E.td(name, style=f"padding-left: {0.5 + 1.2 * row.depth:.1f}em"), *map(E.td, figures))
