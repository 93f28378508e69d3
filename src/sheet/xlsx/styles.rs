//! A workbook's styles.

use std::collections::HashMap;
use std::sync::Arc;

use super::colors::ColorScheme;

use super::parts::Parts;
use crate::model::color::{Color, Fill};
use crate::model::digest::Digest;
use crate::model::error::Result;
use crate::model::limits::STYLES;
use crate::sheet::number_format::{Quantity, quantity};
use crate::sheet::package::{Package, check_count};
use crate::sheet::style::{Border, Borders, Font, GENERAL, Style, StyleChange, TextAlignment};
use crate::sheet::xml::{Attributes, Tree};

pub(super) struct Styles {
    /// Never empty.
    pub of_cells: Arc<[Style]>,
    pub of_rules: Vec<StyleChange>,
    pub colors: ColorScheme,
    /// What each of the cells' styles takes a number for.
    pub quantities: Vec<Quantity>,
}

impl Styles {
    pub(super) fn read(package: &mut Package, parts: &Parts) -> Result<Self> {
        let mut colors = ColorScheme::read(package, parts.theme.as_deref())?;
        let part = parts.styles.as_deref().unwrap_or_default();
        // The palette comes after the styles that use it.
        let mut count = 0;
        package.each_element(part, |element| {
            match element.name() {
                "indexedColors" => colors.set_palette(&element.tree()?),
                "xf" | "dxf" | "font" | "fill" | "border" | "numFmt" => count += 1,
                _ => {}
            }
            check_count(count, STYLES as u64, "styles")
        })?;

        let (mut lists, mut section) = (Lists::default(), String::new());
        let (mut of_cells, mut of_rules) = (Vec::new(), Vec::new());
        package.each_element(part, |element| {
            match (element.depth, section.as_str(), element.name()) {
                (1, _, name) => section = name.into(),
                (2, "numFmts", "numFmt") => {
                    let id = element.number("numFmtId").unwrap_or(0);
                    lists.number_formats.insert(id, number_format(&element.string("formatCode")));
                }
                (2, "fonts", "font") => lists.fonts.push(font(&element.tree()?, &colors)),
                (2, "fills", "fill") => lists.fills.push(fill(&element.tree()?, &colors)),
                (2, "borders", "border") => lists.borders.push(borders(&element.tree()?, &colors)),
                (2, "cellXfs", "xf") => of_cells.push(lists.style(&element.tree()?)),
                (2, "dxfs", "dxf") => of_rules.push(style_change(&element.tree()?, &colors)),
                _ => {}
            }
            Ok(())
        })?;
        if of_cells.is_empty() {
            of_cells.push(Style::default());
        }
        let quantities = of_cells.iter().map(|style| quantity(&style.number_format)).collect();
        Ok(Self { of_cells: of_cells.into(), of_rules, colors, quantities })
    }
}

/// What a cell's style refers to by number.
#[derive(Default)]
struct Lists {
    number_formats: HashMap<u32, Arc<str>>,
    fonts: Vec<Font>,
    fills: Vec<Fill>,
    borders: Vec<Borders>,
}

impl Lists {
    fn style(&self, xf: &Tree) -> Style {
        let index = |name| xf.number::<usize>(name).unwrap_or(0);
        let id = xf.number("numFmtId").unwrap_or(0);
        let own_format = self.number_formats.get(&id).cloned();
        Style {
            fill: self.fills.get(index("fillId")).copied().unwrap_or_default(),
            number_format: own_format.unwrap_or_else(|| built_in_format(id).into()),
            font: self.fonts.get(index("fontId")).cloned().unwrap_or_default(),
            borders: self.borders.get(index("borderId")).cloned().unwrap_or_default(),
            alignment: xf.child("alignment").map(alignment).unwrap_or_default(),
        }
    }
}

fn number_format(code: &str) -> Arc<str> {
    if code.is_empty() || code.eq_ignore_ascii_case(GENERAL) { GENERAL } else { code }.into()
}

/// The formats that files name only by number (ECMA-376, part 1, 18.8.30), as in the United States.
fn built_in_format(id: u32) -> &'static str {
    match id {
        1 => "0",
        2 => "0.00",
        3 => "#,##0",
        4 => "#,##0.00",
        5 => r##""$"#,##0_);\("$"#,##0\)"##,
        6 => r##""$"#,##0_);[Red]\("$"#,##0\)"##,
        7 => r##""$"#,##0.00_);\("$"#,##0.00\)"##,
        8 => r##""$"#,##0.00_);[Red]\("$"#,##0.00\)"##,
        9 => "0%",
        10 => "0.00%",
        11 => "0.00E+00",
        12 => "# ?/?",
        13 => "# ??/??",
        // 14 and 22 follow the reader's country, and programs spell them out as in the United
        // States. The others are dates of East Asian calendars.
        14 | 27..=36 | 50..=58 => "m/d/yyyy",
        15 => "d-mmm-yy",
        16 => "d-mmm",
        17 => "mmm-yy",
        18 => "h:mm AM/PM",
        19 => "h:mm:ss AM/PM",
        20 => "h:mm",
        21 => "h:mm:ss",
        22 => "m/d/yyyy h:mm",
        37 => r"#,##0_);\(#,##0\)",
        38 => r"#,##0_);[Red]\(#,##0\)",
        39 => r"#,##0.00_);\(#,##0.00\)",
        40 => r"#,##0.00_);[Red]\(#,##0.00\)",
        41 => r#"_(* #,##0_);_(* \(#,##0\);_(* "-"_);_(@_)"#,
        42 => r#"_("$"* #,##0_);_("$"* \(#,##0\);_("$"* "-"_);_(@_)"#,
        43 => r#"_(* #,##0.00_);_(* \(#,##0.00\);_(* "-"??_);_(@_)"#,
        44 => r#"_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)"#,
        45 => "mm:ss",
        46 => "[h]:mm:ss",
        47 => "mm:ss.0",
        48 => "##0.0E+0",
        49 => "@",
        _ => GENERAL,
    }
}

