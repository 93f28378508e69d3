"""A finished game and its frames."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeAlias, overload

from . import _native

StrPath: TypeAlias = str | os.PathLike[str]
Setting: TypeAlias = str | int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Frame:
    """One picture of a game, with the fields that it has in JSON Lines."""

    number: int
    """Its place in the game, from 0. It stays the same when other frames are left out."""
    board: list[str]
    """Rows of codes from the top. If any code is longer than one character, spaces part them."""
    figures: dict[str, int]
    """Whole numbers by name, such as `score`."""
    panels: dict[str, list[str]]
    """Rows of codes for each side panel, such as `hold`."""
    active: list[tuple[int, int]]
    """The row and column, from 0, of each cell in play, such as the falling piece."""
    input: str | None
    caption: str
    note: str | None
    key_moment: bool
    remarks: list[str]
    """What the sheet has that a frame can't hold, such as a fill that is none of the tiles."""


def frame_of(fields: dict[str, Any]) -> Frame:
    return Frame(
        number=fields["frame"],
        board=fields["board"],
        figures=fields["figures"],
        panels=fields.get("panels", {}),
        active=[(row, column) for row, column in fields.get("active", ())],
        input=fields["input"],
        caption=fields["caption"],
        note=fields["note"],
        key_moment=fields.get("key_moment", False),
        remarks=fields.get("remarks", []),
    )


class Frames(Sequence[Frame]):
    """Makes each frame when it is asked for, so that a long game takes little memory."""

    def __init__(self, recording: _native.Recording, count: int) -> None:
        self._recording = recording
        self._count = count

    @cached_property
    def _numbers(self) -> list[int]:
        return self._recording.frame_numbers()

    def _numbered(self, number: int) -> Frame:
        return frame_of(json.loads(self._recording.frame(number)))

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Frame]:
        return (frame_of(json.loads(line)) for line in self._recording.frames())

    @overload
    def __getitem__(self, index: int) -> Frame: ...
    @overload
    def __getitem__(self, index: slice) -> list[Frame]: ...
    def __getitem__(self, index: int | slice) -> Frame | list[Frame]:
        if isinstance(index, slice):
            return [self._numbered(number) for number in self._numbers[index]]
        return self._numbered(self._numbers[index])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Frames | list):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __repr__(self) -> str:
        return f"<frames: {self._count}>"


class Game:
    """A game's frames, as `simulate`, `read` and `Recorder.game` return them."""

    name: str
    rules: str
    seed: int | None
    outcome: Literal["won", "lost", "unfinished", "capped", "imported"]
    script: str | None
    """A script that plays the game again, unless only its frames are known."""
    frames: Sequence[Frame]

    def __init__(self, recording: _native.Recording) -> None:
        summary = json.loads(recording.summary())
        self._recording = recording
        self._text: str = summary["text"]
        self.name = summary["name"]
        self.rules = summary["rules"]
        self.seed = summary["seed"]
        self.outcome = summary["outcome"]
        self.script = summary["script"]
        self.frames = Frames(recording, summary["frame_count"])

    def save(
        self,
        path: StrPath,
        *,
        frame: int | None = None,
        fps: int | None = None,
        force: bool = False,
    ) -> list[Path]:
        """Writes an .xlsx, .html, .gif, .png, .txt, .jsonl or .fumen file, as the extension says.

        `frame` is the number of the one frame to draw in a PNG, and `fps` the pace of a GIF.
        It returns the files, as a long game's workbook has several. On an error, existing files
        stay as they were. A workbook that another program made or saved last is replaced only with
        `force`.
        """
        return self._recording.save(path, frame, fps, force)

    def __repr__(self) -> str:
        return f"<Game {self._text}>"


def script_settings(keywords: Mapping[str, Setting]) -> dict[str, str]:
    """Keyword arguments as a script would have them."""

    def text(value: str | int) -> str:
        return ("yes" if value else "no") if isinstance(value, bool) else str(value)

    return {
        name.replace("_", "-"): text(value) for name, value in keywords.items() if value is not None
    }
