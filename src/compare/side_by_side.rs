//! Both sides of one frame, to be shown side by side.

use crate::model::address::Area;
use crate::model::content::Content;

#[derive(Clone, Debug)]
pub(crate) struct SideBySide {
    pub title: String,
    pub frame: u32,
    pub panels: Vec<Panel>,
}

#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub title: String,
    pub area: Area,
    /// In reading order.
    pub cells: Vec<[Content; 2]>,
}

impl Panel {
    pub(crate) fn differs_at(&self, index: usize) -> bool {
        let [left, right] = &self.cells[index];
        !left.look.looks_like(&right.look)
    }
}
