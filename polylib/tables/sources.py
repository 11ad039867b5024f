"""Turn a path, an open file or a workbook into text, so that one reader serves them all."""

from __future__ import annotations

import csv
import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

Source = str | PathLike[str] | IO[str] | IO[bytes]

MAX_BYTES = 500_000_000
MAX_CELLS = 50_000_000


def texts(
    source: Source, encoding: str, sheet: str | int | None
) -> Iterator[tuple[str | None, str]]:
    """Yield the name and text of each sheet asked for. A text file is one sheet with no name."""
    try:
        content = _content(source)
        if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):  # .xlsx is a zip
            yield from _sheets(content, sheet)
            return
        text = content if isinstance(content, str) else content.decode(encoding)
    except UnicodeError:
        raise _not_text(getattr(source, "encoding", encoding)) from None
    except LookupError:
        raise ValueError(f"encoding={encoding!r} is unknown. Try 'utf-8' or 'cp1252'.") from None
    if "\0" in text:
        raise _not_text(encoding)
    yield None, text.removeprefix("\ufeff")


def check_cells(rows: int, columns: int) -> None:
    """Refuse a table with more cells than the limit."""
    if rows * columns > MAX_CELLS:
        raise ValueError(
            f"The table spans {rows:,} rows and {columns:,} columns, and the limit is "
            f"{MAX_CELLS:,} cells. Save a copy with only the part that you need."
        )


def _content(source: Source) -> str | bytes:
    if isinstance(source, str) and "\n" in source:
        raise ValueError("source must be a path or an open file. For text, pass io.StringIO(text).")
    if isinstance(source, (str, PathLike)):
        path = Path(os.path.expanduser(source))  # noqa: PTH111 (pathlib raises on "~$book.xlsx")
        _check_size(path.stat().st_size)
        return path.read_bytes()
    if not hasattr(source, "read"):
        raise TypeError(
            f"source must be a path or an open file, not {type(source).__name__}. "
            "For bytes, pass io.BytesIO(data)."
        )
    content = source.read(MAX_BYTES + 1)
    _check_size(len(content))
    return content


def _sheets(content: bytes, sheet: str | int | None) -> Iterator[tuple[str, str]]:
    import openpyxl  # imported here, since it is slow to load and text files do not need it

    with _reading_workbook():
        size = sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist())
    _check_size(size)
    with _reading_workbook():
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    names = [page.title for page in book.worksheets]
    wanted = [name for place, name in enumerate(names) if sheet in (None, name, place)]
    if not wanted:
        raise ValueError(f"There is no sheet {sheet!r}. The sheets are {names}.")
    for name in wanted:
        with _reading_workbook():
            book[name].reset_dimensions()  # some programs record the sheet's size wrongly
            rows = list(book[name].values)
        width = max(map(len, rows), default=0)
        check_cells(len(rows), width)
        text = io.StringIO()
        csv.writer(text, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(
            [_written(value) for value in row] + [""] * (width - len(row)) for row in rows
        )
        yield name, text.getvalue()


@contextmanager
def _reading_workbook() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and other things not read
            yield
    except Exception as error:  # a damaged workbook fails in zip, XML and openpyxl's own ways
        raise ValueError(
            "The file is damaged, or is not an .xlsx workbook. Save it again as .xlsx or CSV UTF-8."
        ) from error


def _written(value: Any) -> str:
    if isinstance(value, float):  # with an exponent, 1.234 cannot be taken for 1234
        return repr(value) if "e" in repr(value) else f"{value!r}e0"
    return "" if value is None else " ".join(str(value).splitlines())


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"The file holds more than {MAX_BYTES / 1e6:g} MB, which is the limit. "
            "Save a copy with only the rows and columns that you need."
        )


def _not_text(encoding: str) -> ValueError:
    return ValueError(
        f"The file is neither an .xlsx workbook nor {encoding.removesuffix('-sig')} text. Save it "
        "as CSV UTF-8 or .xlsx, or name its encoding, such as encoding='cp1252' (Windows) or "
        "encoding='utf-16'."
    )
