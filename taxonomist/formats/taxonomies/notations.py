"""The hierarchy that notations such as 5, 53 and 53.1 spell out."""

from taxonomist.formats.taxonomies.drafts import Draft, Drafts


def nest_by_notation(drafts: Drafts) -> None:
    """Nests a flat list in which most notations extend that of a class listed above them."""
    classes = list(drafts.by_key.values())
    if any(draft.parents for draft in classes):
        return
    parents: dict[Draft, Draft] = {}
    above: list[Draft] = []
    for draft in classes:
        while above and not _extends(draft.notation, above[-1].notation):
            above.pop()
        if above:
            parents[draft] = above[-1]
        above.append(draft)
    if 2 * len(parents) >= len(classes) > 0:
        for draft, parent in parents.items():
            draft.parents.append(parent.key)
        drafts.remarks.append("The hierarchy was taken from the notations.")


def _extends(notation: str, shorter: str) -> bool:
    return shorter not in ("", notation) and notation.startswith(shorter)
