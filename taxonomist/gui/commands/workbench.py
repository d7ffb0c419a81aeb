"""Growing, reshaping and looking over the taxonomy, and managing documents."""

from taxonomist.gui.actions import Action, has_class, has_classes, has_documents, has_selection
from taxonomist.gui.words import tr
from taxonomist.gui.workbench import documents, reshaping
from taxonomist.gui.workbench.colleague import merge_copy
from taxonomist.gui.workbench.discovering import discover
from taxonomist.gui.workbench.editing import choose_name_language
from taxonomist.gui.workbench.health import HEALTH
from taxonomist.gui.workbench.map import show_map

ACTIONS = (
    Action(
        "merge_copy", tr("Merge a collea&gue's copy…"), "file", merge_copy, icon="account-multiple-outline"
    ),
    Action(
        "edit_document",
        tr("&Edit document…"),
        "edit",
        documents.edit_document,
        icon="file-edit-outline",
        enabled=has_selection,
    ),
    Action(
        "remove_documents",
        tr("Re&move documents…"),
        "edit",
        documents.remove_documents,
        icon="file-remove-outline",
        enabled=has_selection,
    ),
    Action(
        "filter_by_metadata",
        tr("&Filter by metadata…"),
        "edit",
        documents.filter_by_metadata,
        shortcut="Ctrl+Shift+F",
        icon="filter-variant",
        enabled=lambda session: session.listing,
    ),
    Action(
        "save_search",
        tr("Sa&ve this search…"),
        "edit",
        documents.save_search,
        icon="star-outline",
        enabled=has_documents,
    ),
    Action(
        "discover",
        tr("Dis&cover classes…"),
        "classes",
        discover,
        shortcut="Ctrl+Shift+D",
        icon="creation-outline",
        short_text=tr("Discover"),
        explanation=tr("Find groups of similar documents, and make classes of them"),
        enabled=has_documents,
    ),
    Action(
        "split_class",
        tr("Sp&lit…"),
        "classes",
        lambda session: discover(session, session.class_id),
        icon="call-split",
        enabled=has_class,
    ),
    Action(
        "merge_classes",
        tr("Mer&ge…"),
        "classes",
        lambda session: reshaping.merge_classes(session, session.classes),
        icon="call-merge",
        enabled=has_class,
    ),
    Action("insert_parent", tr("Ins&ert a parent…"), "classes", reshaping.insert_parent, enabled=has_class),
    Action("dissolve", tr("Dissol&ve into the parent"), "classes", reshaping.dissolve, enabled=has_class),
    Action(
        "paste_outline",
        tr("&Paste an outline…"),
        "classes",
        reshaping.paste_outline,
        shortcut="Ctrl+Shift+V",
        icon="content-paste",
    ),
    Action(
        "health",
        tr("&Health"),
        "view",
        lambda session: session.show(HEALTH),
        shortcut="Ctrl+Shift+H",
        icon="heart-pulse",
        explanation=tr("What to do next to improve the taxonomy"),
        enabled=has_classes,
    ),
    Action(
        "map",
        tr("&Map of the taxonomy"),
        "view",
        show_map,
        shortcut="Ctrl+Shift+M",
        icon="view-dashboard-outline",
        short_text=tr("Map"),
        explanation=tr("See every class's size and quality"),
        enabled=has_classes,
    ),
    Action(
        "choose_columns",
        tr("Choose c&olumns…"),
        "view",
        documents.choose_columns,
        icon="view-column-outline",
        enabled=has_documents,
    ),
    Action(
        "name_language",
        tr("Language of class &names…"),
        "view",
        choose_name_language,
        icon="translate",
        enabled=has_classes,
    ),
)
