"""Find the table in a text: its separator, its header and where its rows begin.

Only the top of the text is studied here. pandas then reads all the rows in one call.
"""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from polylib.tables import cells, sources

MAX_COLUMNS = 16_384  # as in Excel
ROWS_STUDIED, CELLS_STUDIED = 300, 100_000
SEPARATORS = "\t;, "  # in order of trust: a comma or a space can also be part of a value

# Besides # comments: Excel's "sep=;" and a Markdown fence. #N/A and its like are cells.
COMMENT = re.compile(rf"\n *(?!{cells.SPREADSHEET_ERROR})(?:#|```|sep=.(?=\n|$))(.*)")
RULE = re.compile(r"[-=_]{2}")
NAME = re.compile(r"(?i)date time|\S+(?: \d+\b)?(?: [(\[].*?[)\]])?")  # such as Sensor 2 (mV)
UNIT = re.compile(r"|-|[(\[].*[)\]]|[kcmµμn]?(m|s|g|V|A|N|Hz|Pa)|°?C|K|%|min|sec|ppm|\w+/[sh]\S?")

# By default, older versions of pandas drop every digit after the 17th, even leading zeros.
_TINY = pd.read_csv(io.StringIO("x\n0.000000000000000000001"))["x"][0]
EXACTLY: dict[str, Any] = {} if _TINY else {"float_precision": "round_trip"}

Item = TypeVar("Item")
Rows = dict[int, list[str]]  # the cells of each row that has any, by its first line, from 0


class NoTable(ValueError):
    """The text holds no rows of numbers."""


@dataclass(frozen=True)
class Grid:
    """A table's cells, indexed by their row in the file, and what was learnt in finding them."""

    frame: pd.DataFrame
    headers: list[dict[str, str]]  # by column: its name as written, then in any other header row
    decimal: cells.DecimalMark


def grid(text: str, decimal: str | None, header: int | None) -> Grid:
    """Return the table in a text."""
    text, comments = _without_comments(text)
    separator = _separator(text)
    if separator == " " and ":" in text:  # keep a time with its date
        text = re.sub(r"([-/.]\d+[-/.]\d+) +(?=\d\d?:\d\d)", r"\1T", text)
    rows = _rows(text, separator)
    if header is None:
        first = _first_line_of_data(rows, separator)
    else:
        first = min((line for line in rows if line >= header), default=None)
    if first is None:
        raise NoTable(
            "Found no rows of numbers. The file needs two columns of them, separated by commas, "
            "semicolons, tabs or spaces."
            if rows
            else "The file is empty, or has already been read to its end."
        )
    body = [row for line, row in rows.items() if line >= first]
    above = [row for line, row in rows.items() if line < first and header in (None, line + 1)]
    width = _commonest(map(len, body))
    headers = _headers(above, body, separator)
    if not headers and header != 0:  # np.savetxt writes its header as a comment
        last = "".join([comment for line, comment in comments.items() if line < first][-1:])
        headers = [row for row in _rows(last, separator).values() if len(row) == width]
    titles = headers[0] if headers else [""] * width

    mark = cells.decimal_mark(body, decimal, separator)
    frame = _read(text, first, separator, max(len(titles), *map(len, body)), mark.mark)
    _check_width(frame, len(titles), separator)
    names = _names(titles)
    kept = [i for i, title in enumerate(titles) if title or frame[i].notna().any()]
    frame = frame[kept].rename(columns=dict(enumerate(names)))
    return Grid(frame, [dict(zip(names, row)) for row in headers], mark)


def _without_comments(text: str) -> tuple[str, dict[int, str]]:
    """Blank the comments, so that rows keep their numbers. Return those near the top by line."""
    if "\r" in text:
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    if "#" not in text and "`" not in text and not text.startswith("sep="):
        return text, {}
    found = (COMMENT.match("\n" + line) for line in text[:100_000].split("\n"))
    comments = {line: match[1] for line, match in enumerate(found) if match}
    return COMMENT.sub("\n", "\n" + text)[1:], comments


def _rows(text: str, separator: str) -> Rows:
    lines = (match[0] for match in re.finditer(r".*\n|.+", text))
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader, rows, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), {}, 0
    with suppress(csv.Error):  # a quote that never closes, which pandas reports if it matters
        for row in reader:
            if len(row) > MAX_COLUMNS:
                raise ValueError(f"Row {line + 1} has over {MAX_COLUMNS:,} cells, the limit.")
            if any(row := [cell.strip() for cell in row]):
                rows[line] = row
            if len(rows) == ROWS_STUDIED or len(rows) * len(row) > CELLS_STUDIED:
                break
            line = reader.line_num
    return rows


def _separator(text: str) -> str:
    """Return the most trusted separator that splits at least half as many rows as any other."""
    split = {
        separator: [row for row in _rows(text, separator).values() if len(row) > 1 and _values(row)]
        for separator in SEPARATORS
    }
    spaced = [row for row in split[" "] if all(map(cells.is_number, row))]
    scores = {separator: len(rows) for separator, rows in split.items()}
    scores[","] -= sum("," in "".join(row) for row in spaced)  # as in 0,5 1,5
    scores["\t"] -= sum(row[0].endswith((",", ";")) for row in split["\t"])  # only padding
    ragged = len(set(map(len, split["\t"]))) > 1
    if ragged and len(spaced) >= scores["\t"] and len(set(map(len, spaced))) == 1:
        return " "  # columns lined up with runs of tabs
    return next(key for key, score in scores.items() if 2 * score >= max(scores.values()))


