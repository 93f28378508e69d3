//! The cells of a workbook that is played in. The writer writes these, and the reader accepts no
//! others, so nothing here may change once it has been released.
//!
//! The hidden sheet `Rules` has the game's table, with a row for each cell for moves. Hidden rows of
//! `Play` hold the last row that was played, its cells as one text, and a mirror of the board with
//! each cell's tile number, which the board and its conditional formats look at.

use super::names::{PLAY, RULES};
use super::player_formulas::{PANEL_COLUMNS, first_free_column};
use crate::model::address::{Address, Area};
use crate::model::formulas::SheetRules;
use crate::model::formulas::entries::Entries;
use crate::model::formulas::expression::{Constant, Expression, Reference};
use crate::model::formulas::table::{OVER, PLAYED, UNKNOWN};
use crate::model::frame::Frame;
use crate::model::layout::{Layout, Tile};
use crate::model::limits::SHEET_MOVES;

/// Enter in the last unlocked cell leads back to the first, where the next key would replace a move.
const SPARE_CELLS: usize = 3;
/// The rows of `Rules`, from 0. Its first has the headings.
const START_ROW: usize = 1;
const LAST_ROW: usize = START_ROW + SHEET_MOVES;
/// Between the board and the hidden rows, for the help.
const FREE_ROWS: usize = 60;

/// What a cell must hold.
pub(super) struct Planned {
    pub cell: Address,
    /// Without its `=`.
    pub formula: Option<String>,
    /// The constant, or the formula's result before any move.
    pub value: Constant,
}

pub(crate) struct PlayFormulas<'a> {
    pub(super) layout: &'a Layout,
    pub(super) rules: &'a SheetRules,
    /// Where the game stands before any move.
    start: &'a Frame,
    /// The unlocked cells, which end in the spare ones.
    pub entries: Area,
    pub(super) caption: Area,
    pub(super) status: Area,
    /// The first of the hidden cells. It has the number of the last row of `Rules` that was played, or 0.
    pub(super) last: Address,
    /// It has 1 while a further move would be played.
    pub(super) is_open: Address,
    /// It has the address of an entry that stops the game.
    pub(super) unknown: Address,
    cells: Address,
}

fn on_rules(row: usize, column: usize) -> Address {
    Address::default().offset(row, column)
}

fn text(text: &str) -> Constant {
    Constant::Text(text.into())
}

impl Planned {
    fn formula(cell: Address, formula: String, value: Constant) -> Self {
        Self { cell, formula: Some(formula), value }
    }

    /// No cell can hold an empty text, but a formula can give one.
    fn constant(cell: Address, value: Constant) -> Self {
        Self { cell, formula: (value == text("")).then(|| value.to_string()), value }
    }
}

impl<'a> PlayFormulas<'a> {
    pub(crate) fn new(layout: &'a Layout, rules: &'a SheetRules, start: &'a Frame) -> Self {
        let panel = layout.sheet.panel;
        // Rows that are one line high are taken in pairs.
        let rows = if layout.sheet.cell_height < 32 { 2 } else { 1 };
        let block = |place: usize| Area::sized(panel.offset(place * rows, 0), rows, PANEL_COLUMNS);
        let bottom = layout.sheet.areas().map(|area| area.last.row).fold(panel.row, u32::max);
        let last = Address::new(bottom, 0).offset(FREE_ROWS, 0);
        let first_entry = Address::new(panel.row.max(1), first_free_column(layout));
        Self {
            layout,
            rules,
            start,
            entries: Area::sized(first_entry, 1, SHEET_MOVES + SPARE_CELLS),
            caption: block(1),
            status: block(2),
            last,
            is_open: last.offset(0, 1),
            unknown: last.offset(0, 2),
            cells: last.offset(0, 3),
        }
    }

    /// The hidden cell that has the number, from 1, of the tile in `cell`.
    pub(super) fn mirror(&self, cell: Address) -> Address {
        cell.offset(self.last.row() + 1, 0)
    }

    /// The condition under which `cell` takes the colors of a tile, by the tile's index.
    pub(super) fn condition(&self, cell: Address, tile: usize) -> String {
        format!("{}={}", self.mirror(cell), tile + 1)
    }

