"""Any file or paste, read by what it holds and not by what it is called."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from campaign.exchange.model.limits import (
    EXPORT_FROM_FOUNDRY,
    MOST_BYTES,
    MOST_PARTS,
    ImportRefused,
    check_count,
    check_size,
)
from campaign.exchange.model.reading import LeftOut, Reading
from campaign.exchange.notation.figures import ANY_CODE
from campaign.exchange.readers.blocks.counting import check_block_count
from campaign.exchange.readers.blocks.reader import read_blocks
from campaign.exchange.readers.character_files import is_character_file, read_character_file
from campaign.exchange.readers.data_files import (
    is_json,
    is_nested,
    is_yaml,
    json_documents,
    read_data,
    without_comments,
    yaml_documents,
)
from campaign.exchange.readers.pages import without_markers
from campaign.exchange.readers.pdf import pdf_text
from campaign.exchange.readers.spreadsheets import find_delimiter, read_rows
from campaign.exchange.readers.workbooks import workbook_text

_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "That is an old Office file, or one with a password. Save it as xlsx or CSV.",
    b"{\\rtf": "That is an RTF document. Copy the text out of it and paste that.",
    b"SQLite format 3\0": "That is a database backup, which is not imported. Put it back with `wilddie restore`.",
    b"\x1f\x8b": "That is a compressed file. If it is a whole campaign, restore it at /gm/restore. If not, unpack it.",
}
_LEVELDB_END = bytes.fromhex("57fb808b247547db")
_LEVELDB = re.compile(rb"(?s)MANIFEST-\d+\n|.{0,40}(?:leveldb\.Bytewise|!(?:actors|items|folders)[.\w]*!)")
_CAMPAIGN = re.compile(r'"format"\s{0,9}:\s{0,9}"wilddie campaign"')
_NOISE = re.compile(
    "[\0\ud800-\udfff\ufeff\ufffe\uffff]|\x1b\\[[0-9;]{0,20}m"
)  # what no database stores, and terminal colours
# A code fence around the whole, or a comment on top. Their line breaks stay, so that line numbers hold.
_OPENING = re.compile(r"\A(?:```\w{0,20}|(?://|#|/\*)[^\n,;\t]{0,200})(?=\n)")
_CLOSING = re.compile(r"(?<=\n)```(?=\s{0,20}\Z)")
_OTHER_LINE_ENDS = "\r\x0b\x0c\x85\u2028\u2029"
_LINE_END = re.compile(f"\r+\n|[{_OTHER_LINE_ENDS}]")


def file_text(data: bytes, pages: str = "", progress: Callable[[int, int], None] | None = None) -> str:
    """The file as text, which the preview can carry and show. `pages` and `progress` are for a PDF."""
    if data[:1024].lstrip().startswith(b"%PDF"):
        return pdf_text(data, pages, progress)
    # The kind of file is checked before its size, so that a large backup gets the more useful refusal.
    for start, advice in _OTHER_FILES.items():
        if data.startswith(start):
            raise ImportRefused(advice)
    if data.endswith(_LEVELDB_END) or _LEVELDB.match(data):
        raise ImportRefused(EXPORT_FROM_FOUNDRY)
    _refuse_a_campaign(data[:2000].decode("utf-8-sig", errors="replace"))
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return workbook_text(data)
    import chardet  # slow to load, and play has no use for it

    # Excel for Mac still saves in the old Mac encodings. DOS and mainframe ones would only be mistaken for these.
    eras = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
    encoding = chardet.detect(data, encoding_era=eras, max_bytes=MOST_BYTES, prefer_superset=True)["encoding"]
    if encoding is None:
        raise ImportRefused("That file is not text, a spreadsheet or a Foundry actor.")
    return data.decode(encoding, errors="replace")


class Found(NamedTuple):
    readings: list[Reading]
    left_out: list[LeftOut]


def read_import(text: str, progress: Callable[[int], None] | None = None) -> Found:
    """Whatever can be read, and what cannot; a refusal if nothing can. `progress` is told how many so far."""
    check_size(len(text))
    text = _NOISE.sub("", text) if not text.isascii() or "\0" in text or "\x1b" in text else text
    text = _LINE_END.sub("\n", text) if any(end in text for end in _OTHER_LINE_ENDS) else text
    text = unicodedata.normalize("NFC", text).rstrip("\x1a")
    readings, left_out = found = Found([], [])
    text, on_its_page = without_markers(text)
    for entry in _entries(text):
        entry.place = on_its_page(entry.place)
        if isinstance(entry, LeftOut):
            left_out.append(entry)
        elif max(map(len, (entry.skills, entry.weapons, entry.armour, entry.powers))) > MOST_PARTS:
            reason = f"one sheet may have at most {MOST_PARTS} each of skills, weapons, armour and powers"
            left_out.append(LeftOut(entry.place, entry.name, reason))
        else:
            readings.append(entry)
            check_count(len(readings))
            if progress:
                progress(len(readings))
    if readings:
        return found
    if not text.strip():
        raise ImportRefused("There is nothing to import.")
    if left_out:
        raise ImportRefused(f"No stat block was found. {left_out[0]}")
    clue = "no attribute, skill, weapon or hull" if ANY_CODE.search(text) else "no die codes, such as DEXTERITY 3D,"
    raise ImportRefused(f"No stat block was found: from line 1 on, {clue} could be read.")


def read_text(text: str, progress: Callable[[int], None] | None = None) -> list[Reading]:
    """The same as one list, whose last entry is warned of what is left out."""
    readings, left_out = read_import(text, progress)
    readings[-1].warnings += map(str, left_out)
    return readings


def _entries(text: str) -> Iterator[Reading | LeftOut]:
    bare = _OPENING.sub("", text[:300]) + text[300:]
    bare = bare[:-30] + _CLOSING.sub("", bare[-30:])
    _refuse_a_campaign(bare)
    if is_character_file(bare):
        return read_character_file(bare)
    if is_json(bare):
        return read_data(json_documents(bare))
    if is_yaml(bare):
        if documents := yaml_documents(bare):
            return read_data(documents)
        text = without_comments(text)
        if is_nested(text):
            check_block_count(text)
            return map(_read_as_text, read_blocks(text))
    if delimiter := find_delimiter(bare):
        return read_rows(bare, delimiter)
    check_block_count(text)
    return read_blocks(text)


def _read_as_text(entry: Reading | LeftOut) -> Reading | LeftOut:
    if isinstance(entry, Reading):
        entry.warn("The file looks like YAML but is not valid, so it is read as plain text. Check the figures.")
    return entry


def _refuse_a_campaign(text: str) -> None:
    if is_json(text) and _CAMPAIGN.search(text):
        raise ImportRefused("That is a whole campaign. Restore it from the list of campaigns (/gm/restore).")