/// An attribute's value, unless it is missing or the `default`.
fn unless(element: &Tree, name: &str, default: &str) -> Option<Arc<str>> {
    element.get(name).filter(|value| value != default).map(Arc::from)
}

fn color_of(parent: &Tree, name: &str, colors: &ColorScheme) -> Option<Color> {
    colors.resolve(parent.child(name)?)
}

pub(super) fn font(font: &Tree, colors: &ColorScheme) -> Font {
    let is = |name| font.child(name).is_some_and(|child| child.flag("val").unwrap_or(true));
    let usual = Font::default();
    let points = font.child("sz").and_then(|size| size.number::<f32>("val"));
    Font {
        name: font
            .child("name")
            .or(font.child("rFont"))
            .map_or(usual.name, |name| name.string("val").into()),
        size: points.map_or(usual.size, |points| (points * 100.0).round() as u32),
        color: color_of(font, "color", colors).unwrap_or(usual.color),
        bold: is("b"),
        italic: is("i"),
        strike: is("strike"),
        underline: font.child("u").and_then(|line| match line.get("val") {
            Some(_) => unless(line, "val", "none"),
            None => Some("single".into()),
        }),
        script: font.child("vertAlign").and_then(|place| unless(place, "val", "baseline")),
    }
}

fn fill(fill: &Tree, colors: &ColorScheme) -> Fill {
    let mut fingerprint = Digest::default();
    if let Some(gradient) = fill.child("gradientFill") {
        fingerprint.add(unless(gradient, "type", "linear").unwrap_or_default().as_bytes());
        for element in [gradient].into_iter().chain(gradient.descendants()) {
            for name in ["degree", "left", "right", "top", "bottom", "position"] {
                fingerprint.add(&element.number(name).unwrap_or(0.0_f32).to_le_bytes());
            }
            fingerprint.add(&colors.resolve(element).unwrap_or(Color::BLACK).channels());
        }
        return Fill::Pattern(fingerprint.value() as u32);
    }
    let Some(pattern) = fill.child("patternFill") else { return Fill::None };
    let [front, back] = ["fgColor", "bgColor"].map(|name| color_of(pattern, name, colors));
    match pattern.get("patternType").as_deref() {
        None | Some("none") => Fill::None,
        // The automatic color is black, and openpyxl writes black by naming no color at all.
        Some("solid") => Fill::Solid(front.unwrap_or(Color::BLACK)),
        Some(kind) => {
            fingerprint.add(kind.as_bytes());
            fingerprint.add(&front.unwrap_or(Color::BLACK).channels());
            fingerprint.add(&back.unwrap_or(Color::WHITE).channels());
            Fill::Pattern(fingerprint.value() as u32)
        }
    }
}

fn borders(border: &Tree, colors: &ColorScheme) -> Borders {
    let side = |name| {
        let side = border.child(name)?;
        let color = color_of(side, "color", colors).unwrap_or(Color::BLACK);
        Some(Border { line: unless(side, "style", "none")?, color })
    };
    let is_crossed =
        ["diagonalUp", "diagonalDown"].iter().any(|way| border.flag(way) == Some(true));
    Borders {
        left: side("left").or_else(|| side("start")),
        right: side("right").or_else(|| side("end")),
        top: side("top"),
        bottom: side("bottom"),
        diagonal: side("diagonal").filter(|_| is_crossed),
    }
}

fn alignment(alignment: &Tree) -> TextAlignment {
    TextAlignment {
        horizontal: unless(alignment, "horizontal", "general"),
        vertical: unless(alignment, "vertical", "bottom"),
        wraps: alignment.flag("wrapText").unwrap_or(false),
        shrinks: alignment.flag("shrinkToFit").unwrap_or(false),
        indent: alignment.number("indent").unwrap_or(0),
        rotation: alignment.number("textRotation").unwrap_or(0),
    }
}

pub(super) fn style_change(dxf: &Tree, colors: &ColorScheme) -> StyleChange {
    let change_of_fill = |element: &Tree| {
        let Some(pattern) = element.child("patternFill") else {
            return Some(fill(element, colors));
        };
        match pattern.get("patternType").as_deref() {
            // Here a plain fill has its color as the background.
            None | Some("solid") => (color_of(pattern, "bgColor", colors))
                .or_else(|| color_of(pattern, "fgColor", colors))
                .map(Fill::Solid),
            Some(_) => Some(fill(element, colors)),
        }
    };
    let emphasis = |element| font(element, colors).emphasis().collect::<Vec<_>>().join(" ");
    StyleChange {
        fill: dxf.child("fill").and_then(change_of_fill),
        font_color: dxf.child("font").and_then(|font| color_of(font, "color", colors)),
        number_format: dxf.child("numFmt").map(|code| number_format(&code.string("formatCode"))),
        emphasis: dxf.child("font").map(emphasis).unwrap_or_default().into(),
        borders: dxf.child("border").map(|border| borders(border, colors)).unwrap_or_default(),
    }
}
