//! The formulas of .ods files, respelled as .xlsx spells formulas.

use crate::model::address::Area;
use crate::sheet::formula::{NEWER, in_brackets};

/// `of:=SUM([$Sales.A1:.A9];1)` gives `SUM(Sales!A1:A9,1)`.
pub(super) fn respelled(formula: &str) -> String {
    let body = match formula.split_once('=') {
        Some((prefix, body)) if prefix.is_empty() || prefix.ends_with(':') => body,
        _ => formula,
    };
    let mut text = String::with_capacity(body.len());
    let (mut in_text, mut in_name, mut reference_start) = (false, false, None);
    for (at, letter) in body.char_indices() {
        match (reference_start, letter) {
            (Some(_), '\'') => in_name = !in_name,
            (Some(start), ']') if !in_name => {
                text += &reference(&body[start..at]);
                reference_start = None;
            }
            (Some(_), _) => {}
            (None, '"') => {
                in_text = !in_text;
                text.push(letter);
            }
            (None, _) if in_text => text.push(letter),
            (None, '[') => reference_start = Some(at + 1),
            (None, ';' | '~') => text.push(','),
            (None, '|') => text.push(';'),
            // This may mark a defined name.
            (None, '$') if text.ends_with('$') => drop(text.pop()),
            (None, '!') if !ends_in_error(&text) => text.push(' '),
            (None, '(') => {
                let start = text
                    .trim_end_matches(|letter: char| {
                        letter.is_ascii_alphanumeric() || "._".contains(letter)
                    })
                    .len();
                let name = function(&text.split_off(start));
                text += &format!("{name}(");
            }
            (None, _) => text.push(letter),
        }
    }
    text
}

/// The functions that the standard had before Excel did.
const ADOPTED: &str = "ACOT ACOTH ARABIC BASE BINOM.DIST.RANGE BITAND BITLSHIFT BITOR BITRSHIFT BITXOR \
    COMBINA COT COTH CSC CSCH DAYS DECIMAL GAMMA GAUSS IFNA IMCOSH IMCOT IMCSC IMCSCH IMSEC IMSECH \
    IMSINH IMTAN ISFORMULA ISOWEEKNUM MUNIT NUMBERVALUE PDURATION PERMUTATIONA PHI RRI SEC SECH \
    SHEET SHEETS UNICHAR UNICODE XOR";

/// The name that an .xlsx file has for a function.
fn function(name: &str) -> String {
    let name = name.to_ascii_uppercase();
    let newer = match &*name {
        "FDIST" => "F.DIST",
        "FINV" => "F.INV",
        "FORMULA" => "FORMULATEXT",
        "SKEWP" => "SKEW.P",
        "COM.MICROSOFT.FILTER" => "_xlws.FILTER",
        "COM.MICROSOFT.SORT" => "_xlws.SORT",
        "COM.MICROSOFT.CEILING" => return "CEILING".into(),
        "COM.MICROSOFT.FLOOR" => return "FLOOR".into(),
        name if ADOPTED.split(' ').any(|adopted| adopted == name) => name,
        name => match name.strip_prefix("COM.MICROSOFT.") {
            Some(newer) => newer,
            None => return name.trim_start_matches("LEGACY.").into(),
        },
    };
    format!("{NEWER}{newer}")
}

/// Whether a `!` after `text` ends an error such as `#REF!`. Any other is the intersection.
fn ends_in_error(text: &str) -> bool {
    ["#REF", "#DIV/0", "#VALUE", "#NUM", "#NULL"].iter().any(|error| text.ends_with(error))
}

/// Splits at each `separator` that is not in a sheet's quoted name.
fn split_outside_names(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut in_name = false;
    text.split(move |letter| {
        in_name ^= letter == '\'';
        letter == separator && !in_name
    })
}

/// The sheet, which may be empty, and the cell of `$Sales.A1`.
fn sheet_and_cell(end: &str) -> (&str, &str) {
    let (sheet, cell) = end.rsplit_once('.').unwrap_or(("", end));
    (sheet.trim_start_matches('$'), cell)
}

fn reference(text: &str) -> String {
    let (file, text) = match text.strip_prefix('\'').and_then(|rest| rest.split_once("'#")) {
        Some((file, rest)) => (in_brackets(file), rest),
        None => (String::new(), text),
    };
    let (mut sheets, cells): (Vec<_>, Vec<_>) =
        split_outside_names(text, ':').map(sheet_and_cell).unzip();
    sheets.retain(|sheet| !sheet.is_empty());
    sheets.dedup();
    let mark = if sheets.is_empty() { "" } else { "!" };
    let (sheets, cells) = (sheets.join(":"), cells.join(":"));
    match sheets.strip_prefix('\'') {
        Some(quoted) => format!("'{file}{quoted}!{cells}"),
        None => format!("{file}{sheets}{mark}{cells}"),
    }
}

/// A list such as `Sales.A1:Sales.B2 Sales.D4`, as a formula.
pub(super) fn ranges(list: &str) -> String {
    split_outside_names(list, ' ').map(reference).collect::<Vec<_>>().join(",")
}

/// The name of the sheet that such a list starts on.
pub(super) fn sheet_of(list: &str) -> String {
    let (sheet, _) = sheet_and_cell(split_outside_names(list, ':').next().unwrap_or_default());
    let quoted = sheet.strip_prefix('\'').and_then(|name| name.strip_suffix('\''));
    quoted.map_or_else(|| sheet.into(), |name| name.replace("''", "'"))
}

/// The cells of a list such as `Sales.A1:Sales.B2 Sales.D4`.
pub(super) fn areas(list: &str) -> impl Iterator<Item = Area> {
    split_outside_names(list, ' ').filter_map(|range| {
        let cells: Vec<_> =
            split_outside_names(range, ':').map(|end| sheet_and_cell(end).1).collect();
        Area::parse(&cells.join(":"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_and_separators_change_and_text_does_not() {
        for (theirs, ours) in [
            ("of:=SUM([$Sales.$A$1:.$A$9];[.B2])", "SUM(Sales!$A$1:$A$9,B2)"),
            ("of:=[$'a]: b.'.A1]&\"[.A1];\"", "'a]: b.'!A1&\"[.A1];\""),
            ("of:=COM.MICROSOFT.CONCAT({1;2|3;4};#REF!)", "_xlfn.CONCAT({1,2;3,4},#REF!)"),
            ("[.A1]=2", "A1=2"),
            ("of:=$$Rate*2", "Rate*2"),
            (
                "LEGACY.NORMSDIST(XOR(FORMULA([.A1])))",
                "NORMSDIST(_xlfn.XOR(_xlfn.FORMULATEXT(A1)))",
            ),
            ("['a.xlsx'#$B.C1]+['a.xlsx'#$'B C'.D1]", "[a.xlsx]B!C1+'[a.xlsx]B C'!D1"),
        ] {
            assert_eq!(respelled(theirs), ours);
        }
    }
}
