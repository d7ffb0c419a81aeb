import zipfile
from email.message import EmailMessage

from tests.formats.reading.files import labels, read, records_of, titles, write

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def test_a_web_page_gives_what_a_reader_sees(tmp_path):
    page = (
        "<html><head><title>Die Mühle</title><meta name=keywords content='a, b'><style>p {}</style></head>"
        "<body><nav>Home</nav><p>Die sch<b>ö</b>ne\nFrau<script>x()</script> &amp; Bär</p>"
        "<table><tr><td>1<td>2</table></body></html><p>After"
    )
    (record,) = records_of(tmp_path / "page", page.encode("cp1252"))
    assert (record.title, record.text) == ("Die Mühle", "Die schöne Frau & Bär\n1 2\nAfter")
    assert labels(record) == ["a", "b"]


def test_markdown_takes_its_title_from_its_front_matter_or_heading(tmp_path):
    write(tmp_path / "a.md", "---\r\ntitle: 'Mills'\r\nauthor: Doe\r\n---\r\nText")
    write(tmp_path / "b.md", "\r# Rivers #\rText")
    (first, second), _ = read(tmp_path)
    assert (first.title, first.text, first.metadata) == ("Mills", "Text", {"author": "Doe"})
    assert second.title == "Rivers"


def test_prose_that_mentions_columns_or_tags_stays_one_text(tmp_path):
    text = "Title, abstract\n\nWe list a title, an abstract, and so on.\nFrom: me\nPT A is a part.\nThe end."
    assert [record.text for record in records_of(tmp_path / "notes.txt", text)] == [text]


def test_a_text_with_many_empty_lines_is_one_text(tmp_path):
    text = "Page" + "\n \n" * 500 + "End"
    assert [record.text for record in records_of(tmp_path / "a.txt", text)] == [text]


def test_a_mailbox_gives_a_document_for_each_message(tmp_path):
    message = EmailMessage()
    message["Subject"], message["Message-ID"] = "Grüße", "<1@example.org>"
    message.set_content("<p>Schön</p>", subtype="html", charset="latin-1", cte="base64")
    message.add_attachment("Attached words")
    envelope = b"From a@example.org Mon Jan  1 10:00:00 2001\n"
    second = b"Subject: Two\nFrom: a:b <\nContent-Transfer-Encoding: quoted-printable \n\n"
    second += b"Caf=C3=A9\nFrom here on\n>From there\n"
    records = records_of(tmp_path / "Inbox", envelope + bytes(message) + b"\n" + envelope + second)
    assert [(record.id, record.title, record.text) for record in records] == [
        ("1@example.org", "Grüße", "Schön"),
        ("", "Two", "Café\nFrom here on\nFrom there"),
    ]


def test_office_files_are_told_by_content_and_damage_is_reported(tmp_path):
    write(tmp_path / "a.doc", r"{\rtf1\ansi\ansicpg932{\fonttbl{\f0\fcharset128 M;}}\f0 \'93\'fa\'96\'7b}")
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as package:
        package.writestr("[Content_Types].xml", "<Types/>")
        body = "<w:body><w:p><w:r><w:t>Words</w:t></w:r></w:p></w:body>"
        package.writestr("word/document.xml", f"<w:document {WORD}>{body}</w:document>")
    write(tmp_path / "c.docx", (tmp_path / "b.zip").read_bytes()[:80])
    write(tmp_path / "d.pdf", "%PDF-1.4 and no more")
    records, problems = read(tmp_path)
    assert (titles(records), [record.text for record in records]) == (["a", "b"], ["日本", "Words"])
    assert [problem.cause for problem in problems] == ["it is damaged or cut short"] * 2
