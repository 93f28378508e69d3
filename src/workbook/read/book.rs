//! One of our workbooks, with its later volumes.

use std::mem;
use std::path::Path;

use rayon::prelude::*;

use super::super::data_sheet::{Columns, NUMBER};
use super::super::manifest::Manifest;
use super::super::names::{self, volume_path};
use super::picture::Picture;
use super::value::Value;
use super::xlsx::Xlsx;
use crate::address::{Address, Area};
use crate::color::Fill;
use crate::error::{Error, InFile, Result};
use crate::layout::Layout;
use crate::replay::Text;
use crate::script::Source;

/// Opening a file once more costs about as much as reading this many sheets.
const SHEETS_PER_READER: usize = 50;

pub(crate) struct Book {
    xlsx: Xlsx,
    pub manifest: Manifest,
    /// As recorded, with the style applied.
    pub layout: Layout,
    /// The `Script` sheet, line for row.
    pub text: Text,
}

pub(crate) enum Opened {
    Ours(Box<Book>),
    Other(Box<Xlsx>),
}

/// What reading a set turns up, in the order of the frames.
pub(crate) enum Finding {
    Picture(Picture),
    /// The first frame is stored after the second.
    OutOfOrder(u32, u32),
    /// A frame that is stored twice, or in a volume where it doesn't belong.
    Stray(u32),
    /// A volume that is missing or from another game, or a row that is no frame.
    Unusable(Error),
}

impl Finding {
    /// For a caller that can't go on without a volume.
    pub(crate) fn usable(self) -> Result<Self> {
        if let Self::Unusable(error) = self { Err(error) } else { Ok(self) }
    }
}

impl Opened {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let mut xlsx = Xlsx::open(path)?;
        for name in [names::SCRIPT, names::VOLUME] {
            let Some(index) = xlsx.find_sheet(name) else { continue };
            let text = first_column(&mut xlsx, index)?;
            let parsed = Manifest::parse(&text)
                .map_err(|cause| format!("sheet `{name}`: {cause}"))
                .in_file(path)?;
            if let Some((manifest, layout)) = parsed {
                let source = Source::new(format!("{}[{name}]", path.display()), text);
                let text =
                    if manifest.imported { Text::JsonLines(source) } else { Text::Script(source) };
                return Ok(Self::Ours(Box::new(Book { xlsx, manifest, layout, text })));
            }
        }
        Ok(Self::Other(Box::new(xlsx)))
    }

    pub(crate) fn into_xlsx(self) -> Xlsx {
        match self {
            Self::Ours(book) => book.xlsx,
            Self::Other(xlsx) => *xlsx,
        }
    }
}

fn first_column(xlsx: &mut Xlsx, index: usize) -> Result<String> {
    let (mut text, mut row) = (String::new(), 0);
    xlsx.visit(index, |address, look| {
        if address.column == 0 && look.value != Value::Empty {
            text.extend(std::iter::repeat_n('\n', address.row.saturating_sub(row) as usize));
            text.push_str(&look.value.text());
            text.push('\n');
            row = address.row + 1;
        }
    })?;
    Ok(text)
}

