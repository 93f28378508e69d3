"""Recording a game of one's own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, SupportsFloat, TypeAlias

from . import _native
from ._errors import Error, InvalidError, LimitError
from ._game import Game, StrPath
from ._tiles import Tiles

Grid: TypeAlias = str | Iterable[Iterable[object]]

# The limits of the file format.
LONGEST_SIDE = 80
FIGURE_DIGITS = 15


@dataclass(frozen=True, slots=True)
class RecordedFrame:
    cells: bytes
    figures: list[int]
    input: str
    caption: str
    key_moment: bool


class Recorder:
    """Takes the boards of your own game, one frame at a time.

    Each different value in the grids gets a color and shows itself as its symbol, unless `colors`
    (such as {"#": "#444444"}) or `symbols` (such as {"#": ""}) say otherwise. The first of 0, None,
    "." and " " to occur is an empty cell.
    """

    def __init__(
        self,
        name: str,
        *,
        colors: Mapping[Any, str | int | None] | None = None,
        symbols: Mapping[Any, str] | None = None,
    ) -> None:
        self._name = name
        self._tiles = Tiles(colors or {}, symbols or {})
        self._frames: list[RecordedFrame] = []
        self._size = (0, 0)
        self._figure_names: list[str] = []

    def add(
        self,
        grid: Grid,
        /,
        *,
        input: str = "",
        caption: str = "",
        key_moment: bool = False,
        **figures: SupportsFloat,
    ) -> None:
        """Adds a frame. The grid is copied, and on an error nothing is added.

        `grid` is rows of cells from the top: nested lists, a two-dimensional NumPy array, a string
        for each row, or one string with a line for each row. Any other keyword is a figure, a whole
        number such as `score=120`. Every frame has the same size and the same figures.
        """
        number, known_tiles = len(self._frames), len(self._tiles.tiles)
        try:
            rows = rows_of(grid)
            if not self._frames:
                self._size, self._figure_names = (len(rows), len(rows[0])), list(figures)
            values = self._figure_values(figures)
            cells = self._cells(rows)
        except Error as error:
            self._tiles.forget_from(known_tiles)
            raise type(error)(f"frame {number}: {error}", frame=number) from None
        self._frames.append(RecordedFrame(cells, values, str(input), caption, bool(key_moment)))

    def game(self) -> Game:
        """The frames so far. More can be added afterwards."""
        if not self._frames:
            raise InvalidError("the recorder has no frames; call `add` first")
        tiles = self._tiles.tiles
        return Game(_native.record(self._name, self._size, tiles, self._figure_names, self._frames))

    def save(
        self,
        path: StrPath,
        *,
        frame: int | None = None,
        fps: int | None = None,
        force: bool = False,
    ) -> list[Path]:
        """Writes the frames so far, as `Game.save` does."""
        return self.game().save(path, frame=frame, fps=fps, force=force)

    def __repr__(self) -> str:
        return f"<Recorder {self._name!r}, frames: {len(self._frames)}>"

    def _cells(self, rows: list[list[object]]) -> bytes:
        size = (len(rows), len(rows[0]))
        if size != self._size:
            found, first = (f"{height} by {width}" for height, width in (size, self._size))
            raise InvalidError(f"the grid is {found}, but the first frame's is {first}")
        cells = bytearray()
        try:
            for row in rows:
                for value in row:
                    cells.append(self._tiles.index(value))
        except Error as error:
            place = "grid[{}][{}]".format(*divmod(len(cells), size[1]))
            raise type(error)(f"{place}: {error}") from None
        return bytes(cells)

    def _figure_values(self, figures: Mapping[str, SupportsFloat]) -> list[int]:
        if figures.keys() != set(self._figure_names):
            found, first = (", ".join(names) or "none" for names in (figures, self._figure_names))
            raise InvalidError(f"its figures are {found}, but the first frame's are {first}")
        return [whole_number(name, figures[name]) for name in self._figure_names]


def rows_of(grid: Any) -> list[list[object]]:
    """The cells of a rectangular grid."""
    if getattr(grid, "ndim", 2) != 2:
        raise InvalidError(f"a grid has two dimensions, but this array has the shape {grid.shape}")
    if isinstance(grid, str):
        grid = grid.strip("\r\n").splitlines()
    elif hasattr(grid, "__array__"):
        grid = grid.__array__().tolist()
    # Going through one of these would give its keys, or an order that changes from run to run.
    unordered = (Mapping, set, frozenset)
    if not isinstance(grid, Iterable) or isinstance(grid, unordered):
        raise InvalidError(f"a grid is a list of rows, not {type(grid).__name__}")
    rows: list[list[object]] = []
    for index, row in enumerate(grid):
        if not isinstance(row, Iterable) or isinstance(row, unordered):
            raise InvalidError(f"grid[{index}] must be a row of cells, not {type(row).__name__}")
        rows.append(list(row))
        if len(rows[-1]) != len(rows[0]):
            lengths = f"grid[{index}] has length {len(rows[-1])}, and grid[0] {len(rows[0])}"
            raise InvalidError(f"the grid is ragged: {lengths}")
    if not rows or not rows[0]:
        raise InvalidError("the grid has no cells")
    if max(len(rows), len(rows[0])) > LONGEST_SIDE:
        size = f"{len(rows)} by {len(rows[0])}"
        raise LimitError(f"the grid is {size}, but a board has up to {LONGEST_SIDE} cells each way")
    return rows


def whole_number(name: str, value: SupportsFloat) -> int:
    if not isinstance(value, SupportsFloat):
        raise InvalidError(f"the figure `{name}` must be a whole number, not {value!r}")
    # A very large int is more than a float can hold.
    if abs(value if isinstance(value, int) else float(value)) >= 10**FIGURE_DIGITS:
        raise LimitError(f"the figure `{name}` has over {FIGURE_DIGITS} digits")
    if not float(value).is_integer():
        raise InvalidError(
            f"the figure `{name}` must be a whole number, not {value}; scale it and round it"
        )
    return int(float(value))
