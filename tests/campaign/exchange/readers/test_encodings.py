"""Short files in the encodings that people save in. Every example is invented."""

from pathlib import Path

import pytest

from campaign.exchange.readers.formats import file_text, read_text

SAMPLES = sorted((Path(__file__).parents[3] / "samples").glob("*.txt"))
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def block(name):
    return f"{name}\r\nDEXTERITY 3D\r\nBlaster 4D, dodge 3D+2\r\nPERCEPTION 2D\r\nSTRENGTH 2D\r\nMove: 10\r\n"


def spreadsheet(name):
    return f"Name;DEX;STR\r\n{name};3D;2D\r\n"


@pytest.mark.parametrize("layout", [block, spreadsheet])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Łukasz Żółć", "cp1250"),
        ("Michał Wąs", "cp1250"),
        ("Jiří Dvořák", "cp1250"),
        ("Борис Штурмовик", "cp1251"),
        ("Анна", "cp1251"),
        ("Señor Søren Loïc", "cp1252"),
        ("João Conceição", "cp1252"),
        ("René Müller", "cp1252"),
        ("D’Arc", "cp1252"),
        ("Νίκος Φρουρός", "cp1253"),
        ("Çağrı Işık", "cp1254"),
        ("Jānis Bērziņš", "cp1257"),
        ("帝国の突撃兵とその隊長たち", "cp932"),
        ("René Müller", "mac_roman"),
        *((name, encoding) for name in ("Tout", "Zoë", "Łukasz") for encoding in UNICODE),
    ],
)
def test_a_name_is_read_as_it_was_typed(layout, name, encoding):
    text = file_text(layout(name).encode(encoding))
    assert text == layout(name)
    (reading,) = read_text(text)
    assert (reading.name, reading.warnings) == (name, [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_dashes_and_quotation_marks_of_a_pasted_page_are_kept(encoding):
    texts = [path.read_text(encoding="utf-8").encode(encoding, errors="ignore").decode(encoding) for path in SAMPLES]
    assert not all(text.isascii() for text in texts)
    assert [file_text(text.encode(encoding)) for text in texts] == texts


def test_an_accent_at_the_end_of_a_long_file_is_kept():
    text = block("Tout") * 5000 + block("Łukasz")
    assert file_text(text.encode()) == text
