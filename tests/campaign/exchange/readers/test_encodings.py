"""Files saved in a Windows code page, which they do not name."""

import pytest

from campaign.exchange.readers.formats import file_text, read_text

GUESS = "is a guess"


def read(name, encoding):
    named, plain = read_text(file_text(f"Name;DEX;STR\r\n{name};3D;2D\r\nTout;2D;2D\r\n".encode(encoding)))
    assert (plain.name, plain.warnings, named.notes, plain.notes) == ("Tout", [], [], [])
    return named


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Łukasz Żółć", "cp1250"),
        ("Michał Wąs", "cp1250"),
        ("Jiří Dvořák", "cp1250"),
        ("Борис Штурмовик", "cp1251"),
        ("Анна", "cp1251"),
        ("Νίκος Φρουρός", "cp1253"),
        ("Çağrı Işık", "cp1254"),
        ("Jānis Bērziņš", "cp1257"),
        ("Señor Søren Loïc", "cp1252"),
        ("João Conceição", "cp1252"),
    ],
)
def test_a_guess_is_read_right_and_owned_up_to(name, encoding):
    reading = read(name, encoding)
    assert reading.name == name
    assert GUESS in " ".join(reading.warnings)


def test_another_script_is_never_garbled_in_silence():
    assert GUESS in read("帝国の突撃兵とその隊長たち", "cp932").warnings[0]


def test_in_doubt_it_is_western_with_a_warning():
    reading = read("Čapek", "cp1250")
    assert reading.name == "Èapek"
    assert "Windows-1252 is a guess" in reading.warnings[0]


@pytest.mark.parametrize(("name", "encoding"), [("René Müller", "cp1252"), ("D’Arc", "cp1252"), ("Łukasz", "utf-8")])
def test_no_warning_where_no_guess_changes_the_name(name, encoding):
    reading = read(name, encoding)
    assert (reading.name, reading.warnings) == (name, [])


def test_the_doubt_survives_the_preview_and_stays_out_of_the_notes():
    text = file_text("Борис\nDEX 3D\nPER 2D\nSTR 2D\n".encode("cp1251"))
    (reading,) = read_text(text.replace("\n", "\r\n"))
    assert (reading.name, reading.place, reading.notes) == ("Борис", "line 1", [])
    assert GUESS in reading.warnings[0]
