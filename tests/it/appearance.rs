//! Whatever changes which tile or number a person reads is a difference, and nothing else is.
//! Each edit is put to `verify`, `diff` and `test`.

use crate::support::{NO_FILL, Package, Sandbox, assert_has, between, project, solid};

/// In frame 2 the I lies in D20:G20. The score, in O1, stays 0.
const TETRIS: &str = "game: tetris\npieces: I O\nleft drop right";
/// Score, level and lines are in N1:O3, and the score of the last frame, 2, is 40.
const GUIDELINE: &str = "game: tetris\nrules: guideline\nview: standard\npieces: I O\ndrop";
/// In frame 1 the card in B2 is face up.
const MEMORY: &str = "game: memory\nseed: 7\nB2 C2";
const STYLES: &str = "xl/styles.xml";

/// A snapshot, and the workbook that it was at first.
struct Game(Sandbox);

impl Game {
    fn new(script: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("suite/game.txt", script);
        sandbox.ok("simulate --script suite/game.txt -o sound.xlsx");
        Self(sandbox)
    }

    fn in_both_layouts(script: &str) -> [Self; 2] {
        [Self::new(script), Self::new(&format!("layout: player\n{script}"))]
    }

    #[track_caller]
    fn judge(&self, status: i32, edit: impl FnOnce(&mut Package)) -> [String; 3] {
        self.0.edit("sound.xlsx", "suite/game.xlsx", edit);
        let [verify, diff, test] =
            ["verify suite/game.xlsx", "diff sound.xlsx suite/game.xlsx", "test suite"];
        [self.0.exits(status, verify), self.0.exits(status, diff), self.0.exits(status, test)]
            .map(|run| run.stdout)
    }

    #[track_caller]
    fn catches(&self, report: &str, edit: impl FnOnce(&mut Package)) {
        for text in self.judge(1, edit) {
            assert_has(&text, report);
        }
    }

    #[track_caller]
    fn passes(&self, edit: impl FnOnce(&mut Package)) {
        self.judge(0, edit);
    }
}

/// The number that the next element of a list of styles gets, once it is added.
fn add_to_styles(book: &mut Package, list: &str, tag: &str, element: &str) -> usize {
    let end = format!("</{list}>");
    let count = between(&book.0[STYLES], &format!("<{list}"), &end)[0].matches(tag).count();
    book.replace(STYLES, &end, &format!("{element}{end}"));
    count
}

/// Gives a cell a style with its present fill, and with these attributes and content.
fn restyle(book: &mut Package, sheet: &str, cell: &str, attributes: &str, content: &str) {
    let start = format!("<c r=\"{cell}\" s=\"");
    let old = between(book.sheet(sheet), &start, "\"")[0].to_owned();
    let styles = between(&book.0[STYLES], "<cellXfs", "</cellXfs>")[0];
    let fill = between(styles, "fillId=\"", "\"")[old.parse::<usize>().unwrap()];
    let style = format!("<xf {attributes} fillId=\"{fill}\">{content}</xf>");
    let new = add_to_styles(book, "cellXfs", "<xf ", &style);
    book.replace_in_sheet(sheet, &format!("{start}{old}\""), &format!("{start}{new}\""));
}

fn set_number_format(book: &mut Package, sheet: &str, cell: &str, code: &str) {
    let format =
        format!("<numFmt numFmtId=\"300\" formatCode=\"{}\"/>", code.replace('"', "&quot;"));
    book.replace(STYLES, "<fonts", &format!("<numFmts>{format}</numFmts><fonts"));
    restyle(book, sheet, cell, "numFmtId=\"300\"", "");
}

fn set_font(book: &mut Package, sheet: &str, cell: &str, font: &str) {
    let id = add_to_styles(book, "fonts", "<font>", &format!("<font>{font}</font>"));
    restyle(book, sheet, cell, &format!("fontId=\"{id}\""), "");
}

fn set_row(book: &mut Package, sheet: &str, row: u32, attributes: &str) {
    let start = format!("<row r=\"{row}\"");
    let old = format!("{start}{}>", between(book.sheet(sheet), &start, ">")[0]);
    book.replace_in_sheet(sheet, &old, &format!("{start} {attributes}>"));
}

fn set_column(book: &mut Package, sheet: &str, column: u32, attributes: &str) {
    let element = format!("<col min=\"{column}\" max=\"{column}\" {attributes}/></cols>");
    book.replace_in_sheet(sheet, "</cols>", &element);
}

fn append(book: &mut Package, sheet: &str, xml: &str) {
    book.replace_in_sheet(sheet, "</worksheet>", &format!("{xml}</worksheet>"));
}

