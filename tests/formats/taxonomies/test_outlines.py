import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxonomist.core.errors import FileError
from taxonomist.formats.taxonomies import parse_outline
from tests.formats.taxonomies.trees import described, paths, read

TREE = ["Science", "Science > Physics", "Science > Physics > Optics", "Science > Biology", "Arts"]

# A slash stands for the end of a line.
OUTLINES = {
    "tabs": "Science/\tPhysics/\t\tOptics/\tBiology/Arts",
    "uneven spaces": "  Science//     Physics/       Optics  /     Biology/  Arts",
    "tabs and spaces": "Science/\tPhysics/        Optics/    Biology/Arts",
    "bullets": "- Science/  * Physics/    + Optics/  * Biology/- Arts",
    "word processor": "•\tScience/o\tPhysics/\uf0a7\tOptics/o\tBiology/•\tArts",
    "dashes": "Science/- Physics/-- Optics/- Biology/Arts",
    "dots": "Science/. Physics/. . Optics/. Biology/Arts",
    "headings": "# Science/## Physics/- Optics/## Biology/# Arts",
    "comment": "# Second edition/Science/ Physics/  Optics/ Biology/Arts",
    "numbered": "1. Science/1.1. Physics/1.1.1 Optics/1.2 Biology/2. Arts",
    "numbered, tabs": "1\tScience/1.1\tPhysics/1.1.1\tOptics/1.2\tBiology/2\tArts",
    "numbered lists": "1. Science/   1. Physics/      1. Optics/   2. Biology/2. Arts",
    "lettered lists": "I. Science/  A. Physics/    1. Optics/  B. Biology/II. Arts",
    "paths": "Science > Physics > Optics/Science > Biology/Arts",
    "paths with ids": "7 - Science > Physics > Optics/8 - Science > Biology/9 - Arts",
    "copied from Markdown": "```text/Science/ Physics\0/  Optics/ Biology/Arts/```",
    "drawn": "Science/├── Physics/│   └── Optics/└── Biology/Arts",
    "a slip back": "Science/    Physics/        Optics/   Biology/Arts",
}


@pytest.mark.parametrize("style", OUTLINES)
def test_every_style_gives_the_same_tree(tmp_path, style):
    text = OUTLINES[style].replace("/", "\r\n")
    assert paths(parse_outline(text)) == TREE
    assert paths(read(tmp_path, "outline.txt", text)) == TREE


def test_numbers_on_every_line_are_notations():
    assert described(parse_outline("500 Science\n\t530 Physics"), "Science > Physics").notation == "530"
    lower_case = parse_outline("1 animals\n1.1 cats\n1.2 dogs")
    assert paths(lower_case) == ["animals", "animals > cats", "animals > dogs"]


@pytest.mark.parametrize(
    "names",
    [
        ["1984 Olympics", "Sport"],
        ["1900 to 1950", "1950 to 2000"],
        ["3D Printing", "2D Art"],
        ["E. coli", "B. cereus"],
    ],
)
def test_a_name_may_begin_like_a_number(names):
    assert paths(parse_outline("\n".join(names))) == names


def test_one_line_without_a_number_costs_the_others_nothing():
    vocabulary = parse_outline("\n".join([*(f"{n} - Arts > Kind {n}" for n in range(9)), "Arts"]))
    assert (len(vocabulary.classes), described(vocabulary, "Arts > Kind 8").notation) == (10, "8")


def test_nothing_and_too_much_are_refused():
    with pytest.raises(FileError, match="no classes"):
        parse_outline(" \n\n")
    with pytest.raises(FileError, match="64 levels"):
        parse_outline("\n".join(" " * depth + "x" for depth in range(70)))


@given(st.text(" \t\n\n-*#>\\1.aA•│"))
def test_any_text_gives_a_tree_or_a_plain_error(text):
    try:
        vocabulary = parse_outline(text)
    except FileError as error:
        assert "no classes" in str(error)
    else:
        assert len(set(paths(vocabulary))) == len(vocabulary.classes)
