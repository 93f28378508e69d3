//! Formulas, their stored results, and references that move.

use cellreplay::{Aspect, Diff};
use rust_xlsxwriter::Workbook;

use super::reports::{NOTHING, all, between, book, calculated, compare, edited, messages, sheet};
use crate::ods::one_cell;

#[test]
fn a_result_that_cannot_be_trusted_is_compared_as_a_formula() {
    let of = |cell: &str| book(&[("S", &format!("2\n3\n{cell}"))]);
    let found = |old: &[u8], new: &[u8]| messages(&Diff::new(), old, new);
    assert_eq!(found(&of("=A1+A2"), &of("=A1*A2")), ["S, A3: old =A1+A2; new =A1*A2"]);
    assert_eq!(found(&of("=A1+A2"), &of("")), ["S, A3: old =A1+A2; new no value"]);
    assert_eq!(found(&of("=A1+A2"), &of("0")), ["S, A3: old =A1+A2; new 0"]);
    assert_eq!(found(&of("=A1+A2"), &calculated(&of("=A1+A2 -> 5"))), NOTHING);
}

#[test]
fn a_trusted_result_passes_and_the_other_formula_is_mentioned() {
    let [old, new] = ["=A1+A2 -> 4", "=A1*A2 -> 4"]
        .map(|cell| calculated(&book(&[("S", &format!("2\n2\n{cell}"))])));
    let verdict = compare(&Diff::new().aspects(&[Aspect::Values]), &old, &new);
    assert_eq!(verdict.to_string(), "1 sheet matches\nAlso different, but not compared: formulas");
    assert_eq!(verdict.also_differing(), [Aspect::Formulas]);
    let verdict = compare(&all(), &old, &new);
    assert_eq!(verdict.differences()[0].found().unwrap().formula(), Some("=A1*A2"));
}

