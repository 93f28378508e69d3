//! How a cell is formatted. Defaults are filled in, so formats that look the same are equal.
//! Names of lines and alignments are those of .xlsx, whatever the type of the file.

use std::fmt;
use std::sync::Arc;

use super::stored::Stored;
use crate::model::color::{Color, Fill};

pub(crate) const GENERAL: &str = "General";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub fill: Fill,
    /// A code such as `0.00%`.
    pub number_format: Arc<str>,
    pub font: Font,
    pub borders: Borders,
    pub alignment: TextAlignment,
    /// These two take effect when the sheet is protected.
    pub is_locked: bool,
    pub hides_formula: bool,
    /// Whether a truth value shows as a check box.
    pub has_check_box: bool,
    /// What has no known meaning, in the parts of the style that show only in a value, and in the others.
    pub stored_of_content: Option<Stored>,
    pub stored: Option<Stored>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            fill: Fill::None,
            number_format: GENERAL.into(),
            font: Font::default(),
            borders: Borders::default(),
            alignment: TextAlignment::default(),
            is_locked: true,
            hides_formula: false,
            has_check_box: false,
            stored_of_content: None,
            stored: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Font {
    pub name: Arc<str>,
    /// In hundredths of a point.
    pub size: u32,
    /// The automatic color is black.
    pub color: Color,
    pub bold: bool,
    pub italic: bool,
    pub strike: bool,
    /// `single`, `double` and so on.
    pub underline: Option<Arc<str>>,
    /// `superscript` or `subscript`.
    pub script: Option<Arc<str>>,
}

impl Default for Font {
    fn default() -> Self {
        Self {
            name: "Calibri".into(),
            size: 1100,
            color: Color::BLACK,
            bold: false,
            italic: false,
            strike: false,
            underline: None,
            script: None,
        }
    }
}

impl Font {
    pub(crate) fn points(&self) -> f32 {
        self.size as f32 / 100.0
    }

    /// `bold`, `italic` and the like, in words.
    pub(super) fn emphasis(&self) -> impl Iterator<Item = String> {
        let flags = [(self.bold, "bold"), (self.italic, "italic"), (self.strike, "struck out")];
        (flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, word)| word.to_owned()))
            .chain(self.underline.iter().map(|kind| format!("{kind} underline")))
            .chain(self.script.iter().map(ToString::to_string))
    }
}

impl fmt::Display for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.points())?;
        self.emphasis().try_for_each(|word| write!(f, " {word}"))?;
        if self.color == Color::BLACK { Ok(()) } else { write!(f, " in {}", self.color) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Border {
    /// `thin`, `medium`, `dashed` and so on.
    pub line: Arc<str>,
    pub color: Color,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Borders {
    pub left: Option<Border>,
    pub right: Option<Border>,
    pub top: Option<Border>,
    pub bottom: Option<Border>,
    pub diagonal_up: Option<Border>,
    pub diagonal_down: Option<Border>,
}

impl Borders {
    /// Each with its name.
    pub(super) fn sides(&self) -> [(&'static str, Option<&Border>); 6] {
        let Self { left, right, top, bottom, diagonal_up, diagonal_down } = self;
        [
            ("left", left),
            ("right", right),
            ("top", top),
            ("bottom", bottom),
            ("diagonal up", diagonal_up),
            ("diagonal down", diagonal_down),
        ]
        .map(|(name, side)| (name, side.as_ref()))
    }
}

impl fmt::Display for Borders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.sides().into_iter().filter_map(|(side, border)| {
            border.map(|Border { line, color }| format!("{side} {line} {color}"))
        });
        write_list(f, words, "none")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TextAlignment {
    /// `left`, `center`, `fill` and so on. Without one, text is at the left and numbers at the right.
    pub horizontal: Option<Arc<str>>,
    /// `top`, `center` and so on. Without one, the bottom.
    pub vertical: Option<Arc<str>>,
    pub wraps: bool,
    pub shrinks: bool,
    pub indent: u8,
    /// 1 to 90 is degrees up, 91 to 180 is 90 plus degrees down, and 255 is stacked letters.
    /// An angle that only .ods files can have is 360 plus its degrees.
    pub rotation: u16,
}

impl fmt::Display for TextAlignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            self.horizontal.as_ref().map(ToString::to_string),
            self.vertical.as_ref().map(|place| format!("vertically {place}")),
            self.wraps.then(|| "wrapped".into()),
            self.shrinks.then(|| "shrunk to fit".into()),
            (self.indent > 0).then(|| format!("indent {}", self.indent)),
            (self.rotation > 0).then(|| format!("rotation {}", self.rotation)),
        ];
        write_list(f, words.into_iter().flatten(), "general")
    }
}

/// What a conditional format lays over a cell's own style.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct StyleChange {
    pub fill: Option<Fill>,
    pub font_color: Option<Color>,
    pub number_format: Option<Arc<str>>,
    /// `bold`, `italic` and the like, in words.
    pub emphasis: Arc<str>,
    pub borders: Borders,
}

impl StyleChange {
    /// Whether a cell that gets both this change and another shows which of them came first.
    pub(super) fn competes_with(&self, other: &Self) -> bool {
        fn differ<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
            one.zip(other).is_some_and(|(one, other)| one != other)
        }
        let mut sides = self.borders.sides().into_iter().zip(other.borders.sides());
        let [emphasis, other_emphasis] =
            [self, other].map(|it| Some(&it.emphasis).filter(|words| !words.is_empty()));
        differ(self.fill, other.fill)
            || differ(self.font_color, other.font_color)
            || differ(self.number_format.as_ref(), other.number_format.as_ref())
            || differ(emphasis, other_emphasis)
            || sides.any(|((_, one), (_, other))| differ(one, other))
    }

    /// `style` with this change's colors and number format.
    pub(crate) fn applied_to(&self, style: &Style) -> Style {
        let mut style = style.clone();
        style.fill = self.fill.unwrap_or(style.fill);
        style.font.color = self.font_color.unwrap_or(style.font.color);
        style.number_format = self.number_format.clone().unwrap_or(style.number_format);
        style
    }
}

impl fmt::Display for StyleChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            self.fill.map(|fill| format!("fill {fill}")),
            self.font_color.map(|color| format!("text in {color}")),
            self.number_format.as_ref().map(|code| format!("number format {code}")),
            (!self.emphasis.is_empty()).then(|| self.emphasis.to_string()),
            (self.borders != Borders::default()).then(|| format!("border {}", self.borders)),
        ];
        write_list(f, words.into_iter().flatten(), "no change")
    }
}

fn write_list(
    f: &mut fmt::Formatter<'_>,
    words: impl Iterator<Item = String>,
    if_none: &str,
) -> fmt::Result {
    let list = words.collect::<Vec<_>>().join(", ");
    f.write_str(if list.is_empty() { if_none } else { &list })
}
