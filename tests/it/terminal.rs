//! `play`, `watch` and the progress bar, on a real pseudo-terminal.

use crate::support::terminal::{CTRL_C, DOWN, END, HOME, LEFT, RIGHT, Terminal, UP};
use crate::support::{Sandbox, assert_has, send_signal};

/// The inputs of a saved game, without gravity's.
fn keys_in(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let frames = sandbox.frames(&format!("convert {file}"));
    frames.into_iter().filter_map(|frame| frame.input).filter(|input| input != "tick").collect()
}

#[test]
fn tetris_takes_the_tutorials_keys_and_is_saved_as_played() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play --game tetris --seed 7 -o mine.xlsx");
    terminal.sees("Score 0").press(&[LEFT, DOWN, UP, RIGHT, " p"].concat()).sees("Paused");
    assert_eq!(terminal.press(LEFT).press("q").finish(), 0);
    assert_has(&terminal.screen(), "-> mine.xlsx");
    sandbox.ok("verify mine.xlsx");
    assert_eq!(keys_in(&sandbox, "mine.xlsx"), ["left", "down", "rotate", "right", "drop"]);
}

#[test]
fn gravity_acts_by_itself_and_is_recorded() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play --game tetris --seed 7");
    assert_eq!(terminal.sees("tick: fell one row").press("q").finish(), 0);
    assert_has(&sandbox.text("tetris-7.txt"), "\ntick");
}

#[test]
fn guideline_has_both_turns_and_hold() {
    let sandbox = Sandbox::new();
    let mut terminal =
        Terminal::start(&sandbox, "play --game tetris --rules guideline -o mine.txt");
    assert_eq!(terminal.sees("Hold").press(&["xzc", UP, "q"].concat()).finish(), 0);
    assert_eq!(keys_in(&sandbox, "mine.txt"), ["cw", "ccw", "hold", "cw"]);
}

#[test]
fn a_game_can_be_played_to_its_end() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play --game tetris --seed 7 -o mine.txt");
    terminal.sees("Score 0").press(&" ".repeat(40)).sees("Game over");
    assert_eq!(terminal.press("q").finish(), 0);
    assert_eq!(sandbox.json(0, "simulate --script mine.txt")["result"], "lost");
}

#[test]
fn memory_takes_arrows_and_the_mouse_and_covers_a_miss_again() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play --game memory --seed 7 -o mine.txt");
    terminal.sees("Pairs 0").press(&[RIGHT, DOWN, " "].concat()).sees("C3: the first card");
    terminal.click(38, 17).sees("No pair");
    assert_eq!(terminal.press("isq").finish(), 0);
    assert_eq!(keys_in(&sandbox, "mine.txt"), ["C3", "G7", "info", "start"]);
}

#[test]
fn ctrl_c_and_signals_save_the_game_and_restore_the_terminal() {
    for signal in [None, Some("INT"), Some("TERM"), Some("HUP")] {
        let sandbox = Sandbox::new();
        let mut terminal = Terminal::start(&sandbox, "play --game memory --seed 7 -o mine.xlsx");
        terminal.sees("Pairs 0").press(" ").sees("B2: the first card");
        match signal {
            Some(name) => send_signal(name, terminal.process_id()),
            None => drop(terminal.press(CTRL_C)),
        }
        assert_eq!(terminal.finish(), 0);
        assert_eq!(keys_in(&sandbox, "mine.xlsx"), ["B2"]);
    }
}

#[test]
fn a_game_saved_without_a_name_replaces_no_earlier_one() {
    let sandbox = Sandbox::new();
    sandbox.write("memory-7.txt", "precious");
    Terminal::start(&sandbox, "play --game memory --seed 7").sees("Pairs 0").press("q").finish();
    assert_eq!(sandbox.files(), ["memory-7-2.txt", "memory-7.txt"]);
}

#[test]
fn two_games_at_once_get_a_name_each() {
    let sandbox = Sandbox::new();
    let mut games = [0, 1].map(|_| Terminal::start(&sandbox, "play --game memory --seed 7"));
    for game in &mut games {
        game.sees("Pairs 0");
    }
    for mut game in games {
        assert_eq!(game.press("q").finish(), 0);
    }
    assert_eq!(sandbox.files(), ["memory-7-2.txt", "memory-7.txt"]);
}

#[test]
fn watch_steps_both_ways_and_plays() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "game: tetris\npieces: I O\nboard:\n|GG....GGGG|\nleft drop right");
    sandbox.ok("simulate --script game.txt -o game.xlsx");
    for file in ["game.xlsx", "game.txt"] {
        let mut terminal = Terminal::start(&sandbox, &format!("watch {file} --fps 50"));
        terminal.sees("Frame 0").press(RIGHT).sees("Frame 1").press(END).sees("Frame 5");
        terminal.press(LEFT).sees("O appears").press(HOME).sees("Frame 0");
        terminal.press(DOWN).sees("1 row cleared").press("2\r").sees("│G G I I I I G G G G │");
        assert_eq!(terminal.press(" ").sees("Frame 5").press("q").finish(), 0);
    }
}

#[test]
fn without_a_terminal_both_say_so() {
    let sandbox = Sandbox::new();
    sandbox.refuses("play --game tetris", "`play` needs a terminal");
    sandbox.refuses("watch game.xlsx", "`watch` needs a terminal");
    assert!(sandbox.files().is_empty());
}

#[test]
fn long_work_shows_a_progress_bar_only_on_a_terminal() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "arena --game tetris --cap 0");
    assert_eq!(terminal.sees("playing [").press(CTRL_C).finish(), 130);
    let piped = sandbox.exits(0, "arena --game memory");
    assert!(piped.stderr.is_empty() && !piped.stdout.contains('\x1b'));
}
