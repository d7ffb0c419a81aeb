"""A report's plots, as SVG."""

from lxml import etree
from lxml.builder import ElementMaker

from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.wording import quoted
from taxonomist.evaluation.confusion import Confusion
from taxonomist.evaluation.curve import Curve
from taxonomist.formats.output import xml_text

_NAMESPACE = "http://www.w3.org/2000/svg"
_SVG = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})
_BLUE, _GREY = "#2166ac", "#ddd"
_MOST_CLASSES = 20


def curve(curve: Curve, name: str) -> str:
    left, top, side = 42, 24, 150

    def place(precision: float, recall: float) -> tuple[float, float]:
        return round(left + side * recall, 1), round(top + side * (1 - precision), 1)

    parts = [
        _text(name, left + side / 2, 14, "middle", font_weight="bold"),
        _text("Recall", left + side / 2, top + side + 28, "middle"),
        _text("Precision", 0, 0, "middle", transform=f"translate(10 {top + side / 2}) rotate(-90)"),
    ]
    for tick in (0, 0.5, 1):
        x, y = place(tick, tick)
        parts.append(_shape("path", d=f"M{x} {top}v{side}M{left} {y}h{side}", stroke=_GREY))
        parts += [
            _text(f"{tick:.0%}", x, top + side + 14, "middle"),
            _text(f"{tick:.0%}", left - 3, y + 4, "end"),
        ]
    _, precisions, recalls = curve.points()
    line = " ".join(
        "{},{}".format(*place(*each)) for each in zip(precisions.tolist(), recalls.tolist(), strict=True)
    )
    parts.append(_shape("polyline", points=line, fill="none", stroke=_BLUE, stroke_width=1.5))
    table = curve.table()
    if table.precision is not None:
        x, y = place(table.precision, table.recall or 0)
        parts.append(_shape("circle", cx=x, cy=y, r=4, fill="#222"))
    return _picture(210, 210, parts)


def confusion(confusion: Confusion, taxonomy: Taxonomy) -> str:
    shown = sorted(
        (each for each in confusion.most_confused(_MOST_CLASSES) if each in taxonomy),
        key=lambda each: taxonomy.first[each],
    )
    left, top, side, parts = 190, 135, 22, []
    for at, class_id in enumerate(shown):
        middle, name = (at + 0.5) * side, taxonomy.name(class_id)
        parts.append(_text(name, left - 5, top + middle + 4, "end"))
        parts.append(
            _text(name, 0, 0, "start", transform=f"translate({left + middle} {top - 5}) rotate(-50)")
        )
    for at in range(0, len(shown) * side + 1, side):
        lines = f"M{left + at} {top}v{len(shown) * side}M{left} {top + at}h{len(shown) * side}"
        parts.append(_shape("path", d=lines, stroke=_GREY))
    for each in confusion.mix_ups:
        if each.actual in shown and each.suggested in shown:
            x, y = left + shown.index(each.suggested) * side, top + shown.index(each.actual) * side
            depth = round((each.count / confusion.mix_ups[0].count) ** 0.5, 2)
            parts.append(_shape("rect", x=x, y=y, width=side, height=side, fill=_BLUE, fill_opacity=depth))
            parts.append(
                _text(
                    str(each.count), x + side / 2, y + 15, "middle", fill="#fff" if depth > 0.65 else "#222"
                )
            )
    return _picture(left + len(shown) * side + 100, top + len(shown) * side + 2, parts)


def _shape(tag: str, *content: str, **attributes: object) -> etree._Element:
    return _SVG(tag, *content, {name.replace("_", "-"): str(value) for name, value in attributes.items()})


def _text(text: str, x: float, y: float, anchor: str, **attributes: object) -> etree._Element:
    return _shape("text", xml_text(quoted(text, 28)[1:-1]), x=x, y=y, text_anchor=anchor, **attributes)


def _picture(width: int, height: int, parts: list[etree._Element]) -> str:
    fonts = "Helvetica, Arial, DejaVu Sans, Libertinus Serif, sans-serif"
    box = f"0 0 {width} {height}"
    picture = _shape("svg", width=width, height=height, viewBox=box, font_size=10, font_family=fonts)
    picture.extend(parts)
    return etree.tostring(picture, encoding="unicode")