fn add_rule(book: &mut Package, sheet: &str, cells: &str, change: &str) {
    let id = add_to_styles(book, "dxfs", "<dxf>", &format!("<dxf>{change}</dxf>"));
    let rule = format!(
        "<cfRule type=\"expression\" dxfId=\"{id}\" priority=\"1\"><formula>TRUE</formula></cfRule>"
    );
    append(
        book,
        sheet,
        &format!("<conditionalFormatting sqref=\"{cells}\">{rule}</conditionalFormatting>"),
    );
}

/// Adds a part that `sheet` refers to as `rId9`.
fn attach(book: &mut Package, sheet: &str, reference: &str, xml: &str) {
    let links = book.part_of(sheet).replace("worksheets/", "worksheets/_rels/") + ".rels";
    let link = r#"<Relationship Id="rId9" Type="part" Target="../added.xml"/>"#;
    book.0.insert(links, format!("<Relationships>{link}</Relationships>"));
    book.0.insert("xl/added.xml".into(), xml.into());
    append(book, sheet, reference);
}

/// A picture of 30 points each way, from the top left of a cell.
fn add_picture(book: &mut Package, sheet: &str, row: u32, column: u32) {
    let from = format!("<from><col>{column}</col><row>{row}</row></from>");
    let anchor =
        format!(r#"<oneCellAnchor>{from}<ext cx="381000" cy="381000"/><pic/></oneCellAnchor>"#);
    attach(book, sheet, r#"<drawing r:id="rId9"/>"#, &format!("<wsDr>{anchor}</wsDr>"));
}

fn add_table(book: &mut Package, sheet: &str, style: &str) {
    let table =
        format!(r#"<table ref="B2:D9" displayName="T"><tableStyleInfo name="{style}"/></table>"#);
    attach(book, sheet, r#"<tableParts><tablePart r:id="rId9"/></tableParts>"#, &table);
}

fn hide(book: &mut Package, sheet: &str) {
    let start = format!("<sheet name=\"{sheet}\"");
    book.replace("xl/workbook.xml", &start, &format!("{start} state=\"hidden\""));
}

#[test]
fn a_row_column_or_sheet_that_is_hidden_shrunk_or_mirrored() {
    let game = Game::new(TETRIS);
    for sheet in ["Frame 2", "Player"] {
        for attributes in ["hidden=\"1\"", "ht=\"0.5\" customHeight=\"1\""] {
            game.catches("row 20 is hidden or shrunk", |book| set_row(book, sheet, 20, attributes));
        }
        for (column, attributes, name) in [(4, "hidden=\"true\"", "D"), (15, "width=\"0.1\"", "O")]
        {
            game.catches(&format!("column {name} is hidden"), |book| {
                set_column(book, sheet, column, attributes);
            });
        }
        game.catches("mirrored", |book| {
            book.replace_in_sheet(sheet, "<sheetView ", "<sheetView rightToLeft=\"1\" ");
        });
    }
    game.catches("Frame 2: the sheet is hidden", |book| hide(book, "Frame 2"));
    let [_, player] = Game::in_both_layouts(TETRIS);
    player.catches("Player, the sheet is hidden", |book| hide(book, "Player"));
}

#[test]
fn a_solid_fill_with_the_automatic_color_or_with_none_is_black() {
    let game = Game::new(TETRIS);
    let fill = |color: &str| format!(r#"<patternFill patternType="solid">{color}</patternFill>"#);
    for color in
        ["", r#"<fgColor auto="1"/>"#, r#"<fgColor indexed="64"/>"#, r#"<bgColor rgb="FFFFFFFF"/>"#]
    {
        game.catches("fill 000000", |book| book.set_cell("Frame 1", "C9", &fill(color), ""));
    }
    game.passes(|book| book.set_cell("Frame 1", "C9", &fill(r#"<fgColor indexed="65"/>"#), ""));
    game.catches("color of its background", |book| {
        set_font(book, "Frame 1", "O1", r#"<color indexed="65"/>"#);
    });
}

#[test]
fn a_figure_that_reads_as_another_or_not_at_all() {
    let game = Game::new(GUIDELINE);
    for sheet in ["Frame 2", "Player"] {
        for code in [";;;", "\"9999\"", "0%", "0\\0", "[White]0"] {
            game.catches("O1 ", |book| set_number_format(book, sheet, "O1", code));
        }
        for (font, report) in [
            ("<color rgb=\"FFFEFEFE\"/>", "O1 is written in the color of its background"),
            ("<name val=\"Wingdings\"/>", "O1 is in the font Wingdings"),
            ("<sz val=\"1\"/>", "O1 is too small"),
        ] {
            game.catches(report, |book| set_font(book, sheet, "O1", font));
        }
        game.catches("O1 is repeated", |book| {
            restyle(book, sheet, "O1", "", "<alignment horizontal=\"fill\"/>");
        });
        game.catches("O1 has no room", |book| {
            restyle(book, sheet, "O1", "", "");
            set_column(book, sheet, 15, "width=\"1\"");
        });
        game.catches("O3 is 0, and the sheet hides zeros", |book| {
            book.replace_in_sheet(sheet, "<sheetView ", "<sheetView showZeros=\"0\" ");
        });
        game.catches("O1 has a conditional format", |book| {
            add_rule(book, sheet, "O1", r#"<numFmt numFmtId="9" formatCode=";;;"/>"#);
        });
        game.catches("N1:O1 is merged", |book| {
            append(book, sheet, r#"<mergeCells><mergeCell ref="N1:O1"/></mergeCells>"#);
        });
        game.catches("N1 has the label \"Lines\" in place of \"Score\"", |book| {
            book.set_cell(sheet, "N1", NO_FILL, "Lines");
            book.set_cell(sheet, "N3", NO_FILL, "Score");
        });
    }
}

#[test]
fn a_symbol_that_reads_as_another_or_not_at_all() {
    let game = Game::new(MEMORY);
    for sheet in ["Frame 1", "Player"] {
        game.catches("which hides it", |book| set_number_format(book, sheet, "B2", ";;;"));
        game.catches("which changes it", |book| set_number_format(book, sheet, "B2", ";;;\"X\""));
    }
    let lettered = Game::new(&format!("letters: yes\n{TETRIS}"));
    lettered.catches("D20 is written in the color of its background", |book| {
        set_font(book, "Frame 2", "D20", "<color rgb=\"FFFF0000\"/>");
    });
}

/// Writes `pieces` of text in a cell, each with the properties of its own font.
fn set_pieces(book: &mut Package, cell: &str, pieces: &[(&str, &str)], is_shared: bool) {
    let piece = |(font, text): &(&str, &str)| format!("<r><rPr>{font}</rPr><t>{text}</t></r>");
    let text = pieces.iter().map(piece).collect::<Vec<_>>().concat();
    book.set_cell("Frame 2", cell, NO_FILL, "?");
    let stored = if is_shared {
        let number = book.0["xl/sharedStrings.xml"].matches("<si>").count();
        book.replace_text("</sst>", &format!("<si>{text}</si></sst>"));
        format!(r#"t="s"><v>{number}</v>"#)
    } else {
        format!(r#"t="inlineStr"><is>{text}</is>"#)
    };
    book.replace_in_sheet("Frame 2", r#"t="inlineStr"><is><t>?</t></is>"#, &stored);
}

#[test]
fn a_color_or_size_that_only_some_letters_have() {
    let game = Game::new(GUIDELINE);
    for is_shared in [true, false] {
        for font in
            [r#"<color rgb="FFFFFFFF"/>"#, r#"<sz val="1"/>"#, r#"<vertAlign val="superscript"/>"#]
        {
            let pieces = [("", "4"), (font, "0")];
            game.catches("O1 has some letters", |book| set_pieces(book, "O1", &pieces, is_shared));
        }
        let pieces = [("<b/>", "4"), (r#"<color rgb="FFFF0000"/>"#, "0")];
        game.passes(|book| set_pieces(book, "O1", &pieces, is_shared));
        game.catches("C9", |book| {
            set_pieces(book, "C9", &[("", "X")], is_shared);
            set_font(book, "Frame 2", "C9", r#"<color rgb="FFFFFFFF"/>"#);
        });
    }
}

#[test]
fn a_picture_a_table_style_or_an_uncalculated_formula_on_the_board() {
    let game = Game::new(TETRIS);
    for sheet in ["Frame 2", "Player"] {
        game.catches("A5:C7 has a picture", |book| add_picture(book, sheet, 4, 0));
        game.catches("has a background picture", |book| {
            append(book, sheet, "<picture r:id=\"rId9\"/>");
        });
        game.catches("B2:D9 has a table style", |book| add_table(book, sheet, "TableStyleDark1"));
    }
    for (row, cell) in [(5, "C5"), (1, "O1")] {
        game.catches(&format!("{cell} has a formula with no result"), |book| {
            let formula = format!("<c r=\"{cell}\"><f>1+1</f><v></v></c>");
            book.edit_row("Frame 2", row, |cells| format!("{cells}{formula}"));
        });
    }
}

/// A shape of the older kind of drawing, with a line break that is never closed, as Excel's are.
fn add_shape(book: &mut Package, sheet: &str, style: &str, kind: &str, data: &str) {
    let shape = format!(
        r#"<v:shape style="{style}"><div>a<br>b</div><x:ClientData ObjectType="{kind}">{data}</x:ClientData></v:shape>"#
    );
    attach(book, sheet, r#"<legacyDrawing r:id="rId9"/>"#, &format!("<xml>{shape}</xml>"));
}

#[test]
fn a_button_an_open_comment_or_a_sparkline_on_the_board() {
    const OVER: &str = "<x:Anchor>2, 0, 4, 0, 5, 0, 7, 0</x:Anchor>";
    const BELOW: &str = "<x:Anchor>2, 0, 24, 0, 5, 0, 27, 0</x:Anchor>";
    let [sheets, player] = Game::in_both_layouts(TETRIS);
    for (game, sheet) in [(sheets, "Frame 1"), (player, "Player")] {
        let shape = |style: &'static str, kind: &'static str, data: String| {
            move |book: &mut Package| add_shape(book, sheet, style, kind, &data)
        };
        game.catches("C5:E7 has a button", shape("", "Button", OVER.into()));
        game.catches("C5:E7 has a comment", shape("", "Note", format!("{OVER}<x:Visible/>")));
        let measured = "margin-left:40pt;margin-top:9pt;width:99px;height:50px;visibility:visible";
        game.catches("has a comment that is open", shape(measured, "Note", String::new()));
        game.passes(shape("visibility:hidden", "Note", OVER.into()));
        game.passes(shape("visibility:hidden", "Button", OVER.into()));
        game.passes(shape("", "Button", BELOW.into()));

        let sparkline = |cell: &'static str| {
            move |book: &mut Package| {
                let line = format!(
                    "<x14:sparkline><xm:f>Data!A2:A4</xm:f><xm:sqref>{cell}</xm:sqref></x14:sparkline>"
                );
                append(book, sheet, &format!("<extLst><ext>{line}</ext></extLst>"));
            }
        };
        game.catches("C9 has a sparkline", sparkline("C9"));
        game.passes(sparkline("C29"));
    }
}

#[test]
fn text_that_runs_over_the_board_from_another_cell() {
    let game = Game::new(TETRIS);
    let write = |cell: &'static str, text: &'static str, alignment: &'static str| {
        move |book: &mut Package| {
            book.set_cell("Frame 2", cell, NO_FILL, text);
            restyle(book, "Frame 2", cell, "", &format!("<alignment {alignment}/>"));
        }
    };
    game.catches("has text over it, from A9", write("A9", "a long remark", ""));
    game.catches(
        "has text over it, from M9",
        write("M9", "a long remark", r#"horizontal="right""#),
    );
    game.catches(
        "has text over it, from L9",
        write("L9", "a long remark", r#"horizontal="center""#),
    );
    game.passes(write("A9", "ok", ""));
    game.passes(write("A9", "a long remark", r#"wrapText="1""#));
    game.passes(write("A9", "a long remark", r#"horizontal="right""#));
    game.passes(write("A22", "a long remark", ""));
    game.passes(write("L9", "a long remark", ""));

    // White text is lost in an empty cell, and shows on the piece beside it.
    let in_white = |cell: &'static str| {
        move |book: &mut Package| {
            write(cell, "a long remark", "")(book);
            set_font(book, "Frame 2", cell, r#"<color rgb="FFFFFFFF"/>"#);
        }
    };
    game.catches("has text over it, from C20", in_white("C20"));
    game.passes(in_white("C9"));
}

#[test]
fn player_with_other_colors_formulas_or_data() {
    for game in Game::in_both_layouts(TETRIS) {
        game.catches("Player, B1: tile `I` gets no fill in place of fill FF0000", |book| {
            let rules =
                between(book.sheet("Player"), "<conditionalFormatting", "</conditionalFormatting>")
                    [0]
                .to_owned();
            book.replace_in_sheet("Player", &rules, ">");
        });
        game.catches("Player, B1: tile `I` gets fill 0000FF", |book| {
            book.replace(STYLES, "<bgColor rgb=\"FFFF0000\"/>", "<bgColor rgb=\"FF0000FF\"/>");
        });
        game.catches("Player, B20: tile `I` gets no fill", |book| {
            book.replace_in_sheet("Player", "sqref=\"B1:K20\"", "sqref=\"B1:K19\"");
        });
        game.catches("has a conditional format of its own", |book| {
            add_rule(
                book,
                "Player",
                "C5",
                r#"<fill><patternFill><bgColor rgb="FFFF0000"/></patternFill></fill>"#,
            );
        });
        for (old, new) in [
            (",1),0))</f>", ",1),0))+1</f>"),
            (",17,1),", ",18,1),"),
            ("Data!$E$2", "Data!$A$2"),
            ("&amp;\"\"</f>", "&amp;\"x\"</f>"),
        ] {
            game.catches("its formula is rewritten", |book| {
                book.replace_in_sheet("Player", old, new);
            });
        }
        game.catches("Player, C5: painted", |book| restyle_with_fill(book, "C5"));
        game.catches("Data, I2 gives tile `.` \"x\" as its symbol", |book| {
            book.set_cell("Data", "I2", NO_FILL, "x");
        });
        game.catches("Data, E3 has a formula", |book| {
            book.replace_in_sheet("Data", "<c r=\"E3\">", "<c r=\"E3\"><f>50</f>");
        });
        game.catches("rame 1, O1 (score)", |book| book.set_cell("Data", "E3", NO_FILL, "50"));
        game.catches("`Data`", |book| book.remove_sheet("Data"));
    }
}

/// Paints a cell of `Player`, and keeps its formula.
fn restyle_with_fill(book: &mut Package, cell: &str) {
    let (start, style) = (format!("<c r=\"{cell}\" s=\""), book.add_style(&solid("00FF00")));
    let old = between(book.sheet("Player"), &start, "\"")[0].to_owned();
    book.replace_in_sheet("Player", &format!("{start}{old}"), &format!("{start}{style}"));
}

#[test]
fn what_leaves_every_tile_and_number_readable_passes() {
    let game = Game::new(GUIDELINE);
    for sheet in ["Frame 2", "Player"] {
        for code in ["#,##0", "0.00", "000000", "0\" points\""] {
            game.passes(|book| set_number_format(book, sheet, "O1", code));
        }
        game.passes(|book| {
            set_row(book, sheet, 20, "ht=\"40\" customHeight=\"1\"");
            set_column(book, sheet, 1, "hidden=\"1\"");
            set_font(book, sheet, "O1", "<i/><color rgb=\"FFFF0000\"/><name val=\"Arial\"/>");
            book.replace_in_sheet(sheet, "zoomScale=\"", "zoomScale=\"1");
            book.set_cell(sheet, "N1", NO_FILL, "SCORE:");
            add_rule(book, sheet, "O1", "<font><b/></font>");
            add_picture(book, sheet, 30, 3);
        });
        game.passes(|book| add_table(book, sheet, ""));
    }
    game.passes(|book| {
        book.set_cell("Frame 2", "C5", NO_FILL, "unseen");
        set_number_format(book, "Frame 2", "C5", ";;;");
        hide(book, "Player");
    });
    game.passes(|book| {
        book.remove_sheet("Player");
        book.remove_sheet("Data");
    });
}

#[test]
fn two_games_are_compared_as_they_look_whatever_their_codes() {
    let sandbox = Sandbox::new();
    for side in ["old", "new"] {
        let lines = std::fs::read(project(&format!("tests/data/reader/same-codes.{side}.jsonl")));
        sandbox.write(&format!("{side}.jsonl"), lines.unwrap());
        sandbox.ok(&format!("convert {side}.jsonl -o {side}.xlsx"));
    }
    sandbox.differs("diff old.xlsx new.xlsx");
    sandbox.ok("convert new.jsonl --letters --palette colorblind -o restyled.xlsx");
    sandbox.differs("diff old.xlsx restyled.xlsx");
    sandbox.ok("diff new.xlsx restyled.xlsx");

    for code in ["a", "b"] {
        let tiles = format!(r#"[{{"code":"."}},{{"code":"{code}","fill":"FF0000"}}]"#);
        sandbox.write(
            "game.jsonl",
            format!("{{\"game\":\"g\",\"tiles\":{tiles}}}\n{{\"board\":[\".{code}\"]}}"),
        );
        sandbox.ok(&format!("convert game.jsonl -o {code}.xlsx"));
    }
    sandbox.ok("diff a.xlsx b.xlsx");
}

#[test]
fn what_both_workbooks_hide_alike_is_no_difference_unless_it_covers_cells() {
    let Game(sandbox) = Game::new(TETRIS);
    sandbox.edit("sound.xlsx", "hidden.xlsx", |book| set_row(book, "Frame 2", 20, "hidden=\"1\""));
    sandbox.ok("diff hidden.xlsx hidden.xlsx");
    sandbox.edit("sound.xlsx", "covered.xlsx", |book| add_picture(book, "Frame 2", 4, 3));
    sandbox.differs("diff covered.xlsx covered.xlsx");
}
