//! The settings of a sheet and of a workbook: panes, filters, outlines, protection and printing.

use super::leftovers::Collector;
use super::relationships::Part;
use super::texts::unescaped;
use crate::model::address::{Address, Area, LAST_COLUMN, LAST_ROW};
use crate::model::digest::Digest;
use crate::model::error::Result;
use crate::sheet::aspect::Aspect;
use crate::sheet::feature::{Fact, Feature};

use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// An attribute that is true or false, what a person calls it, and whether it is true unless it is given.
pub(super) type Switch = (&'static str, &'static str, bool);
/// The same for an attribute that is a word or a number.
pub(super) type Choice = (&'static str, &'static str, &'static str);

/// The left, right, top and bottom margins that programs give a new sheet, in inches.
const USUAL_MARGINS: [[f32; 4]; 8] = [
    [0.7, 0.7, 0.75, 0.75],     // Excel, XlsxWriter and most libraries
    [0.7, 0.7, 0.7874, 0.7874], // Excel in some countries
    [0.5118, 0.5118, 0.7874, 0.7874],
    [0.75, 0.75, 1.0, 1.0],           // openpyxl, and Excel 2003
    [0.7875, 0.7875, 1.0528, 1.0528], // LibreOffice
    [0.7875, 0.7875, 1.025, 1.025],
    [0.748, 0.748, 0.984, 0.984],
    [1.0, 1.0, 1.6667, 1.6667], // Gnumeric
];

/// What a protected sheet forbids.
const LOCKS: [Switch; 15] = [
    ("selectLockedCells", "lock on selecting locked cells", false),
    ("selectUnlockedCells", "lock on selecting unlocked cells", false),
    ("formatCells", "lock on formatting cells", true),
    ("formatColumns", "lock on formatting columns", true),
    ("formatRows", "lock on formatting rows", true),
    ("insertColumns", "lock on inserting columns", true),
    ("insertRows", "lock on inserting rows", true),
    ("insertHyperlinks", "lock on inserting links", true),
    ("deleteColumns", "lock on deleting columns", true),
    ("deleteRows", "lock on deleting rows", true),
    ("sort", "lock on sorting", true),
    ("autoFilter", "lock on filtering", true),
    ("pivotTables", "lock on pivot tables", true),
    ("objects", "lock on objects", false),
    ("scenarios", "lock on scenarios", false),
];

impl Feature {
    fn setting(kind: &'static str) -> Self {
        Self::new(Aspect::Settings, kind)
    }

    pub(super) fn with_switches(mut self, element: Option<&Tree>, switches: &[Switch]) -> Self {
        for &(attribute, name, usual) in switches {
            let is_on = element.and_then(|element| element.flag(attribute)).unwrap_or(usual);
            self.add(name, Fact::switch(is_on));
        }
        self
    }

    pub(super) fn with_choices(mut self, element: Option<&Tree>, choices: &[Choice]) -> Self {
        for &(attribute, name, usual) in choices {
            let given = element
                .and_then(|element| element.get(attribute))
                .filter(|given| given != "default");
            let given = given.map(|given| {
                given.parse::<f64>().map_or(given.into(), |number| number.to_string())
            });
            self.add(name, given.map_or(Fact::words(usual), Fact::words));
        }
        self
    }
}

pub(super) fn collect_of_sheet(sheet: &Part, collector: &mut Collector<'_>) -> Result<()> {
    let root = &sheet.root;
    let tab = root
        .at(&["sheetPr", "tabColor"])
        .and_then(|color| collector.catalog.styles.colors.resolve(color));
    let view = root.at(&["sheetViews", "sheetView"]);
    let outline = [
        ("summaryBelow", "summary rows below", true),
        ("summaryRight", "summary columns at the right", true),
    ];
    collector.features.extend([
        Feature::setting("view")
            .with("kind of sheet", Fact::words(root.name().to_owned()))
            .with_switches(
                view,
                &[("showGridLines", "gridlines", true), ("showRowColHeaders", "headings", true)],
            )
            .with_choices(view, &[("view", "mode", "normal")])
            .with("tab color", tab.map(Fact::Color)),
        panes(view),
        Feature::setting("outline")
            .with_switches(root.at(&["sheetPr", "outlinePr"]), &outline)
            .with_switches(view, &[("showOutlineSymbols", "symbols", true)]),
        printing(root),
    ]);
    collector.features.extend(page_breaks(root));
    if let Some(protection) = root.child("sheetProtection") {
        let is_on = ["sheet", "content"].map(|name| protection.flag(name)).contains(&Some(true));
        let feature = Feature::setting("protection")
            .with("password", password(protection, ""))
            .with_switches(Some(protection), &LOCKS);
        collector.features.extend(is_on.then_some(feature));
    }
    if let Some(filter) = root.child("autoFilter") {
        let cells = filter.area("ref");
        collector.features.extend(criteria(filter));
        collector.add(Feature::setting("filter").over(cells.as_slice()), filter, &sheet.links)?;
    }
    Ok(())
}

pub(super) fn of_workbook(workbook: &Tree) -> [Feature; 2] {
    let (protection, calculation) =
        (workbook.child("workbookProtection"), workbook.child("calcPr"));
    let locks = [
        ("lockStructure", "lock on the sheets", false),
        ("lockWindows", "lock on the windows", false),
    ];
    let password = protection.and_then(|protection| password(protection, "workbook"));
    let mut calculating = Feature::setting("calculation")
        .with_choices(calculation, &[("calcMode", "mode", "auto"), ("refMode", "references", "A1")])
        .with_switches(
            calculation,
            &[("fullPrecision", "full precision", true), ("iterate", "iteration", false)],
        );
    if let Some(calculation) = calculation {
        calculation.dismiss_attributes(&["iterateCount", "iterateDelta"]);
        if calculation.flag("iterate") == Some(true) {
            let limits =
                [("iterateCount", "iterations", "100"), ("iterateDelta", "least change", "0.001")];
            calculating = calculating.with_choices(Some(calculation), &limits);
        }
    }
    [
        Feature::setting("protection").with_switches(protection, &locks).with("password", password),
        calculating,
    ]
}

/// Only a hash is stored. The names of a workbook's attributes have a `prefix`.
fn password(protection: &Tree, prefix: &str) -> Option<Fact> {
    let names = ["password", "algorithmName", "hashValue", "saltValue", "spinCount"];
    let hash = names.map(|name| match prefix {
        "" => protection.string(name),
        _ => protection.string(&format!("{prefix}{}{}", name[..1].to_uppercase(), &name[1..])),
    });
    // The oldest kind is a number in hexadecimal, and 0 stands for none.
    let hash = hash[0].trim_start_matches('0').to_uppercase() + &hash[1..].concat();
    let mut digest = Digest::default();
    digest.add(hash.as_bytes());
    (!hash.is_empty()).then(|| Fact::words(format!("with the checksum {:016x}", digest.value())))
}

fn panes(view: Option<&Tree>) -> Feature {
    let feature = Feature::setting("panes");
    let Some((view, pane)) = view.and_then(|view| Some((view, view.child("pane")?))) else {
        return feature;
    };
    let [columns, rows] =
        ["xSplit", "ySplit"].map(|name| pane.number::<f32>(name).filter(|&split| split >= 1.0));
    if pane
        .read("state", |state| ["frozen", "frozenSplit"].contains(&&*state).then_some(()))
        .is_none()
    {
        // In twentieths of a point.
        let inches = [columns, rows].map(|split| split.unwrap_or(0.0) / 1_440.0);
        return feature.with("split at", columns.or(rows).map(|_| Fact::Inches(inches.into())));
    }
    // What was scrolled away when the panes were frozen can't be reached.
    let first = Address::parse(&view.string("topLeftCell")).unwrap_or_default();
    let last = |first: u32, count: f32, most: u32| first.saturating_add(count as u32 - 1).min(most);
    let rows = rows.map(|count| Area::whole_rows(first.row, last(first.row, count, LAST_ROW)));
    let columns = columns.map(|count| {
        Area::whole_columns(
            first.column,
            last(first.column.into(), count, LAST_COLUMN.into()) as u16,
        )
    });
    feature
        .with("frozen rows", rows.map(|rows| Fact::Cells(vec![rows])))
        .with("frozen columns", columns.map(|columns| Fact::Cells(vec![columns])))
}

/// What each column of a sheet's or a table's `autoFilter` lets through, at the column's heading.
pub(super) fn criteria(filter: &Tree) -> impl Iterator<Item = Feature> {
    let first =
        filter.peek("ref").and_then(|cells| Area::parse(&cells)).unwrap_or(Area::SHEET).first;
    filter.each("filterColumn").filter_map(move |column| {
        let mut values: Vec<String> = column
            .each_in("filters", "filter")
            .map(|value| format!("{:?}", value.string("val")))
            .collect();
        values.sort_unstable();
        if column.child("filters").and_then(|values| values.flag("blank")) == Some(true) {
            values.push("blank".into());
        }
        let tests = column.each_in("customFilters", "customFilter");
        values.extend(tests.map(|test| {
            format!("{} {:?}", test.get("operator").unwrap_or("equal".into()), test.string("val"))
        }));
        let needs_all =
            column.child("customFilters").and_then(|tests| tests.flag("and")) == Some(true);
        let top = column.child("top10").map(|top| {
            top.dismiss_attributes(&["filterVal"]);
            let end = if top.flag("top") == Some(false) { "bottom" } else { "top" };
            format!(
                "the {end} {}{}",
                top.string("val"),
                if top.flag("percent") == Some(true) { "%" } else { "" }
            )
        });
        values.extend(top);
        // Any other kind of criterion is compared as it is stored, with the number of its column.
        (!values.is_empty()).then(|| {
            let heading = Address::new(
                first.row,
                first.column.saturating_add(column.number("colId").unwrap_or(0)).min(LAST_COLUMN),
            );
            let shown = Fact::words(values.join(if needs_all { " and " } else { " or " }));
            Feature::setting("filtered column").at(heading).with("criterion", shown)
        })
    })
}

fn printing(sheet: &Tree) -> Feature {
    let (setup, texts) = (sheet.child("pageSetup"), sheet.child("headerFooter"));
    let is =
        |element: Option<&Tree>, name| element.and_then(|element| element.flag(name)) == Some(true);
    let orientation = if sheet.name() == "chartsheet" { "landscape" } else { "portrait" };
    let mut feature = Feature::setting("printing")
        .with_choices(
            setup,
            &[
                ("orientation", "orientation", orientation),
                ("pageOrder", "order of pages", "downThenOver"),
                ("cellComments", "comments", "none"),
                ("errors", "errors", "displayed"),
            ],
        )
        .with("paper", paper(setup))
        .with_switches(
            setup,
            &[("blackAndWhite", "black and white", false), ("draft", "draft quality", false)],
        )
        .with_switches(
            sheet.child("printOptions"),
            &[
                ("gridLines", "gridlines", false),
                ("headings", "headings", false),
                ("horizontalCentered", "centering across", false),
                ("verticalCentered", "centering down", false),
            ],
        );
    let scaling: &[Choice] = if is(sheet.at(&["sheetPr", "pageSetUpPr"]), "fitToPage") {
        &[("fitToWidth", "pages wide", "1"), ("fitToHeight", "pages tall", "1")]
    } else {
        &[("scale", "scale", "100")]
    };
    feature = feature.with_choices(setup, scaling);
    let numbered_from = setup.filter(|_| is(setup, "useFirstPageNumber"));
    feature = feature.with_choices(numbered_from, &[("firstPageNumber", "first page", "1")]);
    if let Some(setup) = setup {
        setup.dismiss_attributes(&["scale", "fitToWidth", "fitToHeight", "firstPageNumber"]);
    }

    let margins = sheet.child("pageMargins");
    let margin = |name| margins.and_then(|margins| margins.number::<f32>(name));
    let sides = ["left", "right", "top", "bottom"].map(|side| margin(side).unwrap_or(0.0));
    let is_usual = |usual: &[f32; 4]| {
        usual.iter().zip(sides).all(|(usual, side)| (usual - side).abs() < 0.005)
    };
    let has_usual_margins = margins.is_none() || USUAL_MARGINS.iter().any(is_usual);
    feature.add(
        "margins",
        if has_usual_margins { Fact::words("default") } else { Fact::Inches(sides.into()) },
    );

    let pages = [
        ("odd", "", true),
        ("even", " of even pages", is(texts, "differentOddEven")),
        ("first", " of the first page", is(texts, "differentFirst")),
    ];
    let mut has_text = false;
    for (element, name) in [("Header", "header"), ("Footer", "footer")] {
        let (distance, before) = (margin(name), feature.facts.len());
        for (page, words, applies) in pages {
            let text =
                texts.and_then(|texts| texts.child(&format!("{page}{element}"))).map(Tree::text);
            let text = in_sections(&unescaped(text.unwrap_or_default()));
            // A first or an even page that has nothing differs from the others too.
            let counts = applies && (!text.is_empty() || feature.facts.len() > before);
            feature.add(format!("{name}{words}"), counts.then_some(Fact::Text(text)));
        }
        if feature.facts.len() > before {
            has_text = true;
            let is_usual = |inches: &f32| {
                has_usual_margins
                    && [0.3, 0.5, 0.5118, 0.7875, 0.315]
                        .iter()
                        .any(|usual| (usual - inches).abs() < 0.005)
            };
            feature.add(
                format!("margin of the {name}"),
                distance
                    .filter(|inches| !is_usual(inches))
                    .map(|inches| Fact::Inches(vec![inches])),
            );
        }
    }
    let fitting = [
        ("scaleWithDoc", "scaling of the header", true),
        ("alignWithMargins", "alignment of the header with the margins", true),
    ];
    if let Some(texts) = texts {
        texts.dismiss_attributes(&fitting.map(|(attribute, ..)| attribute));
    }
    feature.with_switches(texts.filter(|_| has_text), &fitting)
}

fn paper(setup: Option<&Tree>) -> Fact {
    match setup.and_then(|setup| setup.number::<u32>("paperSize")).unwrap_or(0) {
        0 => Fact::LeftOpen(&["Letter", "A4"]),
        1 => Fact::words("Letter"),
        5 => Fact::words("Legal"),
        8 => Fact::words("A3"),
        9 => Fact::words("A4"),
        11 => Fact::words("A5"),
        number => Fact::words(format!("number {number}")),
    }
}

/// A header or footer as `&Lleft&Ccenter&Rright`, without the sections that are empty.
fn in_sections(text: &str) -> String {
    let (mut sections, mut current) = ([const { String::new() }; 3], 1);
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let code = if letter == '&' { letters.next() } else { None };
        match code.and_then(|code| "LCR".find(code)) {
            Some(section) => current = section,
            None => sections[current].extend([letter].into_iter().chain(code)),
        }
        if code.is_some_and(|code| code.is_ascii_digit()) {
            // A space ends the size of a font, where one is needed and where none is.
            sections[current]
                .extend(std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)).chain([' ']));
            letters.next_if_eq(&' ');
        }
    }
    let sections =
        ["&L", "&C", "&R"].into_iter().zip(sections).filter(|(_, text)| !text.is_empty());
    sections.flat_map(|(code, text)| [code.into(), text]).collect()
}

/// Each is at the row or column that starts a page. One that is not `man`ual is only a cache.
fn page_breaks(sheet: &Tree) -> impl Iterator<Item = Feature> {
    ["rowBreaks", "colBreaks"].into_iter().flat_map(|list| {
        sheet.each_in(list, "brk").filter_map(move |page_break| {
            let line = page_break.number::<u32>("id").unwrap_or(0);
            let Address { row, column } = Address::clamped(line, line);
            let cells = if list == "rowBreaks" {
                Area::whole_rows(row, row)
            } else {
                Area::whole_columns(column, column)
            };
            (page_break.flag("man") == Some(true)).then(|| Feature::setting("page break").at(cells))
        })
    })
}
