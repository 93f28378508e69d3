//! Workbooks that people play in.

mod edits;
mod programs;
mod reading;
mod writing;

use cellreplay::Address;

use crate::support::{Package, Sandbox, between};

/// The unlocked cells of `Play`, from the left.
fn cells_for_moves(book: &Package) -> Vec<String> {
    let styles = between(&book.0["xl/styles.xml"], "<cellXfs", "</cellXfs>")[0];
    let is_unlocked: Vec<bool> =
        styles.split("<xf ").skip(1).map(|style| style.contains(r#"locked="0""#)).collect();
    let cells = between(book.sheet("Play"), "<c r=\"", ">").into_iter().filter_map(|cell| {
        let style: usize = between(cell, " s=\"", "\"").first()?.parse().unwrap();
        is_unlocked[style].then(|| cell.split('"').next().unwrap().to_owned())
    });
    cells.collect()
}

/// Puts `content`, which is XML, in a cell. The cell keeps its style.
fn replace_content(book: &mut Package, sheet: &str, address: &str, kind: &str, content: &str) {
    let start = format!("<c r=\"{address}\"");
    let rest = between(book.sheet(sheet), &start, "<c r=")[0];
    let (attributes, _) = rest.split_once('>').unwrap();
    let end = if attributes.ends_with('/') {
        attributes.len() + 1
    } else {
        rest.find("</c>").unwrap() + 4
    };
    let style = between(attributes, " s=\"", "\"").first().map_or("0", |style| style);
    let (old, new) = (
        format!("{start}{}", &rest[..end]),
        format!("{start} s=\"{style}\" t=\"{kind}\">{content}</c>"),
    );
    book.replace_in_sheet(sheet, &old, &new);
}

fn type_in(book: &mut Package, entries: &[&str]) {
    for (cell, entry) in
        cells_for_moves(book).iter().zip(entries).filter(|(_, entry)| !entry.is_empty())
    {
        replace_content(
            book,
            "Play",
            cell,
            "inlineStr",
            &format!("<is><t xml:space=\"preserve\">{entry}</t></is>"),
        );
    }
}

/// Saves a copy of `from` with these entries, as a program would that can't calculate.
fn typed(sandbox: &Sandbox, from: &str, to: &str, entries: &[&str]) {
    sandbox.edit(from, to, |book| type_in(book, entries));
}

/// Checks that `book` is the game of `script`.
#[track_caller]
fn assert_is_game(sandbox: &Sandbox, book: &str, script: &str) {
    sandbox.write("right.txt", script);
    sandbox.ok(&format!("verify {book}"));
    let inputs =
        |file| sandbox.shown(file).into_iter().map(|frame| frame.input).collect::<Vec<_>>();
    assert_eq!(inputs(book), inputs("right.txt"));
    sandbox.ok(&format!("diff right.txt {book}"));
}

fn address(text: &str) -> Address {
    Address::parse(text).unwrap()
}
