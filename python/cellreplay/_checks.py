"""The calls that end in a verdict."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _native
from ._errors import InvalidError
from ._game import StrPath
from ._reading import Reading, Source, native_source


@dataclass(frozen=True, slots=True, kw_only=True)
class Difference:
    """One thing that differs, and where."""

    kind: str
    """Such as `cell`, `figure`, `inserted` or `illegal`."""
    message: str
    frame: int | None
    sheet: str | None
    cell: str | None

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Verdict:
    """What a check found. It is true if nothing differs, and prints as the command's report."""

    ok: bool
    differences: list[Difference]
    """The first 1,000 of them, and then the first of each further cause."""
    difference_count: int
    checked: Literal["script", "rules", "result", "moves", "copy"] | None
    """What `verify` held the game to."""
    remarks: list[str]
    """What you should know that is no difference, such as what could not be compared."""
    json: dict[str, Any]
    """Everything, as the command prints it with `--json`."""
    _text: str = field(compare=False)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Verdict: {self._text.splitlines()[0]}>"


def verdict_of(text: str, report: str) -> Verdict:
    fields = json.loads(report)
    keys = ("kind", "message", "frame", "sheet", "cell")
    return Verdict(
        ok=fields["ok"],
        differences=[Difference(**{key: it[key] for key in keys}) for it in fields["differences"]],
        difference_count=fields["difference_count"],
        checked=fields.get("checked"),
        remarks=fields["remarks"],
        json=fields,
        _text=text,
    )


def aspect_names(aspects: str | Iterable[str]) -> list[str]:
    names = aspects.split(",") if isinstance(aspects, str) else aspects
    return [name.strip().lower() for name in names]


def texts(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def comparing(
    compare: str | Iterable[str],
    skip: str | Iterable[str],
    ignore: str | Iterable[str],
    key: str | Iterable[str],
    ignore_text: str | Iterable[str],
    tolerance: float | str,
) -> dict[str, object]:
    try:
        number = float(tolerance.removesuffix("%")) if isinstance(tolerance, str) else tolerance
    except ValueError:
        raise InvalidError(
            f'`tolerance` is a number, or such as "0.001%", not {tolerance!r}'
        ) from None
    return {
        "compare": aspect_names(compare),
        "skip": aspect_names(skip),
        "ignore": texts(ignore),
        "key": texts(key),
        "ignore_text": texts(ignore_text),
        "tolerance": number,
        "is_percent": isinstance(tolerance, str) and tolerance.endswith("%"),
    }


def verify(
    source: Source,
    *,
    script: StrPath | None = None,
    game: str | None = None,
    rules: str | None = None,
    steps: Literal["input", "turn"] | None = None,
    range: str | None = None,
    area: str | None = None,
    figures: Mapping[str, str | None] | None = None,
    sheet: str | None = None,
    round: int | None = None,
    player: str | int | None = None,
) -> Verdict:
    """Checks a game against the script inside it, another `script`, or the rules of a `game`.

    `script` is the text of a script, or a `Path` to one. `steps` says whether there is a picture
    for each input, or only for each turn. `range` names the frames to check, such as "100..200".
    The other keywords are those of `read`.
    """
    reading = Reading(game, rules, area, dict(figures or {}), sheet, round, player)
    return verdict_of(*_native.verify(native_source(source), script, reading, steps, range))


def diff(
    old: Source,
    new: Source,
    *,
    compare: str | Iterable[str] = "all",
    skip: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
    key: str | Iterable[str] = (),
    ignore_text: str | Iterable[str] = (),
    tolerance: float | str = 0.0,
    output: StrPath | None = None,
    force: bool = False,
) -> Verdict:
    """Compares two games by their boards and figures, or any two other workbooks by their cells.

    `compare` takes values, fills, formulas, formats, layout, objects, settings and other, or all.
    `skip` leaves some of those out. `ignore` takes sheets, cells and a game's figures, such as
    "Log", "Sales!A1" or "score". `key` matches rows by columns such as "Sales!A", in any order.
    What the regular expression `ignore_text` matches is left out of texts and the names of sheets.
    Numbers at most `tolerance` apart are equal, which may be relative, as "0.001%".

    `output` is an .xlsx workbook or an .html page that draws the differences side by side, or a
    short .md file. With `force` it replaces a file that another program made or saved last.
    """
    options = comparing(compare, skip, ignore, key, ignore_text, tolerance)
    return verdict_of(*_native.diff(native_source(old), native_source(new), options, output, force))
