//! A workbook's styles.

use std::collections::HashMap;
use std::sync::Arc;

use super::colors::ColorScheme;

use super::leftovers::{HARMLESS, plain_rest};
use super::parts::Parts;
use crate::model::color::{Color, Fill};
use crate::model::digest::Digest;
use crate::model::error::Result;
use crate::model::limits::STYLES;
use crate::sheet::feature::Feature;
use crate::sheet::number_format::{Quantity, quantity};
use crate::sheet::package::{Package, check_count};
use crate::sheet::stored::{Stored, Target, take_unread};
use crate::sheet::style::{Border, Borders, Font, GENERAL, Style, StyleChange, TextAlignment};
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

pub(super) struct Styles {
    /// Never empty.
    pub of_cells: Arc<[Style]>,
    /// What each of those takes a number for.
    pub quantities: Vec<Quantity>,
    /// The formats that rules and tables lay over cells.
    pub changes: Vec<Change>,
    pub colors: ColorScheme,
    number_formats: HashMap<u32, Arc<str>>,
}

pub(super) struct Change {
    pub of_rule: StyleChange,
    /// All of it, as a table applies more than a rule can.
    whole: Stored,
    pub stored: Option<Stored>,
}

/// What a cell's style refers to by number, each with what is unread in it.
struct Lists {
    fonts: Vec<(Font, Option<Stored>)>,
    fills: Vec<(Fill, Option<Stored>)>,
    borders: Vec<(Borders, Option<Stored>)>,
}

impl Styles {
    /// Adds to `unknown` what the part has beside the styles.
    pub(super) fn read(
        package: &mut Package,
        parts: &Parts,
        unknown: &mut Vec<Feature>,
    ) -> Result<Self> {
        let mut styles = Self {
            of_cells: [Style::default()].into(),
            quantities: Vec::new(),
            changes: Vec::new(),
            colors: ColorScheme::read(package, &parts.theme)?,
            number_formats: HashMap::new(),
        };
        let Some(root) = package.tree(&parts.styles)? else { return Ok(styles) };
        let count: usize = root.children().iter().map(|list| list.children().len()).sum();
        check_count(count as u64, STYLES as u64, "styles")?;
        if let Some(palette) = root.at(&["colors", "indexedColors"]) {
            styles.colors.set_palette(palette);
        }
        for format in root.each_in("numFmts", "numFmt") {
            let id = format.number("numFmtId").unwrap_or(0);
            styles.number_formats.insert(id, number_format(&format.string("formatCode")));
        }
        let colors = &styles.colors;
        let lists = Lists {
            fonts: with_rests(root.each_in("fonts", "font"), |element| font(element, colors))?,
            fills: with_rests(root.each_in("fills", "fill"), |element| fill(element, colors))?,
            borders: with_rests(root.each_in("borders", "border"), |element| {
                borders(element, colors)
            })?,
        };
        let of_cells = root.each_in("cellXfs", "xf").map(|xf| styles.style(xf, &lists));
        let of_cells = of_cells.collect::<Result<Vec<Style>>>()?;
        styles.quantities = of_cells.iter().map(|style| quantity(&style.number_format)).collect();
        if !of_cells.is_empty() {
            styles.of_cells = of_cells.into();
        }
        styles.changes =
            root.each_in("dxfs", "dxf").map(|dxf| change(dxf, colors)).collect::<Result<_>>()?;
        let rest = take_unread(root.visit(), &HARMLESS, &mut |_, name, value| {
            Ok(styles.resolve(name, value))
        })?;
        unknown.extend(Feature::unknown("styleSheet", rest));
        Ok(styles)
    }

    /// What an attribute stands for, if it is the number of a format.
    pub(super) fn resolve(&self, attribute: &str, value: &str) -> Target {
        let found = match value.parse::<u32>() {
            Ok(id) if attribute == "numFmtId" => {
                self.number_format(id).map(|code| Stored::of_text("numFmt", &*code))
            }
            Ok(id) if attribute == "dxfId" || attribute.ends_with("DxfId") => {
                self.changes.get(id as usize).map(|change| change.whole.clone())
            }
            _ => None,
        };
        found.map_or(Target::Itself, Target::Is)
    }

    fn number_format(&self, id: u32) -> Option<Arc<str>> {
        self.number_formats.get(&id).cloned().or_else(|| built_in_format(id).map(Into::into))
    }

    fn style(&self, xf: &Tree, lists: &Lists) -> Result<Style> {
        fn listed<T: Clone + Default>(xf: &Tree, name: &str, list: &[T]) -> T {
            list.get(xf.number(name).unwrap_or(0)).cloned().unwrap_or_default()
        }
        let (font, rest_of_font) = listed(xf, "fontId", &lists.fonts);
        let (fill, rest_of_fill) = listed(xf, "fillId", &lists.fills);
        let (borders, rest_of_borders) = listed(xf, "borderId", &lists.borders);
        let id = xf.number("numFmtId").unwrap_or(0);
        // These follow the reader's country, and may or may not be alike there.
        let local_format =
            self.number_format(id).is_none().then(|| Stored::of_text("numFmtId", id.to_string()));
        let usual_format = || if is_east_asian_date(id) { SHORT_DATE } else { GENERAL }.into();
        let aligned = xf.child("alignment");
        let alignment = aligned.map(alignment).unwrap_or_default();
        let rest_of_alignment = aligned.map(plain_rest).transpose()?.flatten();
        let protection = |name| xf.child("protection")?.flag(name);
        let of_content = [rest_of_font, rest_of_alignment, local_format];
        Ok(Style {
            fill,
            number_format: self.number_format(id).unwrap_or_else(usual_format),
            font,
            borders,
            alignment,
            is_locked: protection("locked").unwrap_or(true),
            hides_formula: protection("hidden").unwrap_or(false),
            // No other feature is stored in this way.
            has_check_box: xf
                .at(&["extLst", "ext", "xfComplement"])
                .and_then(|control| control.get("i"))
                .is_some(),
            stored_of_content: Stored::group("style", of_content.into_iter().flatten()),
            stored: Stored::group(
                "style",
                [rest_of_fill, rest_of_borders, plain_rest(xf)?].into_iter().flatten(),
            ),
        })
    }
}

