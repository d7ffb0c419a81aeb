"""A report of the taxonomy, its counts, figures and plots, as one HTML file or as PDF."""

from pathlib import Path
from typing import TYPE_CHECKING

from taxonomist.core.errors import FileError
from taxonomist.core.progress import Progress
from taxonomist.formats.output import already_exists, new_file

if TYPE_CHECKING:
    from taxonomist.project.project import Project


def write_report(project: "Project", path: Path, overwrite: bool, progress: Progress) -> None:
    from taxonomist.project.report import content, html, pdf

    render = {".html": html.render, ".htm": html.render, ".pdf": pdf.render}.get(path.suffix.lower())
    if render is None:
        raise FileError(f"{path}: a report's name must end in .html or .pdf.")
    if path.is_file() and path.samefile(project.path):
        raise FileError(f"{path}: that is the project itself.")
    if path.is_file() and not overwrite:
        raise already_exists(path)
    project.classifier.catch_up(progress)
    report = content.compose(project, progress)
    progress.report("Writing the report")
    with new_file(path, overwrite) as stream:
        stream.write(render(report))
        progress.check()
