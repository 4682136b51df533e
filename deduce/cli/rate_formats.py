"""The forms of `deduce rate`'s output. Each gives a result one line, and can read it back for `--resume`."""

from __future__ import annotations

import csv
import io
import json
import re
from typing import Any, NamedTuple

from ..bulk.job import Result
from .terminal import one_line

_MONTH = re.compile(
    r"(?<![a-z])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    r"|(nov|dec)(ember)?)(?![a-z])",
    re.IGNORECASE,
)
_NOT_TEXT = re.compile(r"[=+@\-＝＋＠－]|(true|false|#n/a|#\S+[!?]|(?=.*\d)[\d\W]+(e[+-]?\d+|[ap]m)?)$", re.IGNORECASE)
_SOLUTIONS = {0: "no solution", 1: "one solution", 2: "several solutions", None: "solutions unknown"}


class Recalled(NamedTuple):
    """What is read back from a line. The text form has no key."""

    source: str
    status: str
    band: str | None
    key: str | None
    #: Whether it has a score, or at least a bound on one.
    scored: bool

    @property
    def unrated(self) -> bool:
        return self.status == "error" or self.status == "timeout" and not self.scored


class Format:
    #: The line before the results, if there is one.
    header = ""

    def __init__(self, check: bool = False) -> None:
        self.fields = [field for field in Result._fields if check or field != "solutions"]

    def follow(self, header: str) -> bool:
        """Go on under a file's own header, if that can be done."""
        return header == self.header

    def line(self, result: Result) -> str:
        raise NotImplementedError

    def recall(self, line: str) -> Recalled:
        """Raises `ValueError` if this form could not have written the line."""
        raise NotImplementedError

    def opening(self, source: str) -> str:
        """How the output begins, if the first input has this name."""
        raise NotImplementedError


class Text(Format):
    def line(self, result: Result) -> str:
        if result.status == "solved":
            hardest = f"{result.hardest or '-':<20}"
            words = f"{result.score:4.1f} {result.band:<7}  {hardest}  effort {result.effort:5.1f}"
            words += " (extrapolated)" if result.extrapolated else ""
        elif result.at_least:
            words = f"at least {result.score}{f' ({result.hardest})' if result.hardest else ''}: {result.message}"
        else:
            words = one_line(result.message.removeprefix(f"{result.source}: "))
        if "solutions" in self.fields and result.status != "error":
            words += f"  [{_SOLUTIONS[result.solutions]}]"
        title = f'  "{one_line(result.title)}"' if result.title else ""
        # Line numbers are padded, so that the columns of a long file stay straight.
        name, colon, number = one_line(result.source).rpartition(":")
        return f"{name}{colon}{number:<5}  {result.status:<7}  {words}{title}"

    def recall(self, line: str) -> Recalled:
        found = re.match(r"(.*?)  +(?:solved +[\d.]+ (\w+)|(stuck|timeout|contradiction|error) +(at least)?)", line)
        if not found:
            raise ValueError(line)
        return Recalled(found[1], found[3] or "solved", found[2], None, bool(found[4]))

    def opening(self, source: str) -> str:
        return one_line(source)


class JsonLines(Format):
    def line(self, result: Result) -> str:
        return json.dumps({field: getattr(result, field) for field in self.fields})

    def recall(self, line: str) -> Recalled:
        try:
            record = json.loads(line)
            return _recalled(record)
        except (KeyError, TypeError, RecursionError):
            raise ValueError(line) from None

    def opening(self, source: str) -> str:
        return json.dumps({"source": source})[:-2]


class Csv(Format):
    def __init__(self, check: bool = False) -> None:
        super().__init__(check)
        self.header = ",".join(self.fields)

    def line(self, result: Result) -> str:
        cells = result._asdict()
        cells["warnings"], cells["unread"] = " ".join(result.warnings), " | ".join(result.unread)
        for field in ("at_least", "extrapolated"):
            cells[field] = str(cells[field]).lower()
        for field in ("source", "title", "hardest", "message", "warnings", "unread"):
            cells[field] = _as_text(cells[field] or "")
        # Slashes between the rows keep a spreadsheet from rounding the grid to a number.
        gap = " " if len(result.grid or ()) > 9 else ""
        cells["grid"] = "/".join(gap.join(map(str, row)) for row in result.grid or ())
        cells["puzzle"] = _in_one_cell(result.puzzle or "")
        cells["techniques"] = " ".join(f"{name}:{count}" for name, count in result.techniques.items())
        cells["minutes"] = " to ".join(map(str, result.minutes or ()))
        return _row([cells[field] for field in self.fields])

    def follow(self, header: str) -> bool:
        # A file that an earlier release began lacks the last columns, and goes on without them.
        begun = header.split(",")
        if "key" in begun and begun == self.fields[: len(begun)]:
            self.fields, self.header = begun, header
        return super().follow(header)

    def recall(self, line: str) -> Recalled:
        csv.field_size_limit(max(csv.field_size_limit(), len(line)))
        try:
            record = dict(zip(self.fields, next(csv.reader([line])), strict=True))
        except csv.Error:
            raise ValueError(line) from None
        return _recalled(record)

    def opening(self, source: str) -> str:
        return self.header


def _recalled(record: dict[str, Any]) -> Recalled:
    source, status, band, key = (str(record[field] or "") for field in ("source", "status", "band", "key"))
    return Recalled(source, status, band, key, record["score"] not in (None, ""))


def _row(cells: list[object]) -> str:
    row = io.StringIO()
    csv.writer(row, lineterminator="").writerow(cells)
    return row.getvalue()


def _in_one_cell(puzzle: str) -> str:
    """The puzzle on one line that `load` reads, and that no spreadsheet takes for a number or a formula."""
    if "\n" not in puzzle and (not puzzle or puzzle.count(".") > 2):
        return puzzle
    return json.dumps({"puzzle": puzzle}).replace(";", "\\u003b")


def _as_text(words: str) -> str:
    """An apostrophe before whatever a spreadsheet would take for a formula, a number, a date or a truth value.

    Where lists are separated by semicolons a cell also starts after one, so a formula there is defused too.
    """
    words = re.sub(r';(?=[ "]*[=+@-])', ";'", one_line(words))
    return f"'{words}" if _NOT_TEXT.match(_MONTH.sub(" ", words, count=1)) else words


FORMATS: dict[str, type[Format]] = {"text": Text, "jsonl": JsonLines, "csv": Csv}