impl Book {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        match Opened::open(path)? {
            Opened::Ours(book) => Ok(*book),
            Opened::Other(_) => Err(Error::in_file(
                path,
                "not a cellreplay workbook: it has no `Script` sheet of ours (`show --cells` and `diff` read any workbook)",
            )),
        }
    }

    /// A workbook that has lost its `Script`, or never had one, taken as frames of `layout`.
    pub(crate) fn of_frame_sheets(xlsx: Xlsx, layout: &Layout) -> Self {
        let manifest =
            Manifest { volume: 1, volumes: 1, frame_sheets: true, ..Manifest::default() };
        Self {
            xlsx,
            manifest,
            layout: layout.clone(),
            text: Text::Script(Source::new("", String::new())),
        }
    }

    /// The file that names this one's set, and holds its script.
    pub(crate) fn into_first_volume(self) -> Result<Self> {
        let volume = self.manifest.volume;
        if volume == 1 {
            return Ok(self);
        }
        let orphaned = |why: String| {
            Error::in_file(self.path(), format!("this is volume {volume} of a set, and {why}"))
        };
        let (first, _) = names::first_volume_path(self.path())
            .ok_or_else(|| orphaned(format!("must be named like NAME.{volume}.xlsx")))?;
        if !first.exists() {
            return Err(orphaned(format!("its first file, {}, is missing", first.display())));
        }
        match Opened::open(&first)? {
            Opened::Ours(book) if self.manifest.is_volume_of(&book.manifest, volume) => Ok(*book),
            _ => Err(orphaned(format!("{} is from another game", first.display()))),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        self.xlsx.path()
    }

    /// The frames that are `wanted`, a volume at a time. A later volume gives only its own.
    pub(crate) fn findings(
        mut self,
        wanted: impl Fn(u32) -> bool + Copy,
    ) -> impl Iterator<Item = Result<Finding>> {
        let volumes = if self.manifest.volume == 1 { self.manifest.volumes } else { 1 };
        (1..=volumes).flat_map(move |volume| match self.read_volume(volume, wanted) {
            Ok(findings) => findings.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
    }

    /// The frames that are `wanted`, for a caller that can't go on without a volume.
    pub(crate) fn pictures(
        self,
        wanted: impl Fn(u32) -> bool + Copy,
    ) -> impl Iterator<Item = Result<Picture>> {
        self.findings(wanted).filter_map(|finding| match finding {
            Ok(Finding::Picture(picture)) => Some(Ok(picture)),
            Ok(Finding::Unusable(error)) | Err(error) => Some(Err(error)),
            Ok(Finding::OutOfOrder(..) | Finding::Stray(_)) => None,
        })
    }

    fn read_volume(&mut self, volume: usize, wanted: impl Fn(u32) -> bool) -> Result<Vec<Finding>> {
        if volume > 1 {
            let path = volume_path(self.path(), volume);
            let of_set = format!("volume {volume} of {}", self.path().display());
            if !path.exists() {
                return Ok(vec![Finding::Unusable(Error::in_file(
                    &path,
                    format!("{of_set} is missing"),
                ))]);
            }
            return match Opened::open(&path)? {
                Opened::Ours(mut later) if later.manifest.is_volume_of(&self.manifest, volume) => {
                    later.layout.clone_from(&self.layout);
                    later.read_frame_sheets(wanted)
                }
                _ => Ok(vec![Finding::Unusable(Error::in_file(
                    &path,
                    format!("from another game, and not {of_set}"),
                ))]),
            };
        }
        let mut findings = self.read_frame_sheets(&wanted)?;
        if !self.manifest.frame_sheets {
            let mut rows = Vec::new();
            if !self.visit_data(|finding| {
                if !matches!(&finding, Finding::Picture(picture) if !wanted(picture.frame.number)) {
                    rows.push(finding);
                }
            })? {
                rows.push(Finding::Unusable(Error::in_file(
                    self.path(),
                    "the `Data` sheet is missing",
                )));
            }
            findings.append(&mut rows);
        }
        Ok(findings)
    }

    fn read_frame_sheets(&mut self, wanted: impl Fn(u32) -> bool) -> Result<Vec<Finding>> {
        let Manifest { volume, volumes, frames: (first, last), frame_sheets, texts, .. } =
            self.manifest;
        let belongs = |number| {
            frame_sheets
                && (volume == 1 || number >= first)
                && (volume == volumes || number <= last)
        };
        let names = self.xlsx.sheet_names().into_iter().enumerate();
        let numbered = names.filter_map(|(index, name)| Some((names::frame_number(&name)?, index)));
        let (mut sheets, strays): (Vec<_>, Vec<_>) =
            numbered.partition(|&(number, _)| belongs(number));
        let disorder = sheets.windows(2).filter(|pair| pair[0].0 >= pair[1].0);
        let mut findings: Vec<_> =
            disorder.map(|pair| Finding::OutOfOrder(pair[1].0, pair[0].0)).collect();
        sheets.retain(|&(number, _)| wanted(number));
        sheets.sort_unstable();

        let layout = &self.layout;
        let read = |xlsx: &mut Xlsx, share: &[(u32, usize)]| -> Result<Vec<Picture>> {
            let picture = |&(number, index): &(u32, usize)| {
                Ok(Picture::of_sheet(
                    number,
                    &xlsx.read_sheet(index, Area::whole_columns(0, 255))?,
                    layout,
                    texts,
                ))
            };
            share.iter().map(picture).collect()
        };
        let share = sheets.len().div_ceil(rayon::current_num_threads()).max(SHEETS_PER_READER);
        let (own, rest) = sheets.split_at(share.min(sheets.len()));
        let open = self.xlsx.opener();
        let (own, rest) = rayon::join(
            || read(&mut self.xlsx, own),
            || rest.par_chunks(share).map(|share| read(&mut open()?, share)).collect::<Vec<_>>(),
        );
        for pictures in std::iter::once(own).chain(rest) {
            findings.extend(pictures?.into_iter().map(Finding::Picture));
        }
        findings.extend(strays.into_iter().map(|(number, _)| Finding::Stray(number)));
        Ok(findings)
    }

    /// Streams the frames that `Player` shows. Returns whether the `Data` sheet is there.
    pub(crate) fn visit_data(&mut self, mut visit: impl FnMut(Finding)) -> Result<bool> {
        let Some(index) = self.xlsx.find_sheet(names::DATA) else { return Ok(false) };
        let (layout, path) = (&self.layout, self.path().to_owned());
        let columns = Columns::of(layout);
        let blank_row = vec![Value::Empty; columns.cells.end.into()];
        let (mut row, mut values, mut previous) = (0, blank_row.clone(), None);
        let mut finish_row = |row: u32, values: Vec<Value>| {
            let number = values[usize::from(NUMBER)]
                .whole_number()
                .and_then(|number| u32::try_from(number).ok());
            match (number, previous) {
                _ if row == 0 || values == blank_row => {}
                (None, _) => {
                    let cause = format!("row {} of `Data` has no frame number", row + 1);
                    visit(Finding::Unusable(Error::in_file(&path, cause)));
                }
                (Some(number), Some(previous)) if number == previous => {
                    visit(Finding::Stray(number))
                }
                (Some(number), Some(previous)) if number < previous => {
                    visit(Finding::OutOfOrder(number, previous))
                }
                (Some(number), _) => {
                    previous = Some(number);
                    visit(Finding::Picture(Picture::of_data_row(
                        number, &values, layout, &columns,
                    )));
                }
            }
        };
        self.xlsx.visit(index, |address, look| {
            if address.row != row {
                finish_row(
                    mem::replace(&mut row, address.row),
                    mem::replace(&mut values, blank_row.clone()),
                );
            }
            if let Some(value) = values.get_mut(usize::from(address.column)) {
                *value = look.value;
            }
        })?;
        finish_row(row, values);
        Ok(true)
    }

    /// The cells of `Player`'s board that have a fill of their own, which would show in every frame.
    pub(crate) fn painted_on_player(&mut self) -> Result<Vec<(Address, Fill)>> {
        // Beside frame sheets, `Player` is only a view of the game.
        let index = self.xlsx.find_sheet(names::PLAYER).filter(|_| !self.manifest.frame_sheets);
        let Some(index) = index else { return Ok(Vec::new()) };
        let sheet = self.xlsx.read_sheet(index, Area::whole_columns(0, 255))?;
        let fills = self.layout.addresses().map(|cell| (cell, sheet.fill(cell)));
        Ok(fills.filter(|(_, fill)| !fill.looks_like(Fill::None)).collect())
    }
}
