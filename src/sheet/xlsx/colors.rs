//! The three ways to name a color: by its channels, by the theme, and by the palette.

use crate::model::color::Color;
use crate::model::error::Result;
use crate::sheet::package::Package;
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// The theme's colors in the order in which styles count them, with those of Office 2007.
const THEME: [(&str, u32); 12] = [
    ("lt1", 0xFFFFFF),
    ("dk1", 0x000000),
    ("lt2", 0xEEECE1),
    ("dk2", 0x1F497D),
    ("accent1", 0x4F81BD),
    ("accent2", 0xC0504D),
    ("accent3", 0x9BBB59),
    ("accent4", 0x8064A2),
    ("accent5", 0x4BACC6),
    ("accent6", 0xF79646),
    ("hlink", 0x0000FF),
    ("folHlink", 0x800080),
];

/// The palette of a workbook that has none of its own (ECMA-376, part 1, 18.8.27).
const PALETTE: [u32; 64] = [
    0x000000, 0xFFFFFF, 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0xFF00FF, 0x00FFFF, 0x000000,
    0xFFFFFF, 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0xFF00FF, 0x00FFFF, 0x800000, 0x008000,
    0x000080, 0x808000, 0x800080, 0x008080, 0xC0C0C0, 0x808080, 0x9999FF, 0x993366, 0xFFFFCC,
    0xCCFFFF, 0x660066, 0xFF8080, 0x0066CC, 0xCCCCFF, 0x000080, 0xFF00FF, 0xFFFF00, 0x00FFFF,
    0x800080, 0x800000, 0x008080, 0x0000FF, 0x00CCFF, 0xCCFFFF, 0xCCFFCC, 0xFFFF99, 0x99CCFF,
    0xFF99CC, 0xCC99FF, 0xFFCC99, 0x3366FF, 0x33CCCC, 0x99CC00, 0xFFCC00, 0xFF9900, 0xFF6600,
    0x666699, 0x969696, 0x003366, 0x339966, 0x003300, 0x333300, 0x993300, 0x993366, 0x333399,
    0x333333,
];

/// Past the palette come the automatic color of text, and then this one.
const WINDOW_BACKGROUND: u8 = 65;

pub(super) struct ColorScheme {
    theme: [Color; 12],
    palette: [Color; 64],
    /// The theme's fonts for any script, each with whether it is `major` or `minor`.
    fonts: Vec<(String, String)>,
}

impl ColorScheme {
    pub(super) fn read(package: &mut Package, theme_part: &str) -> Result<Self> {
        let (mut theme, mut fonts) = (THEME.map(|(_, color)| Color(color)), Vec::new());
        let root = package.tree(theme_part)?;
        let scheme = |name| root.as_ref()?.at(&["themeElements", name]);
        for (color, (name, _)) in theme.iter_mut().zip(THEME) {
            let given =
                scheme("clrScheme").and_then(|scheme| scheme.child(name)?.children().first());
            let digits = given.and_then(|given| given.get("lastClr").or(given.get("val")));
            *color = digits.and_then(|digits| Color::parse(&digits)).unwrap_or(*color);
        }
        for role in scheme("fontScheme").iter().flat_map(|scheme| scheme.children()) {
            let faces = role.children().iter().map(|face| face.string("typeface"));
            fonts.extend(faces.map(|face| (role.name().trim_end_matches("Font").into(), face)));
        }
        Ok(Self { theme, palette: PALETTE.map(Color), fonts })
    }

    /// Whether a font that follows the theme in this `role` keeps its `name`.
    pub(super) fn has_font(&self, role: &str, name: &str) -> bool {
        let mut faces = self.fonts.iter().filter(|(own, _)| own == role).peekable();
        ["major", "minor", "none"].contains(&role) && faces.peek().is_none()
            || faces.any(|(_, face)| face.eq_ignore_ascii_case(name))
    }

