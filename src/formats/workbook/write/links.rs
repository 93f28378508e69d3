//! Links to sheets, in the same volume or another.

use std::path::Path;

use super::repacking::PERCENT;
use crate::formats::workbook::names::{self, volume_path};
use crate::formats::workbook::player_formulas::entry_cell;
use crate::model::recording::Styled;

/// What would end a file's name, or change it, inside a link.
const UNSAFE_IN_LINK: &str = " \"#%:<>?[\\]^`{|}";

/// Makes the targets of the links in one volume.
#[derive(Clone, Copy)]
pub(super) struct Links<'a> {
    pub game: &'a Styled<'a>,
    pub first_file: &'a Path,
    pub sheets_per_volume: usize,
    pub volume: usize,
}

impl Links<'_> {
    pub(super) fn to_sheet(self, volume: usize, sheet: &str) -> String {
        if volume == self.volume {
            return format!("internal:'{sheet}'!A1");
        }
        format!("file:///{}#'{sheet}'!A1", encoded_name(&volume_path(self.first_file, volume)))
    }

    /// A link to the cell on `Player` that a frame's number is typed in.
    pub(super) fn to_player(self) -> String {
        format!("internal:'{}'!{}", names::PLAYER, entry_cell(&self.game.layout))
    }

    /// Without frame sheets, a link's text is the number to type on `Player`.
    pub(super) fn to_frame_or_player(self, number: u32) -> String {
        self.to_frame(number).unwrap_or_else(|| self.to_player())
    }

    /// Whether the links to other volumes hold stand-ins, which have to be replaced after saving.
    pub(super) fn have_stand_ins(self) -> bool {
        encoded_name(self.first_file).contains(PERCENT)
    }

    /// A link to the frame at `position` among those that the workbook has.
    pub(super) fn to_position(self, position: usize) -> String {
        let volume = position / self.sheets_per_volume + 1;
        self.to_sheet(volume, &names::frame_sheet(self.game.recording.summary.numbers[position]))
    }

    /// A link to the frame with this `number`, if it has a sheet.
    pub(super) fn to_frame(self, number: u32) -> Option<String> {
        let position = self.game.recording.summary.numbers.binary_search(&number).ok();
        position
            .filter(|_| self.game.appearance.has_frame_sheets())
            .map(|position| self.to_position(position))
    }
}

/// A file's name as a link has it. Letters such as `é` stay as they are, as Excel writes them.
fn encoded_name(path: &Path) -> String {
    let mut encoded = String::new();
    for c in path.file_name().unwrap_or_default().to_string_lossy().chars() {
        let is_special = c.is_control() || matches!(c, PERCENT | '\u{fffe}' | '\u{ffff}');
        if is_special || UNSAFE_IN_LINK.contains(c) {
            encoded.extend(c.to_string().bytes().map(|byte| format!("{PERCENT}{byte:02X}")));
        } else {
            encoded.push(c);
        }
    }
    encoded
}
