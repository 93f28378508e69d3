//! Writing, verifying and opening workbooks.

use std::path::Path;
use std::process::Command;

use crate::measure::{cellreplay, judge, megabytes, python, race, run, seconds};
use crate::plain_loop::Boards;

const GAME: &str = "simulate --game tetris --seed 7";

fn game(frames: usize, output: &str) -> String {
    format!("{GAME} --lines 0 --max-frames {frames} {output}")
}

fn boards(folder: &Path) -> Boards {
    cellreplay(folder, &game(3_000, "-o game.jsonl"));
    Boards::read(&folder.join("game.jsonl"))
}

pub(crate) fn write(folder: &Path) {
    let boards = boards(folder);
    let in_new_folder =
        |work: &dyn Fn(&Path) -> f64| work(tempfile::tempdir_in(folder).expect("a folder").path());
    let [ours, plain, python] = race(
        11,
        [
            &|| {
                in_new_folder(&|folder| {
                    seconds(|| cellreplay(folder, &game(3_000, "-o game.xlsx")))
                })
            },
            &|| in_new_folder(&|folder| seconds(|| boards.write(folder).expect("workbooks"))),
            &|| in_new_folder(&|folder| python(folder, "write_boards.py", "../game.jsonl .")[0]),
        ],
    );
    println!(
        "{} frames: cellreplay {ours:.2} s, plain loop {plain:.2} s, XlsxWriter {python:.2} s",
        boards.frames()
    );
    judge("times as fast as XlsxWriter", python / ours, "5 or more", python / ours >= 5.0);
    println!("times as fast as the plain loop: {:.1}", plain / ours);
}

pub(crate) fn scale(folder: &Path) {
    let default = megabytes(folder, &format!("{GAME} -o default.xlsx"));
    judge("MB for the default game", default, "under 100", default < 100.0);
    let writing = [game(3_000, "-o short.xlsx"), game(30_000, "-o long.xlsx")];
    for (job, commands) in [
        ("writing", writing),
        ("verifying", ["verify short.xlsx", "verify long.xlsx"].map(String::from)),
    ] {
        let [short, long] = &commands;
        let times = race(
            3,
            [&|| seconds(|| cellreplay(folder, short)), &|| seconds(|| cellreplay(folder, long))],
        );
        let sizes = race(3, [&|| megabytes(folder, short), &|| megabytes(folder, long)]);
        println!("{job} 3,000 and 30,000 frames: {times:.2?} s, {sizes:.0?} MB");
        judge("times the time", times[1] / times[0], "about 10", times[1] / times[0] <= 12.0);
        judge("times the memory", sizes[1] / sizes[0], "1.5 or less", sizes[1] / sizes[0] <= 1.5);
    }
    let [one, all] = race(
        3,
        [&|| seconds(|| cellreplay(folder, "convert long.xlsx --frame 0 -o 0.png")), &|| {
            seconds(|| cellreplay(folder, "verify long.xlsx"))
        }],
    );
    println!("of 30,000 frames, converting one takes {one:.2} s and verifying all {all:.2} s");
    judge("times the time", one / all, "0.2 or less", one / all <= 0.2);
}

/// Writes `game.xlsx`, and returns its boards and the names of all its volumes.
fn long_workbook(folder: &Path) -> (Boards, String) {
    let boards = boards(folder);
    cellreplay(folder, &game(3_000, "-o game.xlsx"));
    let later = (2..=boards.frames().div_ceil(500)).map(|volume| format!(" game.{volume}.xlsx"));
    let files = format!("game.xlsx{}", later.collect::<Vec<_>>().concat());
    (boards, files)
}

/// The seconds that a Python `script` takes to read all of the `boards`.
fn reading_time(folder: &Path, script: &str, arguments: &str, boards: &Boards) -> f64 {
    let report = python(folder, script, arguments);
    assert_eq!(report[1] as usize, boards.blocks(), "{script} must find every block");
    report[0]
}

pub(crate) fn verify(folder: &Path) {
    let (boards, files) = long_workbook(folder);
    let openpyxl =
        |mode: &str| reading_time(folder, "read_fills.py", &format!("{mode} {files}"), &boards);
    let [ours, ordinary, read_only] = race(
        3,
        [&|| seconds(|| cellreplay(folder, "verify game.xlsx")), &|| openpyxl("ordinary"), &|| {
            openpyxl("read-only")
        }],
    );
    println!(
        "{} frames: verify {ours:.2} s, openpyxl {ordinary:.1} s, read-only {read_only:.1} s",
        boards.frames()
    );
    judge("times as fast as openpyxl", ordinary / ours, "50 or more", ordinary / ours >= 50.0);
    println!("times as fast as its read-only mode: {:.1}", read_only / ours);
}

pub(crate) fn read_into_python(folder: &Path) {
    let (boards, files) = long_workbook(folder);
    let package = || reading_time(folder, "read_boards.py", "game.xlsx", &boards);
    let openpyxl =
        |mode: &str| reading_time(folder, "read_fills.py", &format!("{mode} {files}"), &boards);
    let [ours, ordinary, read_only] =
        race(3, [&package, &|| openpyxl("ordinary"), &|| openpyxl("read-only")]);
    println!(
        "{} frames: the package {ours:.2} s, openpyxl {ordinary:.1} s, read-only {read_only:.1} s",
        boards.frames()
    );
    judge("times as fast as openpyxl", ordinary / ours, "30 or more", ordinary / ours >= 30.0);
    println!("times as fast as its read-only mode: {:.1}", read_only / ours);
}

pub(crate) fn open(folder: &Path) {
    cellreplay(folder, &game(100, "-o sheets.xlsx"));
    cellreplay(folder, &game(100_000, "--layout player -o player.xlsx"));
    let profile = format!("-env:UserInstallation=file://{}/profile", folder.display());
    // A picture of the first page is the least work that makes LibreOffice load a whole file.
    let open = |file: &str| {
        seconds(|| {
            run(Command::new("soffice")
                .args([&profile, "--headless", "--convert-to", "png", file])
                .current_dir(folder))
        })
    };
    open("sheets.xlsx");
    let [sheets, player] = race(3, [&|| open("sheets.xlsx"), &|| open("player.xlsx")]);
    println!(
        "LibreOffice: 100 sheets {sheets:.1} s, 100,000 frames in the player layout {player:.1} s"
    );
    judge("times as long", player / sheets, "3 or less", player / sheets <= 3.0);
}
