//! Judging a game by its pictures, beside verifying it with its script.

use std::path::Path;
use std::process::Command;

use cellreplay::{Frame, Games, Layout, Recording, Rng, Script, Simulation, Tile};

use crate::measure::{CELLREPLAY, cellreplay, judge, race, seconds};

const PICTURES: usize = 20;
/// How many clips of each kind are tried.
const SEEDS: u64 = 12;

type Clip = fn(&mut Rng) -> Vec<Frame>;

pub(crate) fn referee(folder: &Path) {
    let time = |arguments: &str| seconds(|| cellreplay(folder, arguments));
    let write = |settings: &str, file: &str| {
        cellreplay(
            folder,
            &format!("simulate --game tetris --seed 7 --lines 0 {settings} -o {file}"),
        )
    };
    for (settings, flags) in [
        ("--max-frames 3000", ""),
        ("--max-frames 3000", " --rules any"),
        ("--max-frames 3000 --rules guideline", ""),
        ("--max-frames 3000 --rules guideline", " --rules any"),
        ("--max-frames 15000 --frames turns", " --steps turn"),
        ("--max-frames 15000 --frames turns", " --steps turn --rules any"),
        ("--max-frames 15000 --frames turns --rules guideline", " --steps turn"),
        ("--max-frames 15000 --frames turns --rules guideline", " --steps turn --rules any"),
    ] {
        write(settings, "game.xlsx");
        let by_rules = format!("verify game.xlsx --game tetris{flags}");
        let [script, rules] = race(5, [&|| time("verify game.xlsx"), &|| time(&by_rules)]);
        println!("{settings}: with its script {script:.2} s, `{by_rules}` {rules:.2} s");
        judge("times the time", rules / script, "2 or less", rules / script <= 2.0);
    }

    write("--max-frames 3000", "short.jsonl");
    write("--max-frames 30000", "long.jsonl");
    let [short, long] = race(
        5,
        [&|| time("verify short.jsonl --game tetris"), &|| time("verify long.jsonl --game tetris")],
    );
    println!("3,000 and 30,000 frames of JSON Lines: {short:.2} s and {long:.2} s");
    judge("times the time", long / short, "about 10", long / short <= 12.0);

    write("--max-frames 3000", "game.xlsx");
    let [usual] = race(5, [&|| time("verify game.xlsx")]);
    let clips: [(&str, Clip); 4] = [
        ("a high stack in which a floor cell flips", flipping_floor),
        ("noise", noise),
        ("a part of a game", played),
        ("a part of a game with stray blocks", spoiled),
    ];
    for (kind, clip) in clips {
        let (slowest, case) = (0..SEEDS)
            .map(|seed| slowest_answer(folder, clip(&mut Rng::new(seed)), seed))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .expect("a seed");
        println!("{PICTURES} pictures of {kind}: at worst {slowest:.2} s, for {case}");
        judge(
            "times the time of 3,000 frames",
            slowest / usual,
            "20 or less",
            slowest / usual <= 20.0,
        );
    }
}

/// The longest that any rules and steps take to answer, and which those are. All blocks have one
/// color, as that leaves the most open.
fn slowest_answer(folder: &Path, frames: Vec<Frame>, seed: u64) -> (f64, String) {
    let tiles = [Tile::new(".", ""), Tile::new("#", "").fill(0x80_8080)];
    let clip = Recording::from_frames("clip", &Layout::new(20, 10, tiles).figure("Score"), frames);
    clip.and_then(|clip| clip.save(folder.join("clip.jsonl"))).expect("a clip");
    let flags = ["any", "classic", "guideline"].into_iter().flat_map(|rules| {
        ["input", "turn"].map(|steps| format!("--rules {rules} --steps {steps}"))
    });
    let times = flags.map(|flags| {
        let mut command = Command::new(CELLREPLAY);
        command
            .args(["verify", "clip.jsonl", "--game", "tetris"])
            .args(flags.split(' '))
            .current_dir(folder);
        (seconds(|| command.output().expect("an answer")), format!("seed {seed} with {flags}"))
    });
    times.max_by(|a, b| a.0.total_cmp(&b.0)).expect("some flags")
}

/// Rows that are seven tenths full, up to some row near the top.
fn stack(rng: &mut Rng) -> Vec<u8> {
    let empty = 10 * rng.below(5);
    (0..200).map(|cell| u8::from(cell >= empty && rng.below(10) < 7)).collect()
}

fn flipping_floor(rng: &mut Rng) -> Vec<Frame> {
    let (mut cells, flipped) = (stack(rng), 190 + rng.below(10));
    let frame = |_| {
        cells[flipped] ^= 1;
        Frame::new(cells.clone()).figures([0])
    };
    (0..PICTURES).map(frame).collect()
}

fn noise(rng: &mut Rng) -> Vec<Frame> {
    (0..PICTURES).map(|_| Frame::new(stack(rng)).figures([0])).collect()
}

/// The last pictures of a guideline game that is lost to random keys, with its ghost drawn or not.
fn played(rng: &mut Rng) -> Vec<Frame> {
    let script = Script::new("tetris")
        .set("rules", "guideline")
        .set("player", "random")
        .set("seed", rng.below(1000));
    let game = Simulation::new(&Games::built_in(), &script).run().expect("a game");
    let has_ghost = rng.below(2) == 0;
    let is_block = |&tile: &u8| {
        let tile = &game.layout().tiles()[usize::from(tile)];
        u8::from(tile.code != "." || has_ghost && tile.outline.is_some())
    };
    let frames = game
        .frames()
        .skip(game.frame_count().saturating_sub(PICTURES + rng.below(40)))
        .take(PICTURES);
    let frames = frames.map(|frame| frame.expect("a frame"));
    frames
        .map(|frame| {
            Frame::new(frame.cells[..200].iter().map(is_block).collect())
                .figures([frame.figures[0]])
        })
        .collect()
}

fn spoiled(rng: &mut Rng) -> Vec<Frame> {
    let mut frames = played(rng);
    for _ in 0..5 {
        let (first, cell) = (rng.below(frames.len()), rng.below(200));
        frames[first..].iter_mut().for_each(|frame| frame.cells[cell] ^= 1);
    }
    frames
}
