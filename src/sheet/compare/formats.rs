//! Comparing the styles of two cells. In cells that are both empty, some parts of a style can't show.

use crate::model::address::{Address, Area};
use crate::model::wording::{listed, shortened};
use crate::sheet::aspect::{Aspect, Aspects};
use crate::sheet::cells::{Cell, Sheet};
use crate::sheet::stored::Stored;
use crate::sheet::style::{Border, Borders, Font, Style};

/// A part of a cell's style.
#[derive(Clone, Copy)]
enum Part {
    NumberFormat,
    Font,
    Borders,
    Alignment,
    CheckBox,
    Protection,
    StoredOfContent,
    Stored,
}

impl Part {
    const ALL: [Self; 8] = [
        Self::NumberFormat,
        Self::Font,
        Self::Borders,
        Self::Alignment,
        Self::CheckBox,
        Self::Protection,
        Self::StoredOfContent,
        Self::Stored,
    ];

    fn aspect(self) -> Aspect {
        match self {
            Self::NumberFormat | Self::Font | Self::Borders | Self::Alignment => Aspect::Formats,
            Self::CheckBox => Aspect::Objects,
            Self::Protection => Aspect::Settings,
            Self::StoredOfContent | Self::Stored => Aspect::Other,
        }
    }

    fn topic(self) -> &'static str {
        match self {
            Self::NumberFormat => "number formats",
            Self::Font => "fonts",
            Self::Borders => "borders",
            Self::Alignment => "alignment",
            Self::CheckBox => "check boxes",
            Self::Protection => "locked cells",
            Self::StoredOfContent | Self::Stored => "styles as stored",
        }
    }

    fn differs(self, cells: &[Cell<'_>; 2]) -> bool {
        let ([old, new], is_empty) =
            (cells.map(|cell| cell.style), cells.iter().all(Cell::is_empty));
        // A text can be centered across the empty cells beside it.
        let spreads =
            |style: &Style| style.alignment.horizontal.as_deref() == Some("centerContinuous");
        match self {
            Self::Borders => !same_borders(&old.borders, &new.borders),
            Self::CheckBox => old.has_check_box != new.has_check_box,
            Self::Protection => {
                (old.is_locked, old.hides_formula) != (new.is_locked, new.hides_formula)
            }
            Self::Stored => old.stored != new.stored,
            Self::Alignment if is_empty => spreads(old) != spreads(new),
            _ if is_empty => false,
            Self::NumberFormat => !same_number_format(&old.number_format, &new.number_format),
            Self::Font => !same_fonts(cells),
            Self::Alignment => old.alignment != new.alignment,
            Self::StoredOfContent => old.stored_of_content != new.stored_of_content,
        }
    }

    fn describe(self, cells: &[Cell<'_>; 2]) -> [String; 2] {
        let styles = cells.map(|cell| cell.style);
        let stored = |sides: [Option<&Stored>; 2]| {
            let (path, sides) = Stored::contrast(sides);
            sides.map(|side| {
                format!("{} as stored {side}", if path.is_empty() { "style" } else { &path })
            })
        };
        match self {
            Self::NumberFormat => {
                styles.map(|style| format!("number format {}", style.number_format))
            }
            Self::Font => cells.map(|cell| match &runs(&cell)[..] {
                [(font, _)] => format!("font {font}"),
                runs => format!(
                    "fonts {}",
                    listed(
                        &runs
                            .iter()
                            .map(|(font, text)| format!("{font} for \"{}\"", shortened(text, 20)))
                            .collect::<Vec<_>>()
                    )
                ),
            }),
            Self::Borders => styles.map(|style| format!("border {}", style.borders)),
            Self::Alignment => styles.map(|style| format!("alignment {}", style.alignment)),
            Self::StoredOfContent => stored(styles.map(|style| style.stored_of_content.as_ref())),
            Self::CheckBox => styles
                .map(|style| if style.has_check_box { "check box" } else { "no check box" }.into()),
            Self::Protection => styles.map(|style| {
                let lock = if style.is_locked { "locked" } else { "unlocked" };
                format!(
                    "{lock}{}",
                    if style.hides_formula { " with its formula hidden" } else { "" }
                )
            }),
            Self::Stored => stored(styles.map(|style| style.stored.as_ref())),
        }
    }
}

fn differing_parts(cells: &[Cell<'_>; 2], wanted: Aspects) -> impl Iterator<Item = Part> {
    Part::ALL.into_iter().filter(move |part| wanted.has(part.aspect()) && part.differs(cells))
}

/// Those of the `wanted` aspects in which the styles of two cells differ.
pub(super) fn changes(cells: &[Cell<'_>; 2], wanted: Aspects) -> Aspects {
    let changes: Aspects = differing_parts(cells, wanted).map(Part::aspect).collect();
    if cells[0].style.fill.looks_like(cells[1].style.fill) {
        changes
    } else {
        changes | wanted & Aspect::Fills
    }
}

/// What is stored mostly changes along with what it means, and then adds nothing.
fn telling_parts(cells: &[Cell<'_>; 2], aspects: Aspects) -> impl Iterator<Item = Part> {
    let meant = aspects.without(Aspect::Other.into());
    differing_parts(
        cells,
        if differing_parts(cells, meant).next().is_some() { meant } else { aspects },
    )
}

/// For each side, the parts that differ in these aspects, in words. Fills are not among them.
pub(super) fn describe(cells: &[Cell<'_>; 2], aspects: Aspects) -> [Vec<String>; 2] {
    let parts = telling_parts(cells, aspects).map(|part| part.describe(cells).into());
    parts.unzip::<String, String, _, _>().into()
}

/// Such as `fills and fonts`, for two cells that differ in these aspects.
pub(super) fn topic(cells: &[Cell<'_>; 2], aspects: Aspects) -> String {
    let fills = aspects.has(Aspect::Fills).then_some("fills");
    let parts = fills.into_iter().chain(telling_parts(cells, aspects).map(Part::topic));
    listed(&parts.map(String::from).collect::<Vec<_>>())
}

/// Of the cells that a merge covers, only the borders at its edge show. Programs store a border in
/// those cells, in the first cell, or in both.
pub(super) fn style_in_merge(sheet: &Sheet, merge: Area, cell: Address) -> Style {
    let (Area { first, last }, is_first) = (merge, merge.first == cell);
    let of_first = sheet.cell(first).style;
    let side = |shows: bool, at: Address, pick: fn(&Borders) -> &Option<Border>| {
        pick(&sheet.cell(at).style.borders)
            .clone()
            .or(pick(&of_first.borders).clone())
            .filter(|_| shows || is_first)
    };
    let style = if is_first { of_first.clone() } else { Style::default() };
    let borders = Borders {
        left: side(cell.column == first.column, cell, |borders| &borders.left),
        top: side(cell.row == first.row, cell, |borders| &borders.top),
        right: side(cell.column == last.column, Address::new(cell.row, last.column), |borders| {
            &borders.right
        }),
        bottom: side(cell.row == last.row, Address::new(last.row, cell.column), |borders| {
            &borders.bottom
        }),
        ..style.borders.clone()
    };
    Style { borders, ..style }
}

/// Each stretch of a cell's text in one font, with the characters in which that font shows.
fn runs<'a>(cell: &Cell<'a>) -> Vec<(&'a Font, String)> {
    let (mut runs, text) = (Vec::<(&Font, String)>::new(), cell.value.text());
    let mut rest = &*text;
    for piece in cell.lettering.iter().flat_map(|pieces| pieces.iter()) {
        let font = piece.font.as_ref().unwrap_or(&cell.style.font);
        let (own, later) = rest.split_at_checked(piece.bytes).unwrap_or((rest, ""));
        rest = later;
        let shows_spaces = font.underline.is_some() || font.strike;
        let shown = own.chars().filter(|letter| shows_spaces || !letter.is_whitespace());
        match runs.last_mut() {
            Some((last, text)) if same_font(last, font) => text.extend(shown),
            _ => runs.extend(
                Some((font, shown.collect::<String>())).filter(|(_, text)| !text.is_empty()),
            ),
        }
    }
    if runs.is_empty() { vec![(&cell.style.font, String::new())] } else { runs }
}

fn same_fonts(cells: &[Cell<'_>; 2]) -> bool {
    let [old, new] = cells.each_ref().map(runs);
    // Where a font ends says nothing if the text is another.
    let ends_count = old.len() > 1 && cells[0].value == cells[1].value;
    old.len() == new.len()
        && old
            .iter()
            .zip(&new)
            .all(|(old, new)| same_font(old.0, new.0) && (!ends_count || old.1 == new.1))
}

fn same_font(old: &Font, new: &Font) -> bool {
    old.color.looks_like(new.color)
        && old.name.eq_ignore_ascii_case(&new.name)
        && *old == Font { color: old.color, name: old.name.clone(), ..new.clone() }
}

fn same_borders(old: &Borders, new: &Borders) -> bool {
    old.sides().into_iter().zip(new.sides()).all(|sides| match sides {
        ((_, Some(old)), (_, Some(new))) => old.line == new.line && old.color.looks_like(new.color),
        (old, new) => old == new,
    })
}

fn same_number_format(old: &str, new: &str) -> bool {
    old == new || symbols(old) == symbols(new)
}

/// Each character of a number format, and whether it is shown as it is. Programs respell
/// `$0 "kg"` as `\$0\ \k\g`, and change the case of `yyyy`.
fn symbols(code: &str) -> Vec<(char, bool)> {
    let (mut symbols, mut is_quoted) = (Vec::new(), false);
    let mut characters = code.chars();
    while let Some(character) = characters.next() {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => symbols.push((character, true)),
            '\\' => symbols.extend(characters.next().map(|escaped| (escaped, true))),
            _ if !character.is_ascii() || "$-+/():!^&'~{}<>= ".contains(character) => {
                symbols.push((character, true));
            }
            _ => symbols.push((character.to_ascii_lowercase(), false)),
        }
    }
    symbols
}