    pub(super) fn set_palette(&mut self, indexed_colors: &Tree) {
        indexed_colors.dismiss();
        for (color, entry) in self.palette.iter_mut().zip(indexed_colors.children()) {
            *color = entry.get("rgb").and_then(|rgb| Color::parse(&rgb)).unwrap_or(*color);
        }
    }

    /// The color that an element such as `fgColor` names, unless it is the automatic one.
    pub(super) fn resolve(&self, element: &Tree) -> Option<Color> {
        element.dismiss_attributes(&["theme", "rgb", "indexed", "auto", "tint"]);
        let from = |colors: &[Color], name| colors.get(element.number::<usize>(name)?).copied();
        let color = from(&self.theme, "theme")
            .or_else(|| Color::parse(&element.get("rgb")?))
            .or_else(|| from(&self.palette, "indexed"))
            .or_else(|| {
                (element.number("indexed") == Some(WINDOW_BACKGROUND)).then_some(Color::WHITE)
            })?;
        Some(match element.number::<f64>("tint") {
            Some(tint) if tint.abs() > 0.0 => tinted(color, tint.clamp(-1.0, 1.0)),
            _ => color,
        })
    }
}

/// Excel counts hue, lightness and saturation in whole steps from 0 to this, as Windows does.
const STEPS: i32 = 240;

fn rounded_quotient(dividend: i32, divisor: i32) -> i32 {
    (dividend + divisor / 2) / divisor
}

/// Moves a color's lightness toward black or white, rounding where Excel does.
fn tinted(color: Color, tint: f64) -> Color {
    let [hue, lightness, saturation] = hue_lightness_saturation(color);
    let scaled = |steps: i32| (f64::from(steps) * (1.0 - tint.abs())) as i32;
    let lightness = scaled(lightness) + if tint > 0.0 { STEPS - scaled(STEPS) } else { 0 };
    let high = if lightness <= STEPS / 2 {
        rounded_quotient(lightness * (STEPS + saturation), STEPS)
    } else {
        lightness + saturation - rounded_quotient(lightness * saturation, STEPS)
    };
    let low = 2 * lightness - high;
    let sixth = STEPS / 6;
    Color::from_channels([hue + 2 * sixth, hue, hue - 2 * sixth].map(|hue| {
        // A channel rises for a sixth of the circle, stays for two, and falls for one.
        let hue = hue.rem_euclid(STEPS);
        let rise = hue.min(4 * sixth - hue).clamp(0, sixth);
        rounded_quotient((low + rounded_quotient((high - low) * rise, sixth)) * 255, STEPS) as u8
    }))
}

fn hue_lightness_saturation(color: Color) -> [i32; 3] {
    let [red, green, blue] = color.channels().map(i32::from);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let (sum, spread) = (most + least, most - least);
    let lightness = rounded_quotient(sum * STEPS, 510);
    if spread == 0 {
        return [0, lightness, 0];
    }
    let room = if lightness <= STEPS / 2 { sum } else { 510 - sum };
    let lack = |channel: i32| rounded_quotient((most - channel) * (STEPS / 6), spread);
    let hue = if red == most {
        lack(blue) - lack(green)
    } else if green == most {
        STEPS / 3 + lack(red) - lack(blue)
    } else {
        2 * STEPS / 3 + lack(green) - lack(red)
    };
    [hue, lightness, rounded_quotient(spread * STEPS, room)]
}

#[cfg(test)]
mod tests {
    use super::*;

    // As Excel is reported to show them.
    #[test]
    fn tints_match_excel() {
        for (color, tint, shown) in [
            (0xDAB6BA, 0.7999, 0xF8EFF0),
            (0x4F81BD, 0.59999, 0xB8CCE4),
            (0x4F81BD, -0.24997, 0x366092),
            (0x5B9BD5, 0.79998, 0xDDEBF7),
            (0xED7D31, -0.74999, 0x411D05),
            (0xFFFFFF, -0.14999, 0xD9D9D9),
            (0x000000, 0.49998, 0x808080),
        ] {
            assert_eq!(tinted(Color(color), tint), Color(shown));
        }
    }
}
