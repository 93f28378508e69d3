//! Draws games into workbooks in the many ways that other people's programs do.

use std::collections::BTreeMap;

use cellreplay::{Address, Area, Frame, Input, Recording, Rng};
use rust_xlsxwriter::{Format, FormatBorder, Workbook};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cell {
    pub fill: Option<u32>,
    pub text: String,
    /// Left, right, top and bottom.
    pub borders: [FormatBorder; 4],
}

/// A sheet's cells by row and column.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Page(BTreeMap<(usize, usize), Cell>);

impl Page {
    pub(super) fn at(&mut self, row: usize, column: usize) -> &mut Cell {
        self.0.entry((row, column)).or_default()
    }

    pub(super) fn write(&mut self, cell: &str, text: impl std::fmt::Display) {
        let cell = Address::parse(cell).unwrap();
        self.at(cell.row(), cell.column()).text = text.to_string();
    }

    pub(super) fn fill(&mut self, area: &str, color: u32) {
        for cell in Area::parse(area).unwrap().cells() {
            self.at(cell.row(), cell.column()).fill = Some(color);
        }
    }

    /// Draws a line along the left, right and bottom of `area`, and along its top if asked.
    fn outline(&mut self, area: Area, line: FormatBorder, has_top: bool) {
        let (first, last) = (area.first(), area.last());
        for cell in area.cells() {
            let (row, column) = (cell.row(), cell.column());
            let top = has_top && row == first.row();
            let sides = [column == first.column(), column == last.column(), top, row == last.row()];
            for side in (0..4).filter(|&side| sides[side]) {
                self.at(row, column).borders[side] = line;
            }
        }
    }
}

pub(super) fn workbook(pages: &[(String, Page)]) -> Input {
    let mut workbook = Workbook::new();
    for (name, page) in pages {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        for (&(row, column), Cell { fill, text, borders }) in &page.0 {
            let format = Format::new().set_border_left(borders[0]).set_border_right(borders[1]);
            let format = format.set_border_top(borders[2]).set_border_bottom(borders[3]);
            let format =
                fill.iter().fold(format, |format, &fill| format.set_background_color(fill));
            let format = format.set_font_color(0x77_7700);
            let (row, column) = (row as u32, column as u16);
            match text.parse::<f64>() {
                Ok(number) => sheet.write_with_format(row, column, number, &format),
                _ if text.starts_with('=') => sheet.write_formula(row, column, text.as_str()),
                _ => sheet.write_with_format(row, column, text, &format),
            }
            .unwrap();
        }
    }
    Input::bytes("theirs.xlsx", workbook.save_to_buffer().unwrap())
}

/// The pages as Excel names the copies of a sheet.
pub(super) fn copies(pages: impl IntoIterator<Item = Page>) -> Vec<(String, Page)> {
    (2..).map(|number| format!("Sheet1 ({number})")).zip(pages).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Walls {
    Borders,
    Box,
    Fills,
    FilledBox,
    /// A thin border around every cell.
    Grid,
    GridInBox,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Score {
    Right,
    Below,
    InLabel,
    None,
}

/// How one program draws its game.
#[derive(Clone, Debug)]
pub(super) struct Design {
    pub corner: Address,
    pub walls: Walls,
    pub wall_color: u32,
    /// The two squares of a checkered ground, which may be the same.
    pub ground: [Option<u32>; 2],
    /// For the tiles from 1 on, over and over.
    pub palette: Vec<u32>,
    pub score: Score,
    pub has_title: bool,
    /// Whether a next piece is shown, and whether in a box.
    pub preview: Option<bool>,
    /// Whether each block has a thin border, where no wall's is.
    pub has_block_borders: bool,
    /// The fill of the sheet around the board.
    pub backdrop: Option<u32>,
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len())]
}

impl Design {
    pub(super) fn plain() -> Self {
        Self {
            corner: Address::at('C', 3),
            walls: Walls::Borders,
            wall_color: 0x77_7777,
            ground: [None; 2],
            palette: (1..=24).map(|tile| 0x40_0080 + tile * 0x07_0905).collect(),
            score: Score::Right,
            has_title: false,
            preview: None,
            has_block_borders: false,
            backdrop: None,
        }
    }

