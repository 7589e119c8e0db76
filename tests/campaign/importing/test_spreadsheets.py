import io

import openpyxl
import pytest

from campaign.importing.formats import file_text, read_text
from campaign.importing.limits import Unreadable

CLEAN = 'Name,Dexterity,Strength,Move,Skills,Weapons\nZoë,3D+1,2D,9,"dodge 4D, con 3D",Zip gun (3D)\n'


def read(data):
    readings = read_text(file_text(data if isinstance(data, bytes) else data.encode()))
    return [(one.name, one.attributes, one.move, one.skills, one.weapons) for one in readings]


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_a_clean_file():
    ((name, attributes, move, skills, (gun,)),) = read(CLEAN)
    assert (name, attributes, move) == ("Zoë", {"dexterity": "3D+1", "strength": "2D"}, 9)
    assert (skills, gun.name, gun.damage) == ({"dodge": "4D", "con": "3D"}, "Zip gun", "3D")


@pytest.mark.parametrize(
    "data",
    [
        "Name;Dexterity;Strength;Move;Skills;Weapons\nZoë;3D+1;2D;9,0;dodge 4D, con 3D;Zip gun (3D)",
        "sep=;\nNAME;DEX;STR;MOVE;SKILLS;WEAPONS\nZoë;3d+1;2d;9;Dodge 4d, Con 3d;Zip gun (3d)",
        "name\tdex\tstr\tmove\tdodge\tcon\tequipment\nZoë\t3D+1\t2D\t9\t4D\t3D\tZip gun (3D)",
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        "Our NPCs,,,\n,,,\n" + CLEAN.replace("\n", "\n,,,,,\n\n"),
        CLEAN.replace(",", ", "),
        f"```csv\n{CLEAN}Total,,,9,,\n```\n",
        CLEAN.replace("ë", "e\u0308"),
        workbook(
            ["Our NPCs"],
            [],
            [None, "name", "DEX", "Strength", "Move", "Skills", "Weapons"],
            [None, "Zoë", "3D+1", "2D", 9.0, "dodge 4D\ncon 3D", "Zip gun (3D)"],
        ),
    ],
    ids=["semicolons", "case", "tabs", "bom", "windows", "title", "spaces", "fence and total", "mac accents", "xlsx"],
)
def test_files_as_people_save_them(data):
    assert read(data) == read(CLEAN)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Tout,lots,2D,9,,", "Row 4, Dexterity: “lots” is not a die code"),
        ("Tout,3,2D,9,,", "could be dice or pips"),
        ("Tout,3D,2D,fast,,", "Row 4, Move"),
        (",3D,2D,9,,", "Row 4, Name"),
        ("Tout,3D,2D,9,dodge 4D,con 3D,hide 3D", "Row 4 has more cells"),
        ('Tout,3D,2D,9,"dodge 4D,\nOther,3D,2D,9,,', "Row 4 cannot be read"),
    ],
)
def test_an_error_names_its_row(row, words):
    with pytest.raises(Unreadable, match=words):
        read(f"{CLEAN}\n{row}")


def test_a_strange_column_goes_to_the_notes():
    (reading,) = read_text("Name,DEX,Owes\nTout,3D,The dockmaster")
    assert reading.notes == ["Owes: The dockmaster"]
