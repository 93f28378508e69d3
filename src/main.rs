//! The `cellreplay` command.

fn main() -> std::process::ExitCode {
    cellreplay::Games::built_in().run_cli()
}
