import gzip
import zipfile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from taxonomist.core.classes import Link, Name, Note
from taxonomist.core.errors import FileError
from taxonomist.formats.taxonomies import read_taxonomy
from tests.formats.taxonomies.trees import described, paths, read

TREE = [
    "Science",
    "Science > Physics",
    "Science > Physics > Optics",
    "Science > Biology",
    "Arts",
    "Arts > Music",
]

# A slash stands for the end of a row.
LAYOUTS = {
    "paths": "class/Science > Physics > Optics/Science > Biology/Arts > Music",
    "copied from Markdown": "```csv/class,code/"
    "Science > Physics > Optics,/Science > Biology,/Arts > Music,/```",
    "paths, no header": "Science > Physics > Optics/Science > Biology/Arts > Music",
    "paths, unknown header": "Nr,Sachgruppe/1,Science > Physics > Optics/2,Science > Biology/3,Arts > Music",
    "paths with codes, no header": "1,Science > Physics > Optics/2,Science > Biology/3,Arts > Music",
    "paths, tight": "Path/Science>Physics>Optics/Science>Biology/Arts>Music",
    "paths, colons": "Category/Science::Physics::Optics/Science::Biology/Arts::Music",
    "paths under a title": "Our classes//class/Science > Physics > Optics/Science > Biology/Arts > Music",
    "levels": "Level 1;Level 2;Level 3/Science;Physics;Optics/science;Biology;/Arts;Music;",
    "levels, merged cells": "L1,L2,L3/Science,Physics,Optics/,Biology,/Arts,Music,",
    "levels, staircase": "Tier 1,Tier 2,Tier 3/Science,,/,Physics,/,,Optics/,Biology,/Arts,,/,Music,",
    "staircase, no header": "Science,,/,Physics,/,,Optics/,Biology,/Arts,,/,Music,",
    "levels, no header": "Science,Physics,Optics/Science,Biology,/Arts,Music,",
    "levels with ids, no header": "1,Science/2,Science,Physics/3,Science,Physics,Optics/4,Science,Biology/"
    "5,Arts/6,Arts,Music",
    "subcategories": "Category,Subcategory,Sub-subcategory/"
    "Science,Physics,Optics/Science,Biology,/Arts,Music,",
    "levels, unknown header": "Bereich,Fach,Gebiet/Science,,/Science,Physics,Optics/Science,Biology,/Arts,,/"
    "Arts,Music,",
    "levels named in words": "Domain,Field,Subfield/Science,Physics,Optics/Science,Biology,/Arts,Music,",
    "levels ending in a topic": "Area,Discipline,Topic/Science,Physics,Optics/Science,Biology,/Arts,Music,",
    "levels with codes": "Division code,Division,Group code,Group,Class code,Class/"
    "1,Science,11,Physics,111,Optics/1,Science,12,Biology,,/2,Arts,21,Music,,",
    "ids": "id,parent_id,name/3,2,Optics/1,0,Science/2,1,Physics/4,1,Biology/5,NULL,Arts/6,5,Music",
    "ids, no header": "1,,Science/2,1,Physics/3,2,Optics/4,1,Biology/5,,Arts/6,5,Music",
    "names": "Class,Parent/Science,/Physics,Science/Optics,physics/Biology,Science/Arts,Arts/Music,Arts",
    "names, parents implied": "term,broader/Physics,Science/Optics,Physics/Biology,Science/Music,Arts",
    "parent paths": "name,parent/Science,/Physics,Science/Optics,Science > Physics/"
    "Biology,Science/Arts,/Music,Arts",
    "codes": "Code,Parent code,Description/"
    "S,,Science/SP,S,Physics/SPO,SP,Optics/SB,S,Biology/A,,Arts/AM,A,Music",
    "narrower": "term,NT/Science,Physics;Biology/Physics,Optics/Optics,/Biology,/Arts,Music/Music,",
    "level numbers": "Level,Name/1,Science/2,Physics/3,Optics/2,Biology/1,Arts/2,Music",
    "notations": "notation,label/5,Science/53,Physics/535,Optics/57,Biology/7,Arts/78,Music",
    "notations, no header": "1,Science/1.1,Physics/1.1.1,Optics/1.2,Biology/2,Arts/2.1,Music",
    "notations and class": "code,class/1,Science/1.1,Physics/1.1.1,Optics/1.2,Biology/2,Arts/2.1,Music",
    "one indented column": "Name/Science/  Physics/    Optics/  Biology/Arts/  Music",
    "indented names beside notes": "Name,Note/Science,x/  Physics,/    Optics,/  Biology,/Arts,y/  Music,",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_tree(tmp_path, layout):
    assert paths(read(tmp_path, "t.csv", LAYOUTS[layout].replace("/", "\r\n"))) == TREE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cats\nDescription\nDogs", ["Cats", "Description", "Dogs"]),
        ("class\nTCP/IP\nInput/output\nNetworks", ["TCP/IP", "Input/output", "Networks"]),
        ("Food, drink\nTravel\nSport\nArts", ["Food, drink", "Travel", "Sport", "Arts"]),
        ("code,name\n" + "".join(f"{n},C{n}x\n" for n in range(1, 30)), [f"C{n}x" for n in range(1, 30)]),
        ("Cats,Small and furry\nDogs,Loyal", ["Cats", "Dogs"]),
        ("Owner,Name\nus,Cats\nus,Dogs", ["Cats", "Dogs"]),
        ("<http://x.org/1>\tName\n<http://x.org/2>\tClass\t12", ["Name", "Class"]),
    ],
)
def test_a_flat_list_stays_flat_and_whole(tmp_path, text, expected):
    assert paths(read(tmp_path, "t.csv", text)) == expected


