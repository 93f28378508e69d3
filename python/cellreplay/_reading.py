"""Reading a game from wherever it is."""

import io
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, runtime_checkable

from . import _native
from ._game import Game, Setting, StrPath, script_settings
from ._recorder import Recorder


@runtime_checkable
class OpenpyxlWorkbook(Protocol):
    """What is needed of one, so that this package need not import openpyxl."""

    @property
    def sheetnames(self) -> list[str]: ...

    def save(self, filename: Any) -> None: ...


Source: TypeAlias = StrPath | bytes | bytearray | io.BytesIO | OpenpyxlWorkbook | Game | Recorder


@dataclass(slots=True)
class Reading:
    """Where a game is in a file, for the compiled part."""

    game: str | None
    rules: str | None
    area: str | None
    figures: dict[str, str | None]
    sheet: str | None
    round: int | None
    player: str | int | None

    def __post_init__(self) -> None:
        self.player = None if self.player is None else str(self.player)


def native_source(source: Source) -> _native.Recording | bytes | StrPath:
    match source:
        case Recorder():
            return source.game()._recording
        case Game():
            return source._recording
        case io.BytesIO():
            return source.getvalue()
        case bytes() | bytearray():
            return bytes(source)
        case str() | os.PathLike():
            return source
        case OpenpyxlWorkbook():
            file = io.BytesIO()
            source.save(file)
            return file.getvalue()
    kinds = "a path, a file's bytes, an openpyxl Workbook, a Game or a Recorder"
    raise TypeError(f"expected {kinds}, not {type(source).__name__}")


def read(
    source: Source,
    *,
    game: str | None = None,
    rules: str | None = None,
    area: str | None = None,
    figures: Mapping[str, str | None] | None = None,
    sheet: str | None = None,
    round: int | None = None,
    player: str | int | None = None,
    **settings: Setting,
) -> Game:
    """Reads a game from any workbook, JSON Lines, a fumen, a replay or a script.

    `game` and `rules` say what the pictures show. In someone else's workbook, the board's `area`
    (such as "B1:K20"), the cells of the `figures` (such as {"score": "O1"}) and the sheets that are
    frames (such as "Sheet1 (*)") are found by themselves if left out. `round` and `player` choose
    a game of a TETR.IO match. Any other keyword shapes the result, such as
    `range="100..200"` or `layout="player"`.
    """
    reading = Reading(game, rules, area, dict(figures or {}), sheet, round, player)
    return Game(_native.read(native_source(source), reading, script_settings(settings)))
