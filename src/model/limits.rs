//! Every limit, in one place. `docs/reference/limits.md` states them for users.

/// The version of the script and workbook formats that this release writes.
pub(crate) const FORMAT: u32 = 1;

pub(crate) const SCRIPT_BYTES: u64 = 64 << 20;
pub(crate) const JSON_LINES_BYTES: u64 = 256 << 20;
pub(crate) const REPEATS: u64 = 100_000;
pub(crate) const NOTE_CHARS: usize = 1_000;
/// Of the name of an imported game, rules or input.
pub(crate) const NAME_CHARS: usize = 60;
/// A cell holds no more.
pub(crate) const FIGURE_DIGITS: u32 = 15;
pub(crate) const GOAL: u64 = 1_000_000;

pub(crate) const FRAMES_PLAYED: u32 = 10_000_000;
pub(crate) const FRAMES_KEPT: usize = 500_000;
/// Where a player with no goal stops, unless `max-frames` says otherwise.
pub(crate) const FRAMES_WITHOUT_GOAL: u32 = 100_000;

pub(crate) const ARENA_GAMES: u64 = 10_000_000;

/// Keys take no time, so a bot could press `left` for ever.
pub(crate) const INPUTS_PER_TURN: u32 = 10_000;
/// Browsers show a GIF no faster.
pub(crate) const FRAMES_PER_SECOND: u32 = 50;

/// How many states of a game the referee looks at between two pictures.
pub(crate) const REFEREE_STATES: usize = 50_000;
/// The referee stops at this many illegal steps in all, or in a row.
pub(crate) const ILLEGAL_STEPS: usize = 100;
pub(crate) const ILLEGAL_IN_A_ROW: usize = 5;

/// As wide as a terminal's screen.
pub(crate) const BOARD_SIDE: usize = 80;
pub(crate) const TILES: usize = 80;
pub(crate) const FIGURES: usize = 12;
/// Of a sheet that is read as a frame, in a workbook that another program made.
pub(crate) const CAPTURE_CELLS: usize = 50_000;
pub(crate) const CAPTURE_COLORS: usize = 256;
/// The lines in the chart of what a game measures.
pub(crate) const MEASURES: usize = 4;

/// A comparison counts every difference, and keeps this many to list.
pub(crate) const DIFFERENCES_LISTED: usize = 1_000;
/// After those, it keeps the first difference of this many further causes.
pub(crate) const CAUSES: usize = 20_000;
/// The workbook of a comparison lists this many, and draws them on this many sheets and cells.
pub(crate) const DRAWN_DIFFERENCES: usize = 20_000;
pub(crate) const DRAWN_SHEETS: usize = 1_000;
pub(crate) const DRAWN_CELLS: usize = 500_000;
/// A page draws this many failures, and as many again that each have a new cause.
pub(crate) const FAILURES_DRAWN: usize = 50;
/// GitHub takes up to 65,536 characters in a comment.
pub(crate) const MARKDOWN_BYTES: usize = 60_000;

pub(crate) const SHEETS_PER_VOLUME: u64 = 9_000;
/// The cells of boards and panels on a volume's frame sheets, which are all in memory at once.
pub(crate) const CELLS_PER_VOLUME: usize = 2_500_000;
/// What Excel allows in a cell, in units of UTF-16.
pub(crate) const CELL_TEXT: usize = 32_767;
/// What Excel allows in a formula: its characters, its levels of functions, and a text in quotes.
pub(crate) const FORMULA_CHARS: usize = 8_192;
pub(crate) const FORMULA_NESTING: usize = 64;
pub(crate) const QUOTED_TEXT: usize = 255;
/// The moves that a person can type in a workbook. Saved workbooks are held to this number.
pub(crate) const SHEET_MOVES: usize = 1_000;
pub(crate) const SHEETS: usize = 10_000;
/// Excel stops at 65,490.
pub(crate) const STYLES: usize = 500_000;
/// Of XML in one part of a workbook, apart from cells and their texts. Also of the things that a
/// sheet has beside its cells, and of the elements in those that are compared as they are stored.
pub(crate) const ELEMENTS: u64 = 2_000_000;
/// A larger part of no known meaning is compared by its bytes.
pub(crate) const UNKNOWN_XML_BYTES: u64 = 2 << 20;
/// A sheet refers to a drawing, that to a chart, and so on. Real workbooks stop at about 5.
pub(crate) const NESTED_PARTS: usize = 12;
/// Ten columns fit at the full height of a sheet.
pub(crate) const CELLS_PER_SHEET: u64 = 11_000_000;
pub(crate) const UNPACKED_BYTES: u64 = 1 << 30;
/// Real sheets pack up to about 50 to 1, and deflate can reach 1,032 to 1.
pub(crate) const PACKING_RATIO: u64 = 300;
/// Parts smaller than this may pack as well as they like.
pub(crate) const PACKING_RATIO_FROM_BYTES: u64 = 16 << 20;
