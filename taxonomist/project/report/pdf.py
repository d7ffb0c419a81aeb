"""A report as PDF, set by Typst. The content goes in as data, so users' text is never read as markup."""

import msgspec

from taxonomist.project.report.content import Report

_TEMPLATE = b"""
#let report = json(bytes(sys.inputs.report))
#set document(title: report.title)
#set page(paper: "a4", margin: 2cm, numbering: "1")
#set text(size: 9.5pt, font: ("Helvetica", "Arial", "DejaVu Sans", "Libertinus Serif"))
#show heading: set block(above: 1.6em, below: 0.8em)
#text(size: 20pt, weight: "bold", report.title)

#report.subtitle
#for section in report.sections {
  heading(section.heading)
  for paragraph in section.paragraphs { block(sticky: true, paragraph) }
  if section.rows.len() > 0 {
    let (header, ..rows) = section.rows
    table(
      columns: (1fr,) + (auto,) * (header.cells.len() - 1),
      align: (column, _) => if column == 0 { left } else { right },
      stroke: (_, _) => (bottom: 0.5pt + luma(210)),
      table.header(..header.cells.map(strong)),
      ..rows.map(row => (pad(left: row.depth * 1em, row.cells.first()), ..row.cells.slice(1))).flatten(),
    )
  }
  let width = if section.plots.len() > 1 { 33% } else { auto }
  par(section.plots.map(plot => box(image(bytes(plot), format: "svg", width: width))).join())
}
"""


def render(report: Report) -> bytes:
    import typst

    return typst.compile(_TEMPLATE, sys_inputs={"report": msgspec.json.encode(report).decode()})
