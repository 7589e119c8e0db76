"""An xlsx workbook, as the CSV of every sheet that has a header."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, islice, repeat
from typing import Any

from campaign.exchange.model.limits import (
    MEGABYTE,
    MOST_COLUMNS,
    MOST_ENTRIES,
    MOST_ROWS,
    MOST_UNPACKED_BYTES,
    ImportRefused,
    check_count,
)
from campaign.exchange.notation.columns import as_text
from campaign.exchange.notation.figures import ANY_CODE
from campaign.exchange.readers.grids import NO_VALUE, ROWS_ABOVE_HEADER, is_header, names_across

_FORMULA = re.compile(rb"<(?:\w{1,9}:)?f[ />]")
_VALUE = re.compile(rb"<[vt](?: [^<>]{0,40})?>[^<]")
_NUMBER = re.compile(rb'r="([0-9]{1,7})"')
_MOST_FILES = 2000


def workbook_text(data: bytes) -> str:
    try:
        has_formulas = _check_archive(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            _check_long_sheets(data)
            text = _book_text(_sheets(data, has_formulas=has_formulas))
    except ImportRefused:
        raise
    except Exception:  # a damaged file can fail anywhere in the zip, XML or workbook code
        raise ImportRefused(
            "That file is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
        ) from None
    if not text:
        raise ImportRefused("No sheet has a header row with Name and the attributes. The template shows the columns.")
    return text


def _check_archive(data: bytes) -> bool:
    """Refuse an archive that is unsafe to unpack, and return whether it holds any formula."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = archive.infolist()
        # zipfile stops at the size that a file declares, so the declared sizes can be trusted.
        if len(files) > _MOST_FILES or sum(file.file_size for file in files) > MOST_UNPACKED_BYTES:
            raise ImportRefused(
                f"That workbook unpacks to more than {MOST_UNPACKED_BYTES // MEGABYTE} MB. Split it up."
            )
        # Entities could unpack further still, and no spreadsheet writes them.
        if any(b"<!ENTITY" in archive.read(file).replace(b"\0", b"") for file in files):
            raise ImportRefused("That workbook defines XML entities. Save it again from a spreadsheet program.")
        return any(_FORMULA.search(archive.read(file)) for file in files)


def _check_long_sheets(data: bytes) -> None:
    """Reading thousands of rows takes seconds. So of a sheet with too many, only the top is read, for its header."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    sheets = {name: parts for name, xml in files.items() if (parts := _sheet_parts(xml))}
    for name, (_, rows, _) in sheets.items():
        below = [row for row in rows[ROWS_ABOVE_HEADER:] if _VALUE.search(row)]
        last = next((_NUMBER.match(row) for row in reversed(rows) if _VALUE.search(row)), None)
        number = int(last[1]) if last else 0
        if len(below) + ROWS_ABOVE_HEADER <= MOST_ENTRIES and number <= MOST_ROWS:
            continue
        top = io.BytesIO()
        with zipfile.ZipFile(top, "w") as archive:
            for each, xml in files.items():
                if each in sheets:
                    kept = rows[:ROWS_ABOVE_HEADER] if each == name else []
                    xml = b"<row ".join([sheets[each][0], *kept]) + sheets[each][2]
                archive.writestr(each, xml)
        if _book_text(_sheets(top.getvalue(), has_formulas=False), filled=len(below)):
            _check_row(number)


def _sheet_parts(xml: bytes) -> tuple[bytes, list[bytes], bytes] | None:
    """What comes before its rows, each row, and what comes after. None if the file is no sheet."""
    body, end, rest = xml.partition(b"</sheetData>")
    head, *rows = body.split(b"<row ") if end else [body]
    return (head, rows, end + rest) if end else None


def _check_row(number: int) -> None:
    if number > MOST_ROWS:
        raise ImportRefused(f"Row {number} is past the {MOST_ROWS:,} rows that are read.")


def _sheets(data: bytes, *, has_formulas: bool) -> Iterator[tuple[str, Iterator[list[str]]]]:
    import openpyxl  # slow to load, and most imports are text

    def load(*, values: bool) -> Iterator[tuple[str, Any]]:
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs write a wrong size
            yield sheet.title, sheet.iter_rows(max_col=MOST_COLUMNS + 1)

    # openpyxl gives values or formulas, so finding a formula with no value takes both.
    written: Iterable[tuple[str, Any]] = load(values=False) if has_formulas else repeat(("", repeat(())))
    for (title, rows), (_, formulas) in zip(load(values=True), written, strict=False):
        yield title, _rows(rows, formulas)


def _rows(rows: Iterable[tuple[Any, ...]], formulas: Iterable[tuple[Any, ...]]) -> Iterator[list[str]]:
    # One styled cell far down makes a million empty rows, for which openpyxl gives one and the same object.
    last: object = None
    for row, written in zip(rows, formulas, strict=False):
        yield [] if row is last else _cells(row, written)
        last = row


def _text(value: object) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return as_text(unescape(str(value)).encode(errors="replace").decode())  # Excel writes a return as _x000D_


def _cells(row: tuple[Any, ...], formulas: tuple[Any, ...]) -> list[str]:
    cells = ["" if cell.value is None else _text(cell.value) for cell in row]
    for at, formula in enumerate(formulas):
        if formula.data_type == "f" and not cells[at] and row[at].data_type == "n":  # "" is a value, of type "str"
            cells[at] = NO_VALUE
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _book_text(sheets: Iterable[tuple[str, Iterator[list[str]]]], *, filled: int = 0) -> str:
    headed: list[tuple[str, str]] = []
    left_out: list[tuple[str, str]] = []  # sheets with dice but no header, listed so that the GM is warned
    size = 0
    for title, rows in sheets:
        top = list(islice(rows, ROWS_ABOVE_HEADER))
        header = next((at for at, cells in enumerate(top) if is_header(cells)), names_across(top))
        if header is None:
            if any(ANY_CODE.search(cell) for cells in top for cell in cells):
                left_out.append((title, ""))
            continue
        lines = []
        for number, cells in enumerate(chain(top, rows), 1):
            if not cells:
                if number <= MOST_ROWS:
                    lines.append("\n")
                continue
            lines.append(_line(cells))
            if number > header + 1:
                filled += 1
            size += len(lines[-1])
            check_count(filled)
            _check_row(number)
            if size > MOST_UNPACKED_BYTES:
                raise ImportRefused(f"Row {number}: that is more than {MOST_UNPACKED_BYTES // MEGABYTE} MB of text.")
        headed.append((title, "".join(lines)))
    if len(headed + left_out) == 1 or not headed:
        return "".join(text for _, text in headed)
    return "".join(
        _line([f"[Sheet: {' '.join(title.split())[:100] or '?'}]"]) + text for title, text in headed + left_out
    )


def _line(cells: list[str]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue()