def _values(row: list[str]) -> frozenset[int]:
    """Return the places in a row that hold a number, a date, or a sign that one is missing."""
    return frozenset(place for place, cell in enumerate(row) if cells.is_value(cell))


def _first_line_of_data(rows: Rows, separator: str) -> int | None:
    """Find a typical row of data, then walk up, so that a row with a blank or a typo is kept."""
    places = {line: _values(row) for line, row in rows.items()}
    patterns = [p for p in places.values() if len(p) > 1] or [p for p in places.values() if p]
    if not patterns:
        return None
    typical = _commonest(patterns)
    first = next(line for line in rows if places[line] >= typical)
    for line in reversed([line for line in rows if line < first]):
        written = "".join(rows[line])
        if any(map(str.isalpha, written)):
            sentence = separator == " " and len(rows[line]) > len(rows[first])
            unmeasured = all(rows[line][place : place + 1] == [""] for place in typical)
            data = unmeasured or (bool(places[line] & typical) and not sentence)
        else:
            data = any(map(str.isdigit, written))
        if not data:
            break
        first = line
    top, *below = rows
    if rows[top] == ["", *map(str, range(len(rows[top]) - 1))] and below and rows[below[0]][0]:
        return below[0]  # pandas names columns 0, 1, 2 … and leaves its index unnamed
    return first


def _headers(above: list[list[str]], body: list[list[str]], separator: str) -> list[list[str]]:
    """Return the row of names, and the row beside it, which may hold units or group names."""
    width = _commonest(map(len, body))
    if separator == " ":
        above = [NAME.findall(" ".join(row)) if len(row) > width else row for row in above]
    rows = [row for row in above[::-1] if len(row) >= min(width, 2) and not RULE.match(row[0])][:2]
    if not rows:
        return []
    counted = any(all(row[0] == str(i) for i, row in enumerate(body, start)) for start in (0, 1))
    if separator == " " and len(rows[0]) == width - 1 and counted:
        return [["", *rows[0]]]  # R and pandas print no name over the row numbers
    if separator == " " and len(rows[0]) != width:
        return []  # a title, or names with spaces that cannot be told apart
    units = len(rows) == 2 and len(rows[1]) >= width and all(map(UNIT.fullmatch, rows[0]))
    return rows[::-1] if units else rows


def _read(text: str, first: int, separator: str, width: int, decimal: str | None) -> pd.DataFrame:
    start = 0
    for _ in range(first):
        start = text.index("\n", start) + 1
    data = text.encode(errors="replace")
    lines = np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n"))  # quicker than str.count
    sources.check_cells(int(lines), width)
    skipped = len(text[:start].encode(errors="replace"))

    def read(in_chunks: bool) -> pd.DataFrame:
        file = io.BytesIO(data)
        file.seek(skipped)
        return pd.read_csv(
            file,
            sep=r"\s+" if separator == " " else separator,
            names=range(width),
            decimal=decimal or "\1",  # with no known mark, leave the fractions as text for `cells`
            na_values=[""],
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=in_chunks,
            **EXACTLY,
        )

    try:
        try:
            with warnings.catch_warnings(action="error", category=pd.errors.DtypeWarning):
                frame = read(in_chunks=True)
        except pd.errors.DtypeWarning:  # chunks are quicker, but left a column half converted
            frame = read(in_chunks=False)
    except pd.errors.ParserError as error:
        if long := re.search(r"Expected \d+ fields in line (\d+)", str(error)):
            raise _too_long(first + int(long[1]), width) from None
        raise ValueError(
            f'The rows cannot be told apart. Look for a " that is never closed. ({error})'
        ) from None
    return frame.set_axis(pd.RangeIndex(first + 1, first + 1 + len(frame)))


def _check_width(frame: pd.DataFrame, width: int, separator: str) -> None:
    """Refuse rows whose cells may have slid into the wrong columns."""
    if (long := cells.any_filled(frame.iloc[:, width:])).any():
        raise _too_long(frame.index[long][0], width)
    if (
        separator == " "
        and width > 2
        and (short := frame[1].notna() & frame[width - 1].isna()).any()
    ):
        raise ValueError(
            f"Row {short.idxmax()} has fewer than {width} cells, and spaces cannot show which is "
            "missing. Remove that row, or separate the columns with commas or tabs."
        )


def _too_long(row: int, width: int) -> ValueError:
    return ValueError(
        f"Row {row} has more cells than the table's {width} columns. Remove the extra cell or name "
        "its column. If numbers hold commas, separate the columns with semicolons or tabs."
    )


def _names(titles: list[str]) -> list[str]:
    """Give each column a name of its own."""
    names: dict[str, None] = {}
    for place, title in enumerate(titles, 1):
        name = " ".join(title.split()) or f"column {place}"
        while name in names:
            name += f" (column {place})"
        names[name] = None
    return list(names)


def _commonest(items: Iterable[Item]) -> Item:
    return Counter(items).most_common(1)[0][0]
