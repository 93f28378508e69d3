//! The limits on a replay. `docs/reference/tetrio-rules.md` states them for users.

pub(super) const FILE_BYTES: usize = 64 << 20;
/// One game's options take about 4 kB when all are written out.
pub(super) const OPTIONS_BYTES: usize = 64 << 10;
pub(super) const ROUNDS: usize = 200;
pub(super) const PLAYERS: usize = 100;
pub(super) const EVENTS: usize = 1_000_000;
pub(super) const NAME_CHARS: usize = 64;

pub(super) const TICKS_PER_HOUR: u32 = 60 * 60 * 60;
pub(super) const GAME_HOURS: u32 = 6;
/// For all the games of a file together.
pub(super) const FILE_HOURS: u32 = 48;

pub(super) const BOARD_WIDTH: usize = 32;
pub(super) const BOARD_HEIGHT: usize = 60;
/// The rows of one attack.
pub(super) const ATTACK: u32 = 10_000;
/// The attacks that wait to rise, and those that wait for an opponent's receipt.
pub(super) const WAITING_ATTACKS: usize = 1_000;