    /// The text in `cell` while it is `tile`. Where moves are addresses, a plain tile shows its own.
    pub(super) fn text_of(&self, tile: &Tile, cell: Address) -> String {
        match self.rules.entries {
            _ if !tile.symbol.is_empty() => tile.symbol.clone(),
            Entries::Keys(_) => tile.code.clone(),
            Entries::Clicks(board) if board.contains(cell) && !tile.is_blank() => cell.to_string(),
            Entries::Clicks(_) => String::new(),
        }
    }

    /// The headings of `Rules`, from its first column on.
    pub(super) fn headings(&self) -> impl Iterator<Item = &str> {
        let table = &self.rules.table;
        let lists = table.lists.iter().map(|(heading, _)| &**heading);
        table.columns.iter().map(|column| &*column.heading).chain(lists).chain(["first cells"])
    }

    fn list(&self, list: usize) -> Area {
        let table = &self.rules.table;
        let rows = table.lists.get(list).map_or(1, |(_, items)| items.len());
        Area::sized(on_rules(START_ROW, table.columns.len() + list), rows, 1)
    }

    /// The cell that has the cells of the start, as one text.
    fn first_cells(&self) -> Address {
        self.list(self.rules.table.lists.len()).first
    }

    /// Every cell of `Rules` below its headings.
    pub(super) fn on_rules(&self) -> impl Iterator<Item = Planned> {
        let table = &self.rules.table;
        let starts = table.columns.iter().enumerate().filter_map(|(index, column)| {
            Some(Planned::constant(on_rules(START_ROW, index), column.start.clone()?))
        });
        let lists = table.lists.iter().enumerate().flat_map(|(list, (_, items))| {
            self.list(list)
                .cells()
                .zip(items)
                .map(|(cell, item)| Planned::constant(cell, item.clone()))
        });
        let first_cells =
            Planned::constant(self.first_cells(), text(&self.rules.spell(&self.start.cells)));
        let steps = (START_ROW + 1..=LAST_ROW).flat_map(move |row| {
            table.columns.iter().enumerate().map(move |(index, column)| {
                let formula = column.formula.spelled(&|reference| self.named_in(row, reference));
                Planned::formula(
                    on_rules(row, index),
                    formula,
                    column.start.clone().unwrap_or(text("")),
                )
            })
        });
        starts.chain(lists).chain([first_cells]).chain(steps)
    }

    /// What a row of `Rules` calls a reference.
    fn named_in(&self, row: usize, reference: Reference) -> String {
        let entry = self.entries.first.offset(0, row - START_ROW - 1);
        match reference {
            Reference::Column(column) => on_rules(row, column).to_string(),
            Reference::Above(column) => on_rules(row - 1, column).to_string(),
            Reference::List(list) => self.list(list).absolute(),
            Reference::Single(list) => self.list(list).first.absolute(),
            // A reference to the cell itself would follow it when it is cut and pasted.
            Reference::Entry => {
                let around = Area::sized(Address::new(entry.row - 1, entry.column), 3, 1);
                format!("INDEX({PLAY}!{around},2,1)")
            }
            Reference::EntryAddress => format!("\"{entry}\""),
        }
    }

    fn column(column: usize) -> String {
        format!("{RULES}!{}", Area::sized(on_rules(0, column), LAST_ROW + 1, 1).absolute())
    }

    /// A formula on `Play` for what the last move has left, or for `at_start` if there was none.
    fn after_last_move(&self, formula: &Expression, at_start: &str) -> String {
        let last = self.last.absolute();
        let formula = formula.spelled(&|reference| match reference {
            Reference::Column(column) => format!("INDEX({},{last},1)", Self::column(column)),
            Reference::Above(column) => format!("INDEX({},{last}-1,1)", Self::column(column)),
            _ => format!("{RULES}!{}", self.named_in(LAST_ROW, reference)),
        });
        format!("IF({last}=0,{at_start},{formula})")
    }

