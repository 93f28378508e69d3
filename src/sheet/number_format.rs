//! Whether a number format leaves a value readable as itself, or makes a date of it.
//!
//! This does not print values. It knows the formats that only decorate one, such as `#,##0.00` and
//! `$0`, and those that show nothing. It takes every other to change the value.

use super::style::GENERAL;
use crate::model::color::Color;
use crate::model::value::ValueRef;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// The value reads as itself, in this color if the format gives one.
    Keeps(Option<Color>),
    Hides,
    Changes,
}

/// Excel's palette starts with these, and formats may name them.
const COLORS: [(&str, u32); 8] = [
    ("black", 0x000000),
    ("white", 0xFFFFFF),
    ("red", 0xFF0000),
    ("green", 0x00FF00),
    ("blue", 0x0000FF),
    ("yellow", 0xFFFF00),
    ("magenta", 0xFF00FF),
    ("cyan", 0x00FFFF),
];

/// One of the parts of a format that semicolons divide.
#[derive(Default)]
struct Section {
    /// The fixed text before the value, and after it.
    before: String,
    after: String,
    /// What stands for the value, such as `#,##0.0`. It is `@` for text and for `General`.
    pattern: String,
    takes_text: bool,
    /// Whether it makes a date, a percentage or anything else that is not the value.
    converts: bool,
    /// Those that make it so, in lower case, with a `[` for a unit of a duration such as `[h]`.
    letters: String,
    color: Option<Color>,
    /// Such as `>=100`.
    condition: Option<String>,
}

/// What a format takes a number for. A duration counts as an amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    Amount,
    TimeOfDay,
    Date,
}

pub(super) fn quantity(code: &str) -> Quantity {
    let letters = sections(code).swap_remove(0).letters;
    let has = |units: &[&str]| units.iter().any(|unit| letters.contains(unit));
    match () {
        () if has(&["["]) => Quantity::Amount,
        // The last two are a weekday in East Asia, and the Buddhist year.
        () if has(&["y", "d", "aaa", "bb"]) => Quantity::Date,
        () if has(&["h", "s"]) => Quantity::TimeOfDay,
        () if has(&["m"]) => Quantity::Date,
        () => Quantity::Amount,
    }
}

pub(super) fn effect(code: &str, value: ValueRef<'_>) -> Effect {
    match value {
        _ if code == GENERAL => Effect::Keeps(None),
        ValueRef::Number(number) => on_number(&sections(code), number),
        ValueRef::Text(_) => on_text(&sections(code)),
        ValueRef::Empty | ValueRef::Date(_) | ValueRef::Other(_) => Effect::Keeps(None),
    }
}

fn on_text(sections: &[Section]) -> Effect {
    let last = sections.last().filter(|section| section.takes_text);
    let Some(section) = sections.get(3).or(last) else { return Effect::Keeps(None) };
    let is_bare = section.before.trim().is_empty() && section.after.trim().is_empty();
    match section.pattern.as_str() {
        "" if is_bare => Effect::Hides,
        "@" if is_bare => Effect::Keeps(section.color),
        _ => Effect::Changes,
    }
}

fn on_number(sections: &[Section], number: f64) -> Effect {
    let numeric: Vec<&Section> = sections.iter().take(3).filter(|part| !part.takes_text).collect();
    let usual_condition = |place: usize| match (place, numeric.len() - place) {
        (_, 1) => true,
        (0, 2) => number >= 0.0,
        (0, _) => number > 0.0,
        _ => number < 0.0,
    };
    let chosen = numeric.iter().enumerate().find(|&(place, section)| {
        section
            .condition
            .as_ref()
            .map_or_else(|| usual_condition(place), |test| holds(test, number))
    });
    let Some((place, section)) = chosen else {
        return if numeric.is_empty() { Effect::Keeps(None) } else { Effect::Changes };
    };
    let Section { before, after, pattern, .. } = section;
    let (text, is_zero) = (format!("{before}{after}"), number.abs() < f64::MIN_POSITIVE);
    if section.converts {
        return Effect::Changes;
    }
    if pattern.is_empty() || (is_zero && !pattern.contains(['0', '@'])) {
        // Accountants' formats show 0 as a dash.
        return match text
            .trim_matches(|letter: char| letter.is_whitespace() || "$€£¥".contains(letter))
        {
            "" => Effect::Hides,
            "-" if is_zero => Effect::Keeps(section.color),
            fixed if fixed == number.to_string() => Effect::Keeps(section.color),
            _ => Effect::Changes,
        };
    }
    // Only the first section puts a minus sign of its own.
    let has_sign = before.contains(['-', '(']) || after.trim() == "-";
    let keeps_sign = has_sign == (number < 0.0 && place > 0);
    let is_scaled = pattern.ends_with(',') || pattern.contains(",.");
    let is_rounded = number.fract() != 0.0 && pattern != "@";
    let is_repeated = pattern.contains('@') && pattern != "@";
    // A word beside the number is harmless. A letter that touches it, as in `5k`, is not.
    let has_suffix = after.starts_with(char::is_alphabetic);
    let adds_digits =
        text.contains(|letter: char| letter.is_numeric() || letter == '%') || before.ends_with('.');
    if keeps_sign && !(is_scaled || is_rounded || is_repeated || has_suffix || adds_digits) {
        Effect::Keeps(section.color)
    } else {
        Effect::Changes
    }
}

fn holds(condition: &str, number: f64) -> bool {
    let limit = condition.trim_start_matches(['<', '>', '=']);
    let operator = &condition[..condition.len() - limit.len()];
    let order = limit.trim().parse().ok().and_then(|limit: f64| number.partial_cmp(&limit));
    order.is_some_and(|order| match order {
        std::cmp::Ordering::Less => operator.contains('<'),
        std::cmp::Ordering::Equal => operator.contains('='),
        std::cmp::Ordering::Greater => operator.contains('>'),
    })
}