def test_columns_describe_the_class(tmp_path):
    table = (
        "Class,Label,Notation,URI,Scope note,Synonyms,prefLabel@fi,Shelf\n"
        "Science > 53 Physics,Physics,53,<http://x.org/53>,Matter.,Natural philosophy; Physic,fysiikka,B2\n"
    )
    vocabulary = read(tmp_path, "t.csv", table, "en")
    about = described(vocabulary, "Science > 53 Physics")
    assert about.names == (Name("53 Physics", "en"), Name("fysiikka", "fi"))
    assert [name.text for name in about.other_names] == ["Physics", "Natural philosophy", "Physic"]
    assert (about.notation, about.uri, about.notes) == ("53", "http://x.org/53", (Note("Matter.", "en"),))
    assert any("Shelf" in remark for remark in vocabulary.remarks)


def test_ids_are_notations_unless_they_only_count_the_rows(tmp_path):
    assert described(read(tmp_path, "t.csv", "id,name\n7,A\n3,B\n"), "B").notation == "3"
    assert described(read(tmp_path, "t.csv", "id,name\n1,A\n2,B\n"), "B").notation == ""


def test_levels_may_run_from_right_to_left(tmp_path):
    rows = [f"{top}{middle}{low},{top}{middle},{top}\n" for top in "ab" for middle in "kl" for low in "xy"]
    assert paths(read(tmp_path, "t.csv", "".join(rows)))[:4] == [
        "a",
        "a > ak",
        "a > ak > akx",
        "a > ak > aky",
    ]


def test_the_preferred_language_goes_first(tmp_path):
    table = "uri,label_fi,label_sv\nhttp://x.org/1,kissa,katt\nhttp://x.org/2,koira,\n"
    assert paths(read(tmp_path, "t.csv", table)) == ["kissa", "koira"]
    assert paths(read(tmp_path, "t.csv", table, "sv")) == ["katt", "koira"]


def test_a_class_listed_under_two_parents_is_one_class(tmp_path):
    vocabulary = read(tmp_path, "t.csv", "id,name,parent\na,A,\nb,B,\nc,C,a\nc,C,b\nd,D,a|b\n")
    assert paths(vocabulary) == ["A", "A > C", "A > D", "B"]
    assert described(vocabulary, "C").links == described(vocabulary, "D").links == (Link("broader", "uid4"),)


