import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias, final

from ._reading import Reading
from ._recorder import RecordedFrame
from ._tiles import Tile

_Path: TypeAlias = str | os.PathLike[str]
_Source: TypeAlias = Recording | bytes | _Path
_Options: TypeAlias = Mapping[str, object]

__all__ = [
    "VERSION",
    "Frames",
    "Recording",
    "broken_entry",
    "check_snapshot",
    "diff",
    "read",
    "record",
    "run_cli",
    "simulate",
    "snapshots_in",
    "verify",
    "write_report",
]

VERSION: str

@final
class Frames:
    def __iter__(self) -> Iterator[str]: ...
    def __next__(self) -> str: ...

@final
class Recording:
    def summary(self) -> str: ...
    def frames(self) -> Frames: ...
    def frame_numbers(self) -> list[int]: ...
    def frame(self, number: int) -> str: ...
    def save(self, path: _Path, frame: int | None, fps: int | None, force: bool) -> list[Path]: ...

def read(source: _Source, reading: Reading, settings: dict[str, str]) -> Recording: ...
def simulate(
    script: _Path | None, settings: dict[str, str], player: tuple[str, Callable[[str], str]] | None
) -> Recording: ...
def record(
    name: str,
    size: tuple[int, int],
    tiles: Sequence[Tile],
    figures: Sequence[str],
    frames: Sequence[RecordedFrame],
) -> Recording: ...
def diff(
    old: _Source, new: _Source, comparing: _Options, output: _Path | None, force: bool
) -> tuple[str, str]: ...
def verify(
    source: _Source, script: _Path | None, reading: Reading, steps: str | None, range: str | None
) -> tuple[str, str]: ...
def check_snapshot(
    path: _Path,
    output: _Source,
    comparing: _Options,
    accept: bool,
    drawing: _Path | None,
    case: tuple[str, str],
) -> tuple[str, Path, str | None, str]: ...
def broken_entry(name: str, error: str) -> str: ...
def write_report(entries: Sequence[str], files: Sequence[_Path]) -> list[str]: ...
def snapshots_in(folder: _Path) -> list[Path]: ...
def run_cli(arguments: Sequence[str]) -> int: ...
