//! A date is compared as its number, however it is stored.

use cellreplay::{Aspect, Diff};
use rust_xlsxwriter::Format;

use super::reports::{NOTHING, bytes, edited, messages, sheet};
use crate::ods::one_cell;

fn formatted(number: f64, code: &str) -> Vec<u8> {
    let mut sheet = sheet("S", "");
    sheet.write_with_format(0, 0, number, &Format::new().set_num_format(code)).unwrap();
    bytes([sheet])
}

fn values(old: &[u8], new: &[u8]) -> Vec<String> {
    messages(&Diff::new().aspects(&[Aspect::Values]).tolerance(0.5), old, new)
}

#[test]
fn one_moment_matches_in_every_spelling() {
    let noon = formatted(45_356.5, "yyyy-mm-dd h:mm");
    let as_text = |text: &str| {
        edited(&noon, |book| {
            book.replace_in_sheet("S", "><v>45356.5<", &format!(" t=\"d\"><v>{text}<"));
        })
    };
    let from_1904 = edited(&formatted(43_894.5, "yyyy-mm-dd"), |book| {
        book.replace("xl/workbook.xml", "<workbookPr ", r#"<workbookPr date1904="1" "#);
    });
    for same in [
        as_text("2024-03-05T12:00:00.000Z"),
        as_text("2024-03-05T11:59:59.99999999999999975"),
        from_1904,
        formatted(45_356.5, "0.0"),
        one_cell(r#"office:value-type="date" office:date-value="2024-03-05T12:00:00""#, ""),
    ] {
        assert_eq!(values(&noon, &same), NOTHING);
    }
    assert_eq!(
        values(&noon, &as_text("2024-03-05T12:00:00.001")),
        ["S, A1: old 2024-03-05 12:00:00; new 2024-03-05 12:00:00.001"]
    );
}

#[test]
fn a_moment_that_excel_cannot_show_is_still_its_number() {
    let time = |length: &str| {
        one_cell(&format!(r#"office:value-type="time" office:time-value="{length}""#), "")
    };
    assert_eq!(values(&formatted(1.25, "h:mm"), &time("PT30H00M00S")), NOTHING);
    assert_eq!(values(&formatted(1.0 / 32.0, "h:mm"), &time("P0Y0M0DT0H45M0.000S")), NOTHING);
    let early = one_cell(r#"office:value-type="date" office:date-value="1850-01-02""#, "");
    assert_eq!(values(&formatted(-18_259.0, "yyyy-mm-dd"), &early), NOTHING);
    let [late, later] = [2_958_470.0, 2_958_480.0].map(|days| formatted(days, "yyyy-mm-dd"));
    assert_eq!(values(&late, &later).len(), 1);
}