    /// Any design in which something marks the board's edges.
    pub(super) fn random(rng: &mut Rng) -> Self {
        let (dark, darker, light) = (Some(0x20_2020), Some(0x10_1018), Some(0xEE_EEEE));
        let ground = pick(rng, &[[None; 2], [None; 2], [dark; 2], [dark, darker], [None, light]]);
        let all = [
            Walls::Borders,
            Walls::Box,
            Walls::Fills,
            Walls::FilledBox,
            Walls::Grid,
            Walls::GridInBox,
            Walls::None,
        ];
        let walls = pick(rng, if ground == [None; 2] { &all[..6] } else { &all });
        let mut palette = Self::plain().palette;
        rng.shuffle(&mut palette);
        palette.truncate(pick(rng, &[1, 24]));
        let margin = usize::from(matches!(walls, Walls::Fills | Walls::FilledBox));
        let mut place = |far: usize| margin + pick(rng, &[0, 1, 2, 5, far]);
        let corner = Address::at('A', 1).offset(place(300), place(40));
        Self {
            corner,
            walls,
            wall_color: pick(rng, &[0x77_7777, palette[0]]),
            ground,
            palette,
            score: pick(rng, &[Score::Right, Score::Below, Score::InLabel, Score::None]),
            has_title: corner.row() >= 2 && rng.below(2) == 0,
            preview: pick(rng, &[None, Some(false), Some(true)]),
            ..Self::plain()
        }
    }

    pub(super) fn board(&self, game: &Recording) -> Area {
        let size = game.layout().board();
        Area::sized(self.corner, size.rows(), size.columns())
    }

    /// What each cell of the board shows: nothing, or a color.
    pub(super) fn blocks(&self, game: &Recording, frame: &Frame) -> Vec<Option<u32>> {
        let color = |&tile: &u8| {
            let is_blank = game.layout().tiles()[usize::from(tile)].is_blank();
            (!is_blank).then(|| self.palette[usize::from(tile) % self.palette.len()])
        };
        game.layout().grids(frame).next().unwrap().cells.iter().map(color).collect()
    }

    pub(super) fn pages(&self, game: &Recording) -> Vec<Page> {
        game.frames().map(|frame| self.page(game, &frame.unwrap())).collect()
    }

    fn page(&self, game: &Recording, frame: &Frame) -> Page {
        let (mut page, board) = (Page::default(), self.board(game));
        if let Some(color) = self.backdrop {
            let sheet = Area::sized(
                Address::at('A', 1),
                board.last().row() + 4,
                board.last().column() + 11,
            );
            for cell in sheet.cells().filter(|&cell| !board.contains(cell)) {
                page.at(cell.row(), cell.column()).fill = Some(color);
            }
        }
        let blocks = board.cells().zip(self.blocks(game, frame));
        for (cell, _) in blocks.filter(|(_, block)| self.has_block_borders && block.is_some()) {
            page.outline(cell.into(), FormatBorder::Thin, true);
        }
        self.draw_walls(&mut page, board);
        for (cell, block) in board.cells().zip(self.blocks(game, frame)) {
            if let Some(fill) = block.or(self.ground[(cell.row() + cell.column()) % 2]) {
                page.at(cell.row(), cell.column()).fill = Some(fill);
            }
        }
        let (top, left, side) =
            (board.first().row(), board.first().column(), board.last().column() + 3);
        if self.has_title {
            page.at(top - 2, left + 1).text = "My falling blocks".into();
            (0..board.columns())
                .for_each(|column| page.at(top - 2, left + column).fill = Some(0xAA_CCFF));
        }
        let score = frame.figures[0].to_string();
        let texts = match self.score {
            Score::Right => vec![(0, 0, "Score".into()), (0, 1, score)],
            Score::Below => vec![(0, 0, "SCORE:".into()), (1, 0, score)],
            Score::InLabel => vec![(0, 0, format!("Score: {score}"))],
            Score::None => vec![],
        };
        for (row, column, text) in texts {
            page.at(top + row, side + column).text = text;
        }
        if let Some(is_boxed) = self.preview {
            page.at(top + 3, side).text = "Next".into();
            let preview = Area::sized(Address::at('A', 1).offset(top + 4, side), 2, 4);
            let shape = frame.number as usize / 2 % 4;
            for index in [[0, 1, 2, 3], [1, 2, 5, 6], [0, 4, 5, 6], [3, 5, 6, 7]][shape] {
                let cell = preview.cell(index);
                page.at(cell.row(), cell.column()).fill =
                    Some(self.palette[shape % self.palette.len()]);
            }
            if is_boxed {
                page.outline(preview, FormatBorder::Medium, true);
            }
        }
        page
    }

    fn draw_walls(&self, page: &mut Page, board: Area) {
        if matches!(self.walls, Walls::Grid | Walls::GridInBox) {
            board.cells().for_each(|cell| page.outline(cell.into(), FormatBorder::Thin, true));
        }
        match self.walls {
            Walls::Borders => page.outline(board, FormatBorder::Thin, false),
            Walls::Box | Walls::GridInBox => page.outline(board, FormatBorder::Thick, true),
            Walls::Fills | Walls::FilledBox => {
                let top = board.first().row() - usize::from(self.walls == Walls::FilledBox);
                for row in top..=board.last().row() + 1 {
                    for column in board.first().column() - 1..=board.last().column() + 1 {
                        if !board.contains(Address::at('A', 1).offset(row, column)) {
                            page.at(row, column).fill = Some(self.wall_color);
                        }
                    }
                }
            }
            Walls::Grid | Walls::None => {}
        }
    }
}