    /// The hidden cells of `Play`.
    pub(super) fn helpers(&self) -> impl Iterator<Item = Planned> {
        let (last, unknown) = (self.last.absolute(), self.unknown.absolute());
        let in_last_row = |column| format!("{RULES}!{}", on_rules(LAST_ROW, column).absolute());
        let has_room = format!("AND({last}<={LAST_ROW},{}=0)", in_last_row(OVER));
        let first_cells = format!("{RULES}!{}", self.first_cells().absolute());
        let single = [
            // Everything else names this first, so that a program calculates the rows from the top.
            Planned::formula(
                self.last,
                format!("MAX({})", Self::column(PLAYED)),
                Constant::Number(0),
            ),
            Planned::formula(
                self.unknown,
                format!("IF({has_room},{},\"\")", in_last_row(UNKNOWN)),
                text(""),
            ),
            Planned::formula(
                self.is_open,
                format!("IF(AND({has_room},{unknown}=\"\"),1,0)"),
                Constant::Number(1),
            ),
            Planned::formula(
                self.cells,
                self.after_last_move(&self.rules.cells, &first_cells),
                text(&self.rules.spell(&self.start.cells)),
            ),
        ];
        single.into_iter().chain(self.mirrors())
    }

    pub(super) fn mirrors(&self) -> impl Iterator<Item = Planned> {
        let (cells, letters) = (self.cells.absolute(), text(&self.rules.letters));
        self.layout.addresses().zip(&self.start.cells).zip(1..).map(
            move |((cell, &tile), place)| {
                let formula = format!("FIND(MID({cells},{place},1),{letters})");
                Planned::formula(self.mirror(cell), formula, Constant::Number(i64::from(tile) + 1))
            },
        )
    }

    /// The cells of the board and the side panels.
    pub(super) fn tiles(&self) -> impl Iterator<Item = Planned> {
        self.layout.addresses().zip(&self.start.cells).map(|(cell, &first)| {
            let texts: Vec<_> =
                self.layout.tiles.iter().map(|tile| text(&self.text_of(tile, cell))).collect();
            let choices: Vec<_> = texts.iter().map(ToString::to_string).collect();
            let formula = format!("CHOOSE({},{})", self.mirror(cell), choices.join(","));
            Planned::formula(cell, formula, texts[usize::from(first)].clone())
        })
    }

    pub(super) fn figures(&self) -> impl Iterator<Item = Planned> {
        let figures = self.layout.sheet.figures.iter().zip(&self.rules.figures);
        figures.zip(&self.start.figures).map(|((figure, formula), &first)| {
            let formula = self.after_last_move(formula, &first.to_string());
            Planned::formula(figure.value_at, formula, Constant::Number(first))
        })
    }

    /// What the last move did.
    pub(super) fn caption(&self) -> Planned {
        Planned::formula(
            self.caption.first,
            self.after_last_move(&self.rules.caption, "\"\""),
            text(""),
        )
    }

    /// How many moves are left, or why there are none.
    pub(super) fn status(&self) -> Planned {
        let (left, problem, none_left) = match self.rules.entries {
            Entries::Keys(_) => ("Keys left: ", "has an unknown key", "The keys have run out"),
            Entries::Clicks(_) => {
                ("Cells left: ", "must have one address", "The cells have run out")
            }
        };
        let [last, unknown] = [self.last, self.unknown].map(Address::absolute);
        let (first_row, last_row) = (START_ROW + 1, LAST_ROW + 1);
        let over = format!("{RULES}!{}=1", on_rules(LAST_ROW, OVER).absolute());
        let save = "Save the file to keep the game.";
        let formula = format!(
            "IF({unknown}<>\"\",\"Cell \"&{unknown}&\" {problem}. Change it or delete it.\",\
            IF({over},\"The game is over. {save}\",IF({last}={last_row},\"{none_left}. {save}\",\
            \"{left}\"&({last_row}-MAX({last},{first_row})))))"
        );
        Planned::formula(self.status.first, formula, text(&format!("{left}{SHEET_MOVES}")))
    }

    /// Every formula of `Play`.
    pub(super) fn on_play(&self) -> impl Iterator<Item = Planned> {
        self.figures()
            .chain(self.tiles())
            .chain([self.caption(), self.status()])
            .chain(self.helpers())
    }
}
