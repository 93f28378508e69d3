//! Every format, to and from paths and bytes.

use cellreplay::{
    ErrorKind, Format, Frame, Games, Input, Layout, Outcome, Output, Reader, Recording, Simulation,
    Tile,
};

use crate::lamp::{SOUND, lamp};
use crate::{frames, play, script};

const GAME: &str =
    "game: tetris\nlines: 1\npieces: O I\nboard:\n|JJJ....LLL|\nleft*4 drop\nnote now\ndrop";

fn bytes(game: &Recording, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    game.write(format, &mut bytes).unwrap();
    bytes
}

fn boards(game: &Recording) -> Vec<Vec<String>> {
    frames(game).iter().map(|frame| game.layout().board_rows(&frame.cells)).collect()
}

#[test]
fn a_writer_gets_the_same_bytes_as_a_file() {
    let (folder, game) = (tempfile::tempdir().unwrap(), play(GAME));
    for (extension, format) in [
        ("xlsx", Format::Workbook),
        ("gif", Format::Gif),
        ("png", Format::Png),
        ("txt", Format::Script),
        ("jsonl", Format::JsonLines),
        ("fumen", Format::OfGame("fumen")),
    ] {
        let path = folder.path().join(format!("game.{extension}"));
        game.save(&path).unwrap();
        assert!(std::fs::read(&path).unwrap() == bytes(&game, format), "{extension}");
    }
}

#[test]
fn bytes_with_no_extension_are_told_by_their_content() {
    let (games, game) = (Games::built_in(), play(GAME));
    for format in [Format::Workbook, Format::Script, Format::JsonLines, Format::OfGame("fumen")] {
        let read = Reader::new(&games).read(Input::bytes("upload", bytes(&game, format))).unwrap();
        assert_eq!(boards(&read), boards(&game), "{format:?}");
    }
}

#[test]
fn a_workbooks_cells_give_whole_frames_and_the_outcome() {
    let (games, game) = (Games::built_in(), play(GAME));
    let read = Reader::new(&games)
        .read(Input::bytes("game.xlsx", bytes(&game, Format::Workbook)))
        .unwrap();
    assert_eq!(frames(&read), frames(&game));
    assert_eq!((read.outcome(), read.seed()), (Outcome::Won, Some(0)));
}

#[test]
fn replaying_gives_back_the_frames_that_a_workbook_left_out() {
    let (games, game) = (Games::built_in(), play(&format!("frames: last\n{GAME}")));
    let workbook = Input::bytes("game.xlsx", bytes(&game, Format::Workbook));
    let reader = Reader::new(&games).set("frames", "all");
    assert_eq!(reader.read(workbook.clone()).unwrap().frame_count(), 1);
    assert_eq!(frames(&reader.replay(workbook).unwrap()), frames(&play(GAME)));
}

#[test]
fn a_game_whose_rules_are_unknown_is_read_and_written_again() {
    let game = Simulation::new(&lamp::<SOUND>(), &script("game: lamp\nletters: yes\n1 0 1"))
        .run()
        .unwrap();
    let workbook = Input::bytes("lamp.xlsx", bytes(&game, Format::Workbook));
    let read = Reader::new(&Games::built_in()).replay(workbook).unwrap();
    assert_eq!((boards(&read), read.script()), (boards(&game), None));
    let again = Input::bytes("again.xlsx", bytes(&read, Format::Workbook));
    assert_eq!(boards(&Reader::new(&Games::default()).read(again).unwrap()), boards(&game));
}

#[test]
fn saving_lists_each_volume() {
    let (folder, game) = (tempfile::tempdir().unwrap(), play(&format!("max-sheets: 5\n{GAME}")));
    let [first, second, text] =
        ["a.xlsx", "a.2.xlsx", "a.txt"].map(|name| folder.path().join(name));
    let saved = Output::new().file(&first).file(&text).save(&game).unwrap();
    let listed: Vec<_> = saved.iter().map(|file| (&file.path, file.volume)).collect();
    assert_eq!(listed, [(&first, 1), (&second, 2), (&text, 1)]);
    assert!(saved.iter().all(|file| file.bytes == file.path.metadata().unwrap().len()));
}

#[test]
fn frames_that_do_not_fit_are_refused() {
    let layout = Layout::new(1, 2, [Tile::new(".", "off")]).figure("Count");
    let sound = || Frame::new(vec![0, 0]).figures([1]);
    let mut with_long_input = sound();
    with_long_input.input = "x".repeat(61);
    for (frames, kind) in [
        (vec![], ErrorKind::Invalid),
        (vec![sound(), Frame::new(vec![0]).figures([1])], ErrorKind::Invalid),
        (vec![Frame::new(vec![0, 1]).figures([1])], ErrorKind::Invalid),
        (vec![sound().in_play([2])], ErrorKind::Invalid),
        (vec![sound().figures([i64::MIN])], ErrorKind::Limit),
        (vec![with_long_input], ErrorKind::Limit),
    ] {
        assert_eq!(Recording::from_frames("own", &layout, frames).unwrap_err().kind(), kind);
    }
}
