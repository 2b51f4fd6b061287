"""A CSV table that remembers every byte, so that single cells can be changed and nothing else."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from course_utils.tables import column_key, find_header

NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")


@dataclass
class Row:
    """The cells as they are written, quotes included, and the line end."""

    written: list[str]
    end: str

    def __getitem__(self, column: int | None) -> str:
        if column is None or column >= len(self.written):
            return ""
        text = self.written[column].strip()
        if len(text) > 1 and text[0] == text[-1] == '"':
            text = text[1:-1].replace('""', '"')
        return text.strip()

    @property
    def cells(self) -> list[str]:
        return [self[column] for column in range(len(self.written))]


class Grid:
    """The rows of a file. `body` holds those below the header that are not empty."""

    def __init__(self, text: str, separator: str, rows_above: int) -> None:
        self.separator = separator
        self._mark = "\ufeff" if text.startswith("\ufeff") else ""
        self._rows = _split(text.removeprefix("\ufeff"), separator)
        self.header = self._rows[rows_above].cells
        self.keys = [column_key(name) for name in self.header]
        below = ((row, row.cells) for row in self._rows[rows_above + 1 :])
        self.body = [row for row, cells in below if any(cells) and cells != self.header]

    @classmethod
    def find(cls, text: str, is_header: Callable[[list[str]], bool]) -> "Grid | None":
        header = find_header(text, is_header)
        return cls(text, header.separator, header.rows_above) if header else None

    def columns(self, names: str) -> list[int]:
        """The columns that have one of these space-separated keys, in the order of the keys."""
        return [self.keys.index(name) for name in names.split() if name in self.keys]

    def column(self, names: str) -> int | None:
        return next(iter(self.columns(names)), None)

    def put_number(self, row: Row, column: int, number: str) -> None:
        row.written += [""] * (column + 1 - len(row.written))
        quoted = row.written[column].startswith('"') or self.separator in number
        row.written[column] = f'"{number}"' if quoted else number

    def text(self) -> str:
        return self._mark + "".join(
            self.separator.join(row.written) + row.end for row in self._rows
        )


def number_in(text: str) -> float | None:
    """The value of a cell that holds a number, with a decimal point or a decimal comma."""
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def _split(text: str, separator: str) -> list[Row]:
    mark = re.escape(separator)
    cell = re.compile(rf'((?:"(?:[^"]++|"")*+")?[^{mark}\r\n]*)({mark}|\r\n|\r|\n|\Z)')
    rows, written = [], []
    for found in cell.finditer(text):
        written.append(found[1])
        if found[2] != separator:
            rows.append(Row(written, found[2]))
            written = []
    return rows
