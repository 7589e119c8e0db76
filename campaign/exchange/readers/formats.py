"""Any file or paste, read by what it holds and not by what it is called."""

import re
import unicodedata
from collections.abc import Callable

import chardet

from campaign.exchange.model.limits import MOST_BYTES, MOST_PARTS, ImportRefused, check_count, check_size
from campaign.exchange.model.reading import Reading
from campaign.exchange.notation.figures import ANY_CODE
from campaign.exchange.readers.blocks.counting import check_block_count
from campaign.exchange.readers.blocks.reader import read_blocks
from campaign.exchange.readers.json_data import is_json, read_json
from campaign.exchange.readers.spreadsheets import find_delimiter, read_rows
from campaign.exchange.readers.workbooks import workbook_text

# Excel for Mac still saves in the old Mac encodings. DOS and mainframe ones would only be mistaken for these.
_ENCODINGS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
_OTHER_FILES = {
    b"%PDF": "That is a PDF. Copy the text out of it and paste that.",
    b"\xd0\xcf\x11\xe0": "That is an old Office file, or one with a password. Save it as xlsx or CSV.",
    b"{\\rtf": "That is an RTF document. Copy the text out of it and paste that.",
    b"SQLite format 3\0": "That is a database backup, which is not imported. Put it back with `wilddie restore`.",
}
_CAMPAIGN = re.compile(r'"format"\s{0,9}:\s{0,9}"wilddie campaign"')
_NOISE = re.compile("[\0\ud800-\udfff\ufeff]|\x1b\\[[0-9;]{0,20}m")  # what no database stores, and terminal colours
# A code fence around the whole, or a comment on top. Their line breaks stay, so that line numbers hold.
_WRAPPING = re.compile(r"\A(?:```\w{0,20}|(?://|#|/\*)[^\n,;\t]{0,200})(?=\n)|(?<=\n)```(?=\s{0,20}\Z)")
_LINE_END = re.compile("\r+\n|[\r\x0b\x0c\x85\u2028\u2029]")


def file_text(data: bytes) -> str:
    """The file as text, which the preview can carry and show."""
    # The kind of file is checked before its size, so that a large backup gets the more useful refusal.
    for start, advice in _OTHER_FILES.items():
        if data.startswith(start):
            raise ImportRefused(advice)
    _refuse_a_campaign(data[:2000].decode("utf-8-sig", errors="replace"))
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return workbook_text(data)
    encoding = chardet.detect(data, encoding_era=_ENCODINGS, max_bytes=MOST_BYTES, prefer_superset=True)["encoding"]
    if encoding is None:
        raise ImportRefused("That file is not text, a spreadsheet or a Foundry actor.")
    return data.decode(encoding, errors="replace")


def read_text(text: str, progress: Callable[[int], None] | None = None) -> list[Reading]:
    """Everything in the text, or a refusal. `progress` is told how many have been read so far."""
    check_size(len(text))
    text = unicodedata.normalize("NFC", _LINE_END.sub("\n", _NOISE.sub("", text))).rstrip("\x1a")
    bare = _WRAPPING.sub("", text)
    _refuse_a_campaign(bare)
    if is_json(bare):
        found = read_json(bare)
    elif delimiter := find_delimiter(bare):
        found = read_rows(bare, delimiter)
    else:
        check_block_count(text)
        found = read_blocks(text)
    readings = []
    for reading in found:
        readings.append(reading)
        check_count(len(readings))
        if max(len(reading.skills), len(reading.weapons), len(reading.armour), len(reading.powers)) > MOST_PARTS:
            parts = f"at most {MOST_PARTS} each of skills, weapons, armour and powers"
            raise ImportRefused(f"{reading.place.capitalize()}: one sheet may have {parts}.")
        if progress:
            progress(len(readings))
    if not readings:
        if not text.strip():
            raise ImportRefused("There is nothing to import.")
        clue = "no attribute, skill, weapon or hull" if ANY_CODE.search(text) else "no die codes, such as DEXTERITY 3D,"
        raise ImportRefused(f"No stat block was found: from line 1 on, {clue} could be read.")
    return readings


def _refuse_a_campaign(text: str) -> None:
    if is_json(text) and _CAMPAIGN.search(text):
        raise ImportRefused("That is a whole campaign. Restore it from the list of campaigns (/gm/restore).")
