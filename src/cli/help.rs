//! Fitting the help to the games that a program has.

use cellreplay::{About, Games};
use clap::{Arg, Command};

use crate::engine::game_files::Holds;
use crate::engine::setting_names;

/// The flags that give a setting which only some games have.
const SETTING_FLAGS: [&str; 5] = ["height", "lines", "board", "weights", "fall"];

/// `command` with the names of `games` in its help, and without the flags and examples of others.
pub(super) fn for_games(command: Command, games: &Games) -> Command {
    let abouts: Vec<About> =
        games.0.iter().map(|rules| rules.about).filter(|about| !about.is_replay).collect();
    let mut names: Vec<&str> = abouts.iter().map(|about| about.name).collect();
    names.dedup();
    // Such as `tetris: classic, guideline. memory: classic`.
    let by_game = |words_of: fn(&About) -> Vec<&'static str>| {
        let list = |name: &&str| {
            let mut words = Vec::new();
            for word in abouts.iter().filter(|about| about.name == *name).flat_map(words_of) {
                if !words.contains(&word) {
                    words.push(word);
                }
            }
            (!words.is_empty()).then(|| format!("For {name}: {}. ", words.join(", ")))
        };
        names.iter().filter_map(list).collect::<String>()
    };
    let has_setting = |name: &str| abouts.iter().any(|about| setting_names(about).contains(&name));
    let has_tbp = abouts.iter().any(|about| (about.name, about.rules) == ("tetris", "guideline"));
    let has_matches = games.formats().any(|format| matches!(format.holds, Holds::Match(_)));

    let fit_flag = |flag: Arg| {
        let help = flag.get_help().map(ToString::to_string).unwrap_or_default();
        let help = help
            .replace("{games}", &names.join(" or "))
            .replace("{rules}", &by_game(|about| vec![about.rules]))
            .replace("{players}", &by_game(|about| about.players.to_vec()));
        let is_of_use = match flag.get_id().as_str() {
            "tbp" | "think" => has_tbp,
            "round" | "match_player" => has_matches,
            name => !SETTING_FLAGS.contains(&name) || has_setting(name),
        };
        flag.help(help).hide(!is_of_use)
    };
    let fit_examples = |command: Command| {
        let Some(text) = command.get_after_help().map(ToString::to_string) else { return command };
        let is_of_use = |line: &&str| {
            let mut words = line.split(' ').skip_while(|word| *word != "--game");
            words.nth(1).is_none_or(|game| names.contains(&game))
        };
        command.after_help(text.lines().filter(is_of_use).collect::<Vec<_>>().join("\n"))
    };
    fit_examples(command).mut_subcommands(|command| fit_examples(command).mut_args(fit_flag))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::games::memory::{Memory, Symbols};

    #[test]
    fn the_help_offers_only_what_the_games_have() {
        let games = Games::default().with::<Memory<Symbols>>();
        let mut command = for_games(crate::cli::Cli::command(), &games);
        let help = command.find_subcommand_mut("simulate").unwrap().render_long_help().to_string();
        assert!(help.contains("For memory: perfect"), "{help}");
        for word in ["--tbp", "--think", "--weights", "--board", "tetris"] {
            assert!(!help.contains(word), "{word} in:\n{help}");
        }
    }
}
