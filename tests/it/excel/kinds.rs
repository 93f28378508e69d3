//! Every kind of workbook that the product writes. Add a line for each new kind.

use crate::support::{RULE_SETS, Sandbox, project};

/// Each kind's commands, with ` && ` between them. `@/` stands for the folder `fixtures/`, and
/// `{game}` for each game under each of its rules. Every .xlsx file that they write is checked.
const KINDS: &[&str] = &[
    "simulate {game} --seed 7 --max-frames 12 -o sheets.xlsx",
    "simulate {game} --seed 7 --max-frames 12 --layout player -o player.xlsx",
    "simulate --game tetris --seed 7 --max-frames 5 --max-sheets 3 --letters -o 'é #[1].xlsx'",
    "simulate --game memory --seed 7 --frames last --palette colorblind -o last.xlsx",
    "simulate --game tetrio --seed 7 --player random --max-frames 12 -o tetrio.xlsx",
    "simulate --game tetris --rules guideline --seed 7 --lines 1 --last 9 --view tall -o tall.xlsx",
    "playable --game tetris --seed 7 --lines 2 --letters -o tetris.xlsx",
    "playable --game memory --seed 7 -o memory.xlsx",
    "playable --game memory --rules colors --set size=2x1 -o smallest.xlsx",
    "convert v115@vhAVQJ -o fumen.xlsx",
    "convert @/awkward/text-like-numbers.jsonl -o imported.xlsx",
    "convert @/awkward/symbols.jsonl -o imported.xlsx",
    "convert @/tetrio/match.ttrm --round 1 --player north -o replay.xlsx",
    "convert @/../tests/data/captures/moved.xlsx --last 20 -o capture.xlsx",
    "diff @/cases/tetris-short.xlsx @/cases/tetris-slides.xlsx -o games.xlsx",
    "diff @/cases/tetris-short.xlsx @/cases/tetris-short.xlsx -o equal.xlsx",
    "diff @/../examples/reports/old.xlsx @/../examples/reports/new.xlsx --compare all -o tables.xlsx",
    "diff @/cases @/../examples/reports -o folders.xlsx",
    "arena --game memory --seeds 1..3 -o arena.xlsx",
    "arena --game tetris --player random --seeds 1..1 -o one-seed.xlsx",
];

/// Writes each kind, and calls `check` with the sandbox and the name of each workbook in it.
pub(super) fn each_workbook(mut check: impl FnMut(&Sandbox, &str)) {
    let fixtures = format!("{}/", shlex::try_quote(project("fixtures").to_str().unwrap()).unwrap());
    for kind in KINDS {
        let games = if kind.contains("{game}") { &RULE_SETS[..] } else { &[""] };
        for game in games {
            let (sandbox, commands) = (Sandbox::new(), kind.replace("{game}", game));
            eprintln!("{commands}");
            for command in commands.replace("@/", &fixtures).split(" && ") {
                let run = sandbox.run(command);
                assert!(matches!(run.status, Some(0 | 1)), "{}", run.stderr);
            }
            let mut books = sandbox.files();
            books.retain(|name| sandbox.path(name).extension() == Some("xlsx".as_ref()));
            assert!(!books.is_empty(), "no workbook was written");
            for book in &books {
                check(&sandbox, book);
            }
        }
    }
}