fn sections(code: &str) -> Vec<Section> {
    let (mut sections, mut section, mut rest) = (Vec::new(), Section::default(), code.chars());
    while let Some(letter) = rest.next() {
        let mut up_to =
            |end: char| rest.by_ref().take_while(|&next| next != end).collect::<String>();
        match letter {
            ';' => sections.push(std::mem::take(&mut section)),
            '"' => section.add_text(&up_to('"')),
            '[' => section.add_bracket(&up_to(']')),
            // The next letter is fixed text, or is repeated to fill the cell.
            '\\' | '*' => section.add_text(&rest.next().map(String::from).unwrap_or_default()),
            // A space as wide as the next letter.
            '_' => section.add_text(rest.next().map_or("", |_| " ")),
            '0' | '#' | '?' | '.' | ',' | '@' => {
                section.takes_text |= letter == '@';
                section.add_to_pattern(letter);
            }
            'G' | 'g'
                if rest.as_str().get(..6).is_some_and(|end| end.eq_ignore_ascii_case("eneral")) =>
            {
                rest.nth(5);
                section.add_to_pattern('@');
            }
            _ if letter.is_ascii_alphabetic() || letter == '/' => {
                section.converts = true;
                section.letters.push(letter.to_ascii_lowercase());
            }
            _ => section.add_text(letter.encode_utf8(&mut [0; 4])),
        }
    }
    sections.push(section);
    sections
}

impl Section {
    fn add_text(&mut self, text: &str) {
        if self.pattern.is_empty() { &mut self.before } else { &mut self.after }.push_str(text);
    }

    fn add_to_pattern(&mut self, letter: char) {
        // Text among the digits may only group them.
        let between = std::mem::take(&mut self.after);
        self.converts |= between.contains(|letter: char| !letter.is_whitespace() && letter != '\'');
        self.pattern.push(letter);
    }

    fn add_bracket(&mut self, content: &str) {
        let name = content.to_lowercase();
        let numbered =
            name.strip_prefix("color").and_then(|number| number.trim().parse::<usize>().ok());
        let named = COLORS.iter().find(|(known, _)| *known == name);
        if let Some(currency) = content.strip_prefix('$') {
            self.add_text(currency.split('-').next().unwrap_or_default());
        } else if content.starts_with(['<', '>', '=']) {
            self.condition = Some(content.into());
        } else if content.starts_with('#') {
            // Only the number styles of .ods files name a color in this way.
            self.color = Color::parse(content);
        } else if let Some(&(_, color)) = named.or_else(|| COLORS.get(numbered?.checked_sub(1)?)) {
            self.color = Some(Color(color));
        } else {
            self.converts |= numbered.is_none();
            if name.trim_matches(['h', 'm', 's']).is_empty() {
                self.letters.push('[');
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Effect::{Changes, Hides, Keeps};
    use super::*;

    const ACCOUNTING: &str = r#"_(* #,##0.00_);_(* \(#,##0.00\);_(* "-"??_);_(@_)"#;

    #[test]
    fn only_the_letters_of_a_calendar_or_a_clock_make_a_date() {
        for (expected, codes) in [
            (Quantity::Date, &["d-mmm", "MMM", "[$-409]yyyy h:mm", "aaa"][..]),
            (Quantity::TimeOfDay, &["h:mm AM/PM", "mm:ss.0"]),
            (
                Quantity::Amount,
                &["General", "[h]:mm", "[Red]0 \"days\"", r"0\h", "0.0E+0", "BOOLEAN"],
            ),
        ] {
            for code in codes {
                assert_eq!(quantity(code), expected, "{code}");
            }
        }
    }

    #[test]
    fn formats_that_only_decorate_keep_a_value() {
        let codes = ["0", "#,##0", "0.00", "000000", "@", "# ##0", "[$€-407]0", r#"0" points""#];
        for code in codes.into_iter().chain([ACCOUNTING, "general", "0;-0;0", "[>5]0;General"]) {
            for value in [0.0, 7.0, 1234.0, -5.0].map(ValueRef::Number) {
                let is_unsigned = code.starts_with("[>") && value == ValueRef::Number(-5.0);
                assert!(is_unsigned || effect(code, value) == Keeps(None), "{code} {value:?}");
            }
            assert_eq!(effect(code, ValueRef::Text("A")), Keeps(None), "{code}");
        }
    }

    #[test]
    fn other_formats_hide_change_or_color_it() {
        for (code, number, expected) in [
            (";;;", 5.0, Hides),
            ("#", 0.0, Hides),
            ("#", 5.0, Keeps(None)),
            ("0;-0;", 0.0, Hides),
            ("\"9999\"", 5.0, Changes),
            ("0%", 0.0, Changes),
            ("0\\0", 5.0, Changes),
            ("0,", 5000.0, Changes),
            ("0\"k\"", 5.0, Changes),
            ("-0", 5.0, Changes),
            ("0;0", -5.0, Changes),
            ("0\\.0", 15.0, Changes),
            ("GeneralGeneral", 5.0, Changes),
            ("[=5]\"6\";0", 5.0, Changes),
            ("[=5]\"6\";0", 4.0, Keeps(None)),
            ("[h]", 5.0, Changes),
            ("[White]0", 5.0, Keeps(Some(Color::WHITE))),
        ] {
            assert_eq!(effect(code, ValueRef::Number(number)), expected, "{code}");
        }
        for (code, expected) in
            [(";;;", Hides), (";;;\"B\"", Changes), ("@@", Changes), ("0%", Keeps(None))]
        {
            assert_eq!(effect(code, ValueRef::Text("A")), expected, "{code}");
        }
    }
}
