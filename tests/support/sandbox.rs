//! An empty folder to run the command in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

pub(crate) const CELLREPLAY: &str = env!("CARGO_BIN_EXE_cellreplay");

pub(crate) fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[track_caller]
pub(crate) fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

#[derive(Debug)]
pub(crate) struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

pub(crate) struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub(crate) fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub(crate) fn copy(&self, from: &str, to: &str) {
        self.write(to, self.bytes(from));
    }

    pub(crate) fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    /// The names in the folder, hidden ones too, in order.
    pub(crate) fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(CELLREPLAY);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0);
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    #[track_caller]
    pub(crate) fn exits(&self, status: i32, arguments: &str) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, Some(status), "{arguments}\n{}{}", run.stdout, run.stderr);
        run
    }

    /// The output of a command that succeeds.
    #[track_caller]
    pub(crate) fn ok(&self, arguments: &str) -> String {
        self.exits(0, arguments).stdout
    }

    /// The report of a command that finds a difference.
    #[track_caller]
    pub(crate) fn differs(&self, arguments: &str) -> String {
        self.exits(1, arguments).stdout
    }

    /// Checks that a command is refused for `cause`.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str, cause: &str) {
        assert_has(&self.exits(2, arguments).stderr, cause);
    }

    #[track_caller]
    pub(crate) fn json(&self, status: i32, arguments: &str) -> Value {
        serde_json::from_str(&self.exits(status, &format!("{arguments} --json")).stdout).unwrap()
    }
}