def test_a_workbook_is_read_from_the_sheet_with_the_classes(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as workbook:
        workbook.add_worksheet("About").write_column(0, 0, ["Our scheme", "Second edition", "Draft", "2024"])
        sheet = workbook.add_worksheet("Classes")
        for number, row in enumerate([["id", "parent", "name"], [1, None, "Arts"], [2, 1, "Music"]], 3):
            sheet.write_row(number, 1, row)
    vocabulary = read_taxonomy(tmp_path / "t.xlsx")
    assert paths(vocabulary) == ["Arts", "Arts > Music"]
    assert "About" in vocabulary.remarks[0]


def test_packed_and_misnamed_tables(tmp_path):
    table = LAYOUTS["ids"].replace("/", "\n")
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        archive.writestr("../classes.csv", table)
    assert paths(read_taxonomy(tmp_path / "t.zip")) == TREE
    assert paths(read(tmp_path, "t.csv.gz", gzip.compress(table.encode()))) == TREE
    assert paths(read(tmp_path, "t.txt", table.replace(",", "\t").encode("utf-16"))) == TREE


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("class,notation\n", "no classes"),
        ("id,parent\n1,\n2,1\n", "no column holds the names"),
        ('class,note\n"Arts,x\nMusic,y\n', "line 2: a quotation mark"),
        ("class,notation\nFood, drink,1\nArts,2\n", "line 2: it has more cells"),
        ("name,parent\nA,\nB,\nOther,A\nOther,B\nX,Other\n", "line 6: “Other” could be any of 2"),
        ("level,name\n1,A\n,B\n", "line 3: “B” has no level"),
        ("class\n" + " > ".join("x" * 65), "deeper than the limit of 64"),
        ("id,name,parent\n" + "".join(f"{n + 1},c,{n}\n" for n in range(5000)), "deeper than the limit"),
        ("id,title,text,classes\n1,A book,About cats,Pets\n", "documents"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not SKOS, a table or an outline"),
        (gzip.compress(b"class\nArts\n")[:-6], "cannot be unpacked"),
        (b"PK\x03\x04 and no more", "cannot be unpacked"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, content, cause):
    with pytest.raises(FileError, match=rf"t\.csv: .*{cause}"):
        read(tmp_path, "t.csv", content)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(FileError, match=r"gone\.csv: cannot be read"):
        read_taxonomy(tmp_path / "gone.csv")
    with pytest.raises(FileError, match="is a folder"):
        read_taxonomy(tmp_path)


CELLS = ["", "", " ", "class", "name", "id", "parent", "level", "Level 1", "code", "uri", "nt", "related"]
CELLS += [
    "1",
    "2",
    "1.1",
    "A",
    "B",
    "A > B",
    ">",
    "/",
    "http://x.org/1",
    "#",
    "-",
    "subclass",
    "²",
    "deprecated",
]


@given(st.lists(st.lists(st.sampled_from(CELLS), min_size=1, max_size=4), max_size=6))
def test_any_table_gives_a_tree_or_a_plain_error(tmp_path_factory, rows):
    try:
        vocabulary = read(tmp_path_factory.getbasetemp(), "any.csv", "\n".join(map(",".join, rows)))
    except FileError as error:
        assert "\n" not in str(error)
    else:
        assert len(set(paths(vocabulary))) == len(vocabulary.classes)
        assert all(each.description.names[0].text for each in vocabulary.classes)


@pytest.mark.parametrize("one", ["1.0", "１"])
def test_a_parent_is_found_however_its_number_is_written(tmp_path, one):
    vocabulary = read(tmp_path, "t.csv", f"id,parent,name\n1,0.0,Arts\n2,{one},Music\n")
    assert paths(vocabulary) == ["Arts", "Arts > Music"]


@pytest.mark.parametrize(
    "table",
    [
        "Class,Books/Arts,12/Science,30/Total,42",
        "Class;Books;Share/Arts;1,200;40%/Science;1,800;60%/Grand total:;3,000;100%",
        "Code,Name,Books/7,Arts,12/5,Science,30/TOTAL,,42",
        "Arts,12/Science,30/Total,42",
    ],
)
def test_a_row_that_adds_up_the_table_is_no_class(tmp_path, table):
    vocabulary = read(tmp_path, "t.csv", table.replace("/", "\n"))
    assert paths(vocabulary) == ["Arts", "Science"]
    assert any(each.startswith("Rows of totals, left out: 1") for each in vocabulary.remarks)


@pytest.mark.parametrize(
    "table",
    [
        "Class/Partial/Annular/Total",
        "Class,Books/Partial,12/Annular,30/Total,7",
        "Class,Books/Partial,0/Annular,0/Total,0",
        "Class,Position/Partial,1/Annular,2/Total,3",
        "Name,Notation/Partial,10/Annular,20/Total,30",
        "10,Partial/20,Annular/30,Total",
        "Class,Books,Note/Partial,12,/Annular,30,/Total,42,The whole disc is hidden",
    ],
)
def test_a_class_may_be_called_total(tmp_path, table):
    assert paths(read(tmp_path, "t.csv", table.replace("/", "\n"))) == ["Partial", "Annular", "Total"]
