"""Excel and OpenDocument workbooks, through calamine. Every sheet that has a text column is read."""

import logging
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import IO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from relgrams.reading.columns import Header, find_header, require_columns
from relgrams.reading.content import Content
from relgrams.reading.drafts import Draft, Unreadable

logger = logging.getLogger(__name__)


def read(content: Content) -> Iterator[Draft]:
    with content.seekable() as file:
        try:
            _check_size(file, content)
            yield from _sheets(CalamineWorkbook.from_filelike(file), content)
        except (CalamineError, zipfile.BadZipFile) as error:
            raise Unreadable(f"the workbook is damaged, locked or no workbook ({error})") from error


def _check_size(file: IO[bytes], content: Content) -> None:
    if content.head.startswith(b"PK"):
        members = zipfile.ZipFile(file).infolist()
        content.limit.check(sum(m.file_size for m in members), sum(m.compress_size for m in members))
        file.seek(0)


def _sheets(workbook: CalamineWorkbook, content: Content) -> Iterator[Draft]:
    passed_over: dict[str, Header] = {}
    found = 0
    for name in (sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet):
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.start is None:
            continue
        header = find_header(sheet.iter_rows(), content.settings)
        if "text" not in header.fields:
            passed_over[name] = header
            continue
        require_columns(header.names, header.fields, content.settings)
        found += 1
        for number, cells in islice(enumerate(sheet.iter_rows(), 1), header.row + 1, None):
            for draft in header.drafts(f"row {number}", cells):
                draft.part = name
                yield draft
    if not found:
        best = max(passed_over.values(), key=lambda header: header.score, default=Header(0, (), {}))
        require_columns(best.names, best.fields, content.settings)
    for name in passed_over:
        logger.warning("%s: passed over the sheet %r, which has no text column.", content.name, name)
