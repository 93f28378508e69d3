//! Editing a workbook's XML, as another program would, without the code under test.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::Sandbox;

const WORKBOOK: &str = "xl/workbook.xml";
const LINKS: &str = "xl/_rels/workbook.xml.rels";
const STYLES: &str = "xl/styles.xml";

/// The parts of a workbook that `rust_xlsxwriter` made, by name.
#[derive(Clone)]
pub(crate) struct Package(pub BTreeMap<String, String>);

/// What stands between each `start` and the next `end`.
pub(crate) fn between<'a>(text: &'a str, start: &'a str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

pub(crate) fn solid(color: &str) -> String {
    format!(r#"<patternFill patternType="solid"><fgColor rgb="FF{color}"/></patternFill>"#)
}

pub(crate) const NO_FILL: &str = r#"<patternFill patternType="none"/>"#;
pub(crate) const PATTERN: &str =
    r#"<patternFill patternType="darkGrid"><fgColor rgb="FFFF0000"/></patternFill>"#;
pub(crate) const GRADIENT: &str = r#"<gradientFill><stop position="0"><color rgb="FFFF0000"/></stop><stop position="1"><color rgb="FF0000FF"/></stop></gradientFill>"#;

/// Sorts the addresses in one row.
fn column_order(address: &str) -> (usize, &str) {
    (address.len(), address)
}

impl Package {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).unwrap();
        let count = zip.len();
        let part = |index| {
            let (mut entry, mut text) = (zip.by_index(index).unwrap(), String::new());
            entry.read_to_string(&mut text).unwrap();
            (entry.name().unwrap().to_string(), text)
        };
        Self((0..count).map(part).collect())
    }

    /// A workbook of empty sheets.
    pub(crate) fn blank(sheets: &[&str]) -> Self {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        for name in sheets {
            workbook.add_worksheet().set_name(*name).unwrap();
        }
        Self::of(&workbook.save_to_buffer().unwrap())
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in &self.0 {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    /// Replaces the first `old` in a part, which must have one.
    #[track_caller]
    pub(crate) fn replace(&mut self, part: &str, old: &str, new: &str) {
        let text = self.0.get_mut(part).unwrap();
        assert!(text.contains(old), "no {old} in {part}");
        *text = text.replacen(old, new, 1);
    }

    pub(crate) fn sheet_names(&self) -> Vec<&str> {
        between(&self.0[WORKBOOK], "<sheet name=\"", "\"")
    }

    #[track_caller]
    fn sheet_element(&self, sheet: &str) -> String {
        let start = format!("<sheet name=\"{sheet}\"");
        format!("{start}{}/>", between(&self.0[WORKBOOK], &start, "/>")[0])
    }

    #[track_caller]
    pub(crate) fn part_of(&self, sheet: &str) -> String {
        let element = self.sheet_element(sheet);
        format!("xl/worksheets/sheet{}.xml", between(&element, "r:id=\"rId", "\"")[0])
    }

    #[track_caller]
    pub(crate) fn sheet(&self, sheet: &str) -> &str {
        &self.0[&self.part_of(sheet)]
    }

    #[track_caller]
    pub(crate) fn replace_in_sheet(&mut self, sheet: &str, old: &str, new: &str) {
        self.replace(&self.part_of(sheet), old, new);
    }

    #[track_caller]
    pub(crate) fn replace_text(&mut self, old: &str, new: &str) {
        self.replace("xl/sharedStrings.xml", old, new);
    }

    pub(crate) fn remove_sheet(&mut self, sheet: &str) {
        let (element, part) = (self.sheet_element(sheet), self.part_of(sheet));
        let start = format!("<Relationship Id=\"{}\"", between(&element, "r:id=\"", "\"")[0]);
        let link = format!("{start}{}/>", between(&self.0[LINKS], &start, "/>")[0]);
        self.replace(LINKS, &link, "");
        self.replace(WORKBOOK, &element, "");
        self.0.remove(&part);
    }

    pub(crate) fn move_sheet_to_end(&mut self, sheet: &str) {
        let element = self.sheet_element(sheet);
        self.replace(WORKBOOK, &element, "");
        self.replace(WORKBOOK, "</sheets>", &format!("{element}</sheets>"));
    }

    pub(crate) fn copy_sheet(&mut self, sheet: &str, name: &str) {
        let id = self.0.len() + 1000;
        self.0.insert(format!("xl/worksheets/sheet{id}.xml"), self.sheet(sheet).into());
        let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet";
        let link = format!(
            r#"<Relationship Id="rId{id}" Type="{kind}" Target="worksheets/sheet{id}.xml"/></Relationships>"#
        );
        self.replace(LINKS, "</Relationships>", &link);
        let kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml";
        let entry = format!(
            r#"<Override PartName="/xl/worksheets/sheet{id}.xml" ContentType="{kind}"/></Types>"#
        );
        self.replace("[Content_Types].xml", "</Types>", &entry);
        let element = format!(r#"<sheet name="{name}" sheetId="{id}" r:id="rId{id}"/></sheets>"#);
        self.replace(WORKBOOK, "</sheets>", &element);
    }

    /// Adds a cell style with `fill`, and returns its number.
    pub(crate) fn add_style(&mut self, fill: &str) -> usize {
        let styles = &self.0[STYLES];
        let fill_id = between(styles, "<fills", "</fills>")[0].matches("<fill>").count();
        let style_id = between(styles, "<cellXfs", "</cellXfs>")[0].matches("<xf ").count();
        self.replace(STYLES, "</fills>", &format!("<fill>{fill}</fill></fills>"));
        let style = format!(r#"<xf numFmtId="0" fontId="0" fillId="{fill_id}" borderId="0"/>"#);
        self.replace(STYLES, "</cellXfs>", &format!("{style}</cellXfs>"));
        style_id
    }

    /// Replaces a cell. A `value` that reads as a number is one.
    pub(crate) fn set_cell(&mut self, sheet: &str, address: &str, fill: &str, value: &str) {
        let style = self.add_style(fill);
        let content = match value {
            "" => "/>".into(),
            _ if value.parse::<f64>().is_ok() => format!("><v>{value}</v></c>"),
            _ => format!(r#" t="inlineStr"><is><t>{value}</t></is></c>"#),
        };
        let new_cell = format!(r#"<c r="{address}" s="{style}"{content}"#);
        let row = address.trim_start_matches(char::is_alphabetic).parse().unwrap();
        self.edit_row(sheet, row, |cells| {
            let old_cells = cells.split("<c ").skip(1).map(|cell| format!("<c {cell}"));
            let address_of = |cell: &str| between(cell, " r=\"", "\"")[0].to_owned();
            let mut cells: Vec<_> = old_cells.filter(|cell| address_of(cell) != address).collect();
            let place = cells
                .partition_point(|cell| column_order(&address_of(cell)) < column_order(address));
            cells.insert(place, new_cell);
            cells.concat()
        });
    }

    /// Rewrites the cells of a row, which is made if the sheet lacks it.
    pub(crate) fn edit_row(&mut self, sheet: &str, row: u32, edit: impl FnOnce(&str) -> String) {
        let xml = self.sheet(sheet).replace("<sheetData/>", "<sheetData></sheetData>");
        let (head, rest) = xml.split_once("<sheetData>").unwrap();
        let (data, tail) = rest.split_once("</sheetData>").unwrap();
        let mut rows: BTreeMap<u32, String> = (data.split("<row r=\"").skip(1))
            .map(|text| text.split_once('"').unwrap())
            .map(|(number, rest)| (number.parse().unwrap(), rest.into()))
            .collect();
        let old = rows.remove(&row).unwrap_or(">".into());
        let (attributes, cells) = old.split_once('>').unwrap();
        let cells = edit(cells.trim_end_matches("</row>"));
        rows.insert(row, format!("{}>{cells}</row>", attributes.trim_end_matches('/')));
        let rows: Vec<_> =
            rows.iter().map(|(row, rest)| format!("<row r=\"{row}\"{rest}")).collect();
        let xml = format!("{head}<sheetData>{}</sheetData>{tail}", rows.concat());
        self.0.insert(self.part_of(sheet), xml);
    }
}

impl Sandbox {
    #[track_caller]
    pub(crate) fn package(&self, name: &str) -> Package {
        Package::of(&self.bytes(name))
    }

    /// Saves an edited copy of the workbook `from` as `to`.
    #[track_caller]
    pub(crate) fn edit(&self, from: &str, to: &str, edit: impl FnOnce(&mut Package)) {
        let mut package = self.package(from);
        edit(&mut package);
        self.write(to, package.to_bytes());
    }

    /// Makes a workbook that is none of ours.
    pub(crate) fn make(&self, name: &str, sheets: &[&str], edit: impl FnOnce(&mut Package)) {
        let mut package = Package::blank(sheets);
        edit(&mut package);
        self.write(name, package.to_bytes());
    }
}
