"""An xlsx workbook, as the CSV of its first sheet that has a header."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable
from typing import Any

from campaign.importing.limits import MEGABYTE, MOST_COLUMNS, MOST_ENTRIES, MOST_UNPACKED_BYTES, Unreadable, check_count
from campaign.importing.spreadsheets import ROWS_ABOVE_HEADER, as_text, is_header

_MOST_ROWS = 5 * MOST_ENTRIES  # blank ones included
_MOST_FILES = 2000


def workbook_text(data: bytes) -> str:
    import openpyxl  # slow to load, and most imports are text

    try:
        _check_archive(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs write a wrong size
                if text := _sheet_text(sheet.iter_rows(max_col=MOST_COLUMNS + 1, values_only=True)):
                    return text
    except Unreadable:
        raise
    except Exception:  # a damaged file can fail anywhere in the zip, XML or workbook code
        raise Unreadable("That file is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.") from None
    raise Unreadable("No sheet has a header row with Name and the attributes. The template shows the columns.")


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = archive.infolist()
        # zipfile stops at the size that a file declares, so the declared sizes can be trusted.
        if len(files) > _MOST_FILES or sum(file.file_size for file in files) > MOST_UNPACKED_BYTES:
            raise Unreadable(f"That workbook unpacks to more than {MOST_UNPACKED_BYTES // MEGABYTE} MB. Split it up.")
        # Entities could unpack further still, and no spreadsheet writes them.
        if any(b"<!ENTITY" in archive.read(file).replace(b"\0", b"") for file in files):
            raise Unreadable("That workbook defines XML entities. Save it again from a spreadsheet program.")


def _sheet_text(rows: Iterable[tuple[Any, ...]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    headed, filled = False, 0
    for number, row in enumerate(rows, 1):
        cells = ["" if value is None else as_text(str(value)) for value in row]
        while cells and not cells[-1]:
            cells.pop()
        filled += headed and bool(cells)
        headed = headed or is_header(cells)
        if not headed and number >= ROWS_ABOVE_HEADER:
            break
        check_count(filled)
        if number > _MOST_ROWS and cells:
            raise Unreadable(f"Row {number} is past the {_MOST_ROWS:,} rows that are read.")
        if text.tell() > MOST_UNPACKED_BYTES:
            raise Unreadable(f"Row {number}: the sheet holds more than {MOST_UNPACKED_BYTES // MEGABYTE} MB of text.")
        writer.writerow(cells)
    return text.getvalue() if headed else ""