fn with_rests<'a, T>(
    elements: impl Iterator<Item = &'a Tree>,
    read: impl Fn(&Tree) -> T,
) -> Result<Vec<(T, Option<Stored>)>> {
    elements.map(|element| Ok((read(element), plain_rest(element)?))).collect()
}

fn number_format(code: &str) -> Arc<str> {
    if code.is_empty() || code.eq_ignore_ascii_case(GENERAL) { GENERAL } else { code }.into()
}

/// The formats that files name only by number (ECMA-376, part 1, 18.8.30), as in the United States.
fn built_in_format(id: u32) -> Option<&'static str> {
    Some(match id {
        0 => GENERAL,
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
        // 14 and 22 follow the reader's country, and programs spell them out as in the United States.
        14 => SHORT_DATE,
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
        _ => return None,
    })
}

const SHORT_DATE: &str = "m/d/yyyy";

fn is_east_asian_date(id: u32) -> bool {
    matches!(id, 27..=36 | 50..=58)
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
    let scheme = font.child("scheme");
    let name =
        font.peek_child("name").or(font.peek_child("rFont")).and_then(|name| name.peek("val"));
    // Excel takes the theme's font and not the named one, so the scheme counts where the two differ.
    scheme.and_then(|scheme| {
        scheme.read("val", |role| colors.has_font(&role, &name.unwrap_or_default()).then_some(()))
    });
    Font {
        name: font
            .child("name")
            .or_else(|| font.child("rFont"))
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
        let stops =
            gradient.each("stop").flat_map(|stop| [Some(stop), stop.child("color")]).flatten();
        for element in [gradient].into_iter().chain(stops) {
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
    let [is_up, is_down] = ["diagonalUp", "diagonalDown"].map(|way| border.flag(way) == Some(true));
    Borders {
        left: side("left").or(side("start")),
        right: side("right").or(side("end")),
        top: side("top"),
        bottom: side("bottom"),
        diagonal_up: side("diagonal").filter(|_| is_up),
        diagonal_down: side("diagonal").filter(|_| is_down),
    }
}

fn alignment(alignment: &Tree) -> TextAlignment {
    let rotation = alignment.number("textRotation").unwrap_or(0);
    // Turned text stands at one side unless it is told otherwise, and LibreOffice spells that out.
    let side = match rotation {
        1..90 | 180 => Some("left".into()),
        90..180 => Some("right".into()),
        _ => None,
    };
    TextAlignment {
        horizontal: unless(alignment, "horizontal", "general").or(side),
        vertical: unless(alignment, "vertical", "bottom"),
        wraps: alignment.flag("wrapText").unwrap_or(false),
        shrinks: alignment.flag("shrinkToFit").unwrap_or(false),
        indent: alignment.number("indent").unwrap_or(0),
        rotation,
    }
}

/// Reads a `dxf`.
pub(super) fn change(dxf: &Tree, colors: &ColorScheme) -> Result<Change> {
    let change_of_fill = |element: &Tree| {
        let Some(pattern) = element.child("patternFill") else {
            return Some(fill(element, colors));
        };
        let [front, back] = ["fgColor", "bgColor"].map(|name| color_of(pattern, name, colors));
        match pattern.get("patternType").as_deref() {
            // Here a plain fill has its color as the background.
            None => back.or(front).map(Fill::Solid),
            Some("solid") => Some(Fill::Solid(back.or(front).unwrap_or(Color::BLACK))),
            Some(_) => Some(fill(element, colors)),
        }
    };
    let own_font = dxf.child("font").map(|element| font(element, colors));
    let taken_away = [("b", "not bold"), ("i", "not italic"), ("strike", "not struck out")]
        .into_iter()
        .filter(|(name, _)| {
            dxf.at(&["font", name]).is_some_and(|said| said.flag("val") == Some(false))
        })
        // Excel says `not italic` beside each `bold`, and other programs drop that.
        .filter(|_| own_font.as_ref().is_some_and(|font| !font.bold && !font.italic))
        .map(|(_, words)| words.to_owned());
    let code = dxf.child("numFmt").inspect(|code| code.dismiss_attributes(&["numFmtId"]));
    let of_rule = StyleChange {
        fill: dxf.child("fill").and_then(change_of_fill),
        font_color: dxf.child("font").and_then(|font| color_of(font, "color", colors)),
        number_format: code.map(|code| number_format(&code.string("formatCode"))),
        emphasis: own_font
            .iter()
            .flat_map(Font::emphasis)
            .chain(taken_away)
            .collect::<Vec<_>>()
            .join(" ")
            .into(),
        borders: dxf.child("border").map(|border| borders(border, colors)).unwrap_or_default(),
    };
    let words = [
        Some(of_rule.to_string()),
        own_font.map(|font| font.to_string()),
        dxf.child("alignment").map(|aligned| alignment(aligned).to_string()),
    ];
    let words =
        Stored::of_text("format", words.into_iter().flatten().collect::<Vec<_>>().join("; "));
    let protection = dxf.peek_child("protection").map(plain_rest).transpose()?.flatten();
    let stored = plain_rest(dxf.visit())?;
    let whole = [Some(words), protection, stored.clone()].into_iter().flatten().collect();
    Ok(Change { of_rule, whole: Stored::new("dxf", Vec::new(), whole), stored })
}
