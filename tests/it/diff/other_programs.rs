//! A report stays the same when other programs save it, or write it.

use rust_xlsxwriter::{Chart, ChartType};

use super::reports::{bytes, sheet};
use crate::other_programs::{run, save_with_libreoffice};
use crate::support::{Sandbox, assert_has, project};

#[test]
#[ignore = "needs LibreOffice, Gnumeric, and Python with XlsxWriter and openpyxl"]
fn a_report_matches_its_saves_by_other_programs() {
    let sandbox = Sandbox::new();
    run(&sandbox, "python3", &[project("tests/it/diff/report.py").to_str().unwrap()]);
    save_with_libreoffice(&sandbox, "xlsx", &["report.xlsx".into()]);
    run(&sandbox, "ssconvert", &["report.xlsx", "gnumeric.xlsx"]);

    for old in ["report.xlsx", "openpyxl.xlsx", "port.xlsx"] {
        for new in ["openpyxl.xlsx", "saved/report.xlsx"] {
            assert_eq!(sandbox.ok(&format!("diff {old} {new} --compare all")), "2 sheets match\n");
        }
        // Gnumeric really does change fonts, and drops data bars, color scales and the prefix of CONCAT.
        sandbox
            .ok(&format!("diff {old} gnumeric.xlsx --compare values,fills,formulas --ignore *!G6"));
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn a_chart_that_libreoffice_restyles_differs_only_as_it_is_stored() {
    let (sandbox, mut sheet) = (Sandbox::new(), sheet("S", "a | 1 | 4\nb | 2 | 5"));
    let mut chart = Chart::new(ChartType::Column);
    chart.add_series().set_name("First").set_categories("S!$A$1:$A$2").set_values("S!$B$1:$B$2");
    chart.add_series().set_values("S!$C$1:$C$2");
    chart.title().set_name("Sales");
    chart.y_axis().set_name("Euros");
    sheet.insert_chart(3, 1, &chart).unwrap();
    sandbox.write("report.xlsx", bytes([sheet]));
    save_with_libreoffice(&sandbox, "xlsx", &["report.xlsx".into()]);
    assert_has(&sandbox.differs("diff report.xlsx saved/report.xlsx"), "`--skip other`");
    sandbox.ok("diff report.xlsx saved/report.xlsx --skip other");
}
