"""Reading a sheet of an .xlsx workbook as the text that its CSV file would hold."""

import io
import re
import warnings
from itertools import chain, compress
from typing import Any

from mdtree.errors import MdtreeError, require_extra, require_name
from mdtree.files.records import Records

MOST_CELLS = 20_000_000


def sheet_records(content: bytes, name: str | None, mark: str) -> Records:
    """Return the rows of the sheet of this name, or of the only one. `mark` is the decimal mark."""
    if b"xl/workbook" not in content:
        raise MdtreeError("this is a zip file or another kind of workbook; save it as .xlsx or CSV")
    sheets = sheet_cells(content, name, formulas=False)
    if len(sheets) != 1:
        problem = f"the sheets {', '.join(map(repr, sheets))} hold cells; name one with --sheet"
        raise MdtreeError(problem if sheets else "the workbook is empty")
    [(name, cells)] = sheets.items()
    rows = [[cell_text(cell, mark) for cell in row] for row in cells]
    refuse_formulas_without_values(cells, content, name)
    width = max(map(len, rows), default=0)
    if width * len(rows) > MOST_CELLS:
        raise MdtreeError(f"the sheet spans over {MOST_CELLS:,} cells; copy the table to a new one")
    return Records([row + [""] * (width - len(row)) for row in rows])


def sheet_cells(content: bytes, name: str | None, *, formulas: bool) -> dict[str, list[Any]]:
    """Return the rows of the sheet of this name, or else of each visible sheet that has a value.

    A cell holds the value that was last calculated, or with `formulas`, the formula itself.
    """
    openpyxl = require_extra("openpyxl", "xlsx")
    sheets = {}
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and other things that we do not read
            book = openpyxl.load_workbook(io.BytesIO(content), True, data_only=not formulas)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs record the wrong size
                values = sheet.values if name is None and sheet.sheet_state == "visible" else ()
                if sheet.title == name or any(set(row) - {None} for row in values):
                    sheets[sheet.title] = list(sheet.iter_rows())
    except Exception as error:  # the library raises many kinds for a damaged file
        raise MdtreeError(f"cannot read this workbook ({error}); save it again as CSV") from error
    if name is not None:
        require_name("sheet", name, [sheet.title for sheet in book.worksheets])
    return sheets


def cell_text(cell: Any, mark: str) -> str:
    """Return a cell as text. A number keeps its percent sign and its leading zeros."""
    if isinstance(cell.value, bool):
        return str(cell.value).upper()
    if not isinstance(cell.value, int | float):
        return "" if cell.value is None else str(cell.value).removesuffix(" 00:00:00")
    style = re.sub(r'".*?"|[\\_*].', "", cell.number_format)  # without literal text or padding
    if "%" in style:
        return f"{cell.value * 100:.15g}%".replace(".", mark)
    digits = str(cell.value) if isinstance(cell.value, int) else f"{cell.value:.15g}"
    return digits.replace(".", mark).zfill(0 if style.strip("0") else len(style))  # 000 shows 007


def refuse_formulas_without_values(cells: list[Any], content: bytes, name: str) -> None:
    """Refuse a formula that was never calculated, which would look like an empty cell."""
    is_empty = [cell.value is None and cell.data_type == "n" for cell in chain(*cells)]
    formulas = sheet_cells(content, name, formulas=True)[name] if any(is_empty) else []
    for cell in compress(chain(*formulas), is_empty):
        if cell.data_type == "f":
            cure = "open the workbook in a spreadsheet program and save it"
            raise MdtreeError(f"the formula in cell {cell.coordinate} has no value yet; {cure}")
