//! Real people's games, against the results that TETR.IO recorded.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::read_to_string;
use std::path::Path;

use cellreplay::ErrorKind;
use cellreplay::tetris::tetrio::Replay;
use flate2::read::GzDecoder;

use super::frames::recording;

#[test]
#[ignore = "needs ../shared/replays, which is other people's work"]
fn real_games_give_their_recorded_results() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/replays");
    let answers = fs::read_to_string(folder.join("answers.tsv")).unwrap();
    let mut replays = BTreeMap::new();
    let mut games = 0;
    for line in answers.lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let [name, round, place, _, _, pieces, lines, _, attack, _, board, _] = fields[..] else {
            panic!("{line}")
        };
        let replay = replays.entry(name).or_insert_with(|| {
            let file = GzDecoder::new(File::open(folder.join(name)).unwrap());
            Replay::parse(&read_to_string(file).unwrap())
        });
        if name.starts_with("v15-custom-01") {
            let error = replay.as_ref().unwrap_err();
            assert!(
                error.kind() == ErrorKind::Unsupported && error.message().contains("survivalmode")
            );
            continue;
        }
        let game = replay
            .as_ref()
            .unwrap()
            .games()
            .iter()
            .find(|game| [game.round(), game.place()].map(|it| it.to_string()) == [round, place])
            .unwrap();
        let (played, which) = (game.play(), format!("{name}, round {round}, player {place}"));
        let figures = played.figures();
        let found =
            [figures.pieces, figures.lines, figures.attack].map(|figure| figure.to_string());
        assert_eq!(found, [pieces, lines, attack], "{which}");
        assert_eq!(played.board(), board, "{which}");
        assert!(played.is_as_recorded(), "{which}: {:?}", played.mismatches());

        // The script loses nothing on the way.
        let recording = recording(&game.script());
        assert_eq!(recording.failed_expectations(), [], "{which}");
        assert_eq!(recording.end().figures[..2], [figures.score, figures.pieces], "{which}");
        games += 1;
    }
    assert_eq!(games, 84);
}