#[test]
fn a_shared_formula_is_the_same_as_its_copies() {
    let old = book(&[("S", "1 | =A1*$A$1\n2 | =A2*$A$1")]);
    let new = edited(&old, |book| {
        book.replace_in_sheet("S", "<f>A1*", r#"<f t="shared" ref="B1:B2" si="0">A1*"#);
        book.replace_in_sheet("S", "<f>A2*$A$1</f>", r#"<f t="shared" si="0"/>"#);
    });
    assert_eq!(messages(&all(), &old, &new), NOTHING);
}

const LEDGER: &str = "a | 1 | =B1\nb | 2 | =C1+B2\nc | 3 | =C2+B3\nsum | =SUM(B1:B3)";

#[test]
fn references_that_moved_with_their_cells_are_no_difference() {
    let middle = "a | 1 | =B1\nx | 9 | =C1+B2\nb | 2 | =C2+B3\nc | 3 | =C3+B4\nsum | =SUM(B1:B4)";
    assert_eq!(between(LEDGER, middle), ["S, row 2 is inserted"]);
    assert_eq!(between(middle, LEDGER), ["S, row 2 is deleted"]);
    let end = "a | 1 | =B1\nb | 2 | =C1+B2\nc | 3 | =C2+B3\nx | 9 | =C3+B4\nsum | =SUM(B1:B4)";
    assert_eq!(between(LEDGER, end), ["S, row 4 is inserted"]);
    let right = "| a | 1 | =C1\n| b | 2 | =D1+C2\n| c | 3 | =D2+C3\n| sum | =SUM(C1:C3)";
    assert_eq!(between(LEDGER, right), ["S, column A is inserted"]);
    assert_eq!(
        between("=SUM(B2:B99)\na | 1", "=SUM(B2:B99)\nb | 2\na | 1"),
        ["S, row 2 is inserted"]
    );
}

#[test]
fn a_reference_that_stayed_while_its_cell_moved_is_a_difference() {
    let found =
        between("a | 1\nb | 2\nsum | =SUM(B1:B2)", "a | 1\nx | 9\nb | 2\nsum | =SUM(B1:B2)");
    assert_eq!(found, ["S, row 2 is inserted", "S, B4 (was B3): old =SUM(B1:B2); new =SUM(B1:B2)"]);
}

#[test]
fn references_follow_other_sheets_and_their_names() {
    let old = book(&[("Top", "=Data!B2 | =SUM(Data!B:B)"), ("Data", "a | 1\nb | 2\nc | 3")]);
    let new = |cell: &str| {
        let top = format!("='My data'!{cell} | =SUM('My data'!B:B)");
        book(&[("Top", &top), ("My data", "x | 9\na | 1\nb | 2\nc | 3")])
    };
    let moves = ["Sheet `Data` is renamed to `My data`", "My data, row 1 is inserted"];
    assert_eq!(messages(&all(), &old, &new("B3")), moves);
    assert_eq!(messages(&all(), &old, &new("B2"))[0], "Top, A1: old =Data!B2; new ='My data'!B2");
}

#[test]
fn rows_that_move_where_nothing_is_compared_fail_no_reference_to_them() {
    let old = book(&[("Top", "=Log!A2"), ("Log", "a\nb\nc")]);
    for top in ["=Log!A2", "=Log!A3"] {
        let new = book(&[("Top", top), ("Log", "x\na\nb\nc")]);
        assert_eq!(messages(&all().ignore("Log"), &old, &new), NOTHING);
        assert_eq!(messages(&Diff::new().aspects(&[Aspect::Formulas]), &old, &new), NOTHING);
    }
}

#[test]
fn a_name_that_means_other_cells_is_a_difference() {
    let of = |rows: &str, cell: &str| {
        let mut workbook = Workbook::new();
        workbook
            .define_name("Rate", &format!("=S!{cell}"))
            .unwrap()
            .push_worksheet(sheet("S", rows));
        workbook.save_to_buffer().unwrap()
    };
    let old = of("1\n2\n=Rate", "$A$1");
    let found = messages(&Diff::new(), &old, &of("1\n2\n=Rate", "$A$2"));
    assert_eq!(found, ["The name `Rate`: old =S!$A$1; new =S!$A$2"]);
    assert_eq!(messages(&all(), &old, &of("\n1\n2\n=Rate", "$A$2")), ["S, row 1 is inserted"]);
}

#[test]
fn another_workbook_is_known_by_its_file_and_not_by_its_number() {
    let linked = |files: [&str; 2], formula: &str| {
        edited(&book(&[("S", formula)]), |book| {
            let mut list = String::new();
            for (number, file) in files.iter().enumerate() {
                let link = format!(
                    r#"<Relationship Id="l{number}" Type="x/externalLink" Target="{number}.xml"/></Rel"#
                );
                book.replace("xl/_rels/workbook.xml.rels", "</Rel", &link);
                list += &format!(r#"<externalReference r:id="l{number}"/>"#);
                book.0.insert(
                    format!("xl/{number}.xml"),
                    r#"<externalLink><externalBook r:id="f"/></externalLink>"#.into(),
                );
                let file = format!(
                    r#"<Relationships><Relationship Id="f" Type="x/externalLinkPath" Target="{file}" TargetMode="External"/></Relationships>"#
                );
                book.0.insert(format!("xl/_rels/{number}.xml.rels"), file);
            }
            book.replace(
                "xl/workbook.xml",
                "<calcPr",
                &format!("<externalReferences>{list}</externalReferences><calcPr"),
            );
        })
    };
    let old = linked(["east.xlsx", "west.xlsx"], "=[1]Rates!A1");
    assert_eq!(
        messages(&all(), &old, &linked(["west.xlsx", "east.xlsx"], "=[2]Rates!A1")),
        NOTHING
    );
    assert_eq!(
        messages(&all(), &old, &linked(["west.xlsx", "east.xlsx"], "=[1]Rates!A1")),
        ["S, A1: old =[east.xlsx]Rates!A1; new =[west.xlsx]Rates!A1"]
    );
}

#[test]
fn a_result_that_a_library_was_given_is_compared() {
    let [none, right, wrong] =
        ["", " -> 5", " -> 999"].map(|result| book(&[("S", &format!("5 | =A1{result}"))]));
    assert_eq!(messages(&all(), &right, &wrong), ["S, B1: old 5; new 999"]);
    assert_eq!(messages(&all(), &right, &none).len(), 1);
    assert_eq!(messages(&all(), &calculated(&right), &wrong).len(), 1);
    assert_eq!(messages(&all(), &calculated(&right), &right), NOTHING);
}

#[test]
fn a_librarys_zeros_prove_nothing_even_if_the_file_does_not_say_so() {
    let values = Diff::new().aspects(&[Aspect::Values]);
    for (rest, settings) in [("", ""), ("| =1 -> 1", r#"calcMode="manual" calcOnSave="0""#)] {
        let [old, new] = ["SUM", "MAX"].map(|function| {
            edited(&book(&[("S", &format!("1 | 2 | ={function}(A1:B1) {rest}"))]), |book| {
                book.replace("xl/workbook.xml", r#"fullCalcOnLoad="1""#, settings);
            })
        });
        assert_eq!(messages(&values, &old, &new), ["S, C1: old =SUM(A1:B1); new =MAX(A1:B1)"]);
    }
}

#[test]
fn a_truth_value_matches_however_libreoffice_stores_it() {
    let typed = |cell: &str| {
        calculated(&edited(&book(&[("S", "")]), |book| book.edit_row("S", 1, |_| cell.into())))
    };
    let saved = typed(r#"<c t="b"><f>TRUE()</f><v>1</v></c>"#);
    for old in [r#"<c t="b"><v>1</v></c>"#, "<c><f>TRUE</f></c>"] {
        assert_eq!(messages(&all(), &typed(old), &saved), NOTHING);
    }
    let number = r#"table:formula="of:=TRUE()" office:value-type="float" office:value="1""#;
    for (text, count) in [("TRUE", 0), ("WAHR", 0), ("1", 1)] {
        let found =
            messages(&Diff::new().aspects(&[Aspect::Values]), &saved, &one_cell(number, text));
        assert_eq!(found.len(), count, "{text}");
    }
}

#[test]
fn the_cells_that_a_formula_fills_are_part_of_it() {
    let holding = |formula: &str| {
        edited(&book(&[("S", "")]), |book| book.edit_row("S", 1, |_| format!("<c>{formula}</c>")))
    };
    let [short, long] =
        ["A1", "A1:A2"].map(|cells| holding(&format!(r#"<f t="array" ref="{cells}">B1:B2</f>"#)));
    assert_eq!(
        messages(&all(), &long, &short)[0],
        "S, A1: old ={B1:B2} over A1:A2; new ={B1:B2} over A1"
    );
    let [across, down] = [1, 0]
        .map(|is_row| holding(&format!(r#"<f t="dataTable" ref="A1" dtr="{is_row}" r1="C1"/>"#)));
    assert_eq!(messages(&all(), &across, &down), ["S, A1: old ={TABLE(C1,)}; new ={TABLE(,C1)}"]);

    let spilling = book(&[("S", "=UNIQUE(B1:B2)")]);
    let fixed = edited(&spilling, |book| book.replace_in_sheet("S", r#" cm="1""#, ""));
    assert_eq!(
        messages(&all(), &spilling, &fixed),
        ["S, A1: old ={_xlfn.UNIQUE(B1:B2)}, which spills; new ={_xlfn.UNIQUE(B1:B2)} over A1"]
    );
}
