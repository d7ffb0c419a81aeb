"""A folder per class, holding original files where there are any and texts otherwise."""

import shutil
from pathlib import Path

from taxonomist.core.classes import ROOT
from taxonomist.core.documents import Document
from taxonomist.formats.own_columns import SUGGESTED_FOLDER
from taxonomist.formats.writing.export import Export, unconfirmed, whole_text
from taxonomist.formats.writing.file_names import FreeNames, safe_name, text_stem


def write_folders(export: Export, root: Path) -> None:
    names = FreeNames()
    names.take(Path(), SUGGESTED_FOLDER)
    taxonomy = export.taxonomy
    folders = {ROOT: Path()}
    for class_id in taxonomy:
        above = folders[taxonomy.parent(class_id)]
        folders[class_id] = above / names.take(above, safe_name(taxonomy.name(class_id)))

    for each in export:
        document = each.document
        places = [(folders[class_id], "") for class_id in each.confirmed]
        for suggestion in unconfirmed(each):
            places.append(
                (SUGGESTED_FOLDER / folders[suggestion.class_id], f"suggested {suggestion.score:.2f} ")
            )
        original = _original(export, document)
        for folder, mark in places or [(Path(), "")]:
            (root / folder).mkdir(parents=True, exist_ok=True)
            if original:
                suffix = f".{safe_name(original.suffix[1:])}" if original.suffix else ""
                name = names.take(folder, mark + safe_name(original.stem), suffix)
                shutil.copyfile(original, root / folder / name)
            else:
                (root / folder / f"{mark}{text_stem(document)}.txt").write_bytes(
                    whole_text(document).encode()
                )


def _original(export: Export, document: Document) -> Path | None:
    if not document.whole_file:
        return None
    path = Path(document.source)
    try:
        if path.is_file():
            with path.open("rb"):
                return path
    except OSError:
        pass
    export.report(document, "its original file is gone or unreadable, so its text was written instead")
    return None
