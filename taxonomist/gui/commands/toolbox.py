"""Choosing how the project and its classes learn."""

from functools import partial

from taxonomist.core.telling import Branch
from taxonomist.gui.actions import Action, has_class, has_classes
from taxonomist.gui.listings import Page
from taxonomist.gui.session import Session
from taxonomist.gui.toolbox.choosing import MethodDialog, TermOptionsDialog
from taxonomist.gui.toolbox.comparing import CompareWindow
from taxonomist.gui.toolbox.rules import RulesPage
from taxonomist.gui.toolbox.terms import TermsPage
from taxonomist.gui.toolbox.tree_drawing import TreeDialog
from taxonomist.gui.words import one_line, tr

RULES = Page(tr("Rules"), RulesPage)
TERMS = Page(tr("Terms"), TermsPage)


def show_page(page: Page, session: Session) -> None:
    session.show(page, session.class_id)
    session.focus_wanted.emit("page")


def choose_classifier(session: Session) -> None:
    project = session.project
    dialog = MethodDialog(session, session.window, tr("The project's classifier"), project.settings.method)

    def store() -> None:
        method = dialog.method()
        session.write(lambda: project.configure(method=method))

    dialog.ask(store)


def choose_class_classifier(session: Session) -> None:
    project, class_id = session.project, session.class_id
    title = tr("The classifier of {}").format(one_line(project.taxonomy.name(class_id), 60))
    own = project.taxonomy[class_id].tuning.method
    dialog = MethodDialog(session, session.window, title, own, project.settings.method)

    def store() -> None:
        method = dialog.method()
        session.write(lambda: project.methods.override(class_id, method))

    dialog.ask(store)


def choose_terms(session: Session) -> None:
    def ask(fields: list[str]) -> None:
        dialog = TermOptionsDialog(session, fields)

        def store() -> None:
            options = dialog.options()
            session.write(lambda: session.project.configure(terms=options))

        dialog.ask(store)

    session.tasks.read(session, session.project.documents.metadata_fields, ask, channel="fields")


def draw_tree(session: Session) -> None:
    project, class_id = session.project, session.class_id
    name = project.taxonomy.name(class_id)

    def draw(tree: Branch | None) -> None:
        if tree is None:
            session.said.emit(tr("There is no tree yet. The class needs examples, and a moment to learn."))
            return

        def add_rules() -> None:
            session.write(lambda: project.rules.add(class_id, *tree.rules()))
            session.show(RULES, class_id)

        TreeDialog(session, name, tree).ask(add_rules)

    session.tasks.read(session, lambda: project.methods.tree(class_id), draw, channel="tree")


def compare(session: Session) -> None:
    window = session.window.findChild(CompareWindow) or CompareWindow(session)
    window.show()
    window.raise_()


def _learns_by_tree(session: Session) -> bool:
    project = session.project
    return session.class_id in project.taxonomy and project.methods.of(session.class_id).learner == "tree"


ACTIONS = (
    Action(
        "rules",
        tr("Rules of this class"),
        "view",
        partial(show_page, RULES),
        shortcut="Shift+R",
        enabled=has_class,
    ),
    Action(
        "terms",
        tr("Terms of this class"),
        "view",
        partial(show_page, TERMS),
        shortcut="Shift+T",
        enabled=has_class,
    ),
    Action(
        "class_classifier",
        tr("This class's classifier…"),
        "tools",
        choose_class_classifier,
        enabled=has_class,
    ),
    Action("decision_tree", tr("Decision tree…"), "tools", draw_tree, enabled=_learns_by_tree),
    Action("classifier", tr("Classifier…"), "tools", choose_classifier, icon="tune"),
    Action("term_options", tr("Terms and &zones…"), "tools", choose_terms),
    Action(
        "compare", tr("Compare classifiers…"), "tools", compare, icon="scale-balance", enabled=has_classes
    ),
)
