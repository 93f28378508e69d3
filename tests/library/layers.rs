//! The source keeps to the layers that `docs/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// Each folder of `src`, with what it may name besides itself. `cellreplay` is the public API.
const LAYERS: [(&str, &[&str]); 10] = [
    ("model", &[]),
    ("script", &["crate::model"]),
    ("engine", &["crate::model", "crate::script"]),
    ("games", &["cellreplay"]),
    ("sheet", &["crate::model"]),
    ("formats", &["crate::model", "crate::sheet"]),
    ("compare", &["crate::model", "crate::sheet"]),
    ("report", &["crate::model", "crate::sheet", "crate::formats", "crate::compare"]),
    (
        "jobs",
        &[
            "crate::model",
            "crate::script",
            "crate::engine",
            "crate::sheet",
            "crate::formats",
            "crate::compare",
            "crate::report",
        ],
    ),
    ("cli", &["cellreplay", "crate"]),
];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each Rust file in and below `folder`, with its code and without its comments.
fn code_in(folder: &Path) -> impl Iterator<Item = (PathBuf, String)> + use<> {
    let paths = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|kind| kind == "rs")).map(|path| {
        let text = fs::read_to_string(&path).unwrap();
        let code: Vec<&str> =
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        (path, code.join("\n"))
    })
}

/// The paths in `code` that start at the crate's root, or that climb `depth` modules up to it.
fn paths_from_root(code: &str, depth: usize) -> Vec<String> {
    let climb = "super::".repeat(depth);
    let words = code.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == ':'));
    words
        .map(|word| word.strip_prefix(&climb).map_or(word.into(), |rest| format!("crate::{rest}")))
        .filter(|word| word.starts_with("crate::") || word.starts_with("cellreplay::"))
        .collect()
}

#[test]
fn imports_go_down_the_layers_only() {
    let mut faults = Vec::new();
    for (layer, allowed) in LAYERS {
        let own = format!("crate::{layer}");
        for (file, code) in code_in(&source().join(layer)) {
            let depth = file.strip_prefix(source()).unwrap().iter().count()
                - usize::from(file.ends_with("mod.rs"));
            // The tests at the end of a file are one module deeper.
            let (code, tests) = code.split_once("\nmod tests {").unwrap_or((&code, ""));
            for path in [paths_from_root(code, depth), paths_from_root(tests, depth + 1)].concat() {
                let is_within =
                    |module: &&str| format!("{path}::").starts_with(&format!("{module}::"));
                if !allowed.iter().chain([&own.as_str()]).any(is_within) {
                    faults.push(format!("{} names {path}", file.display()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_module_is_in_a_layer() {
    let entries = fs::read_dir(source()).unwrap();
    let found: BTreeSet<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    let expected =
        LAYERS.iter().map(|(layer, _)| *layer).chain(["built_in.rs", "lib.rs", "main.rs"]);
    assert_eq!(found, expected.map(String::from).collect());
}

#[test]
fn only_the_root_knows_the_cli_feature_or_allows_dead_code() {
    for (file, code) in code_in(&source()) {
        let is_root = file.ends_with("lib.rs");
        assert_eq!(code.contains("feature = \""), is_root, "{}", file.display());
        assert!(is_root || !code.contains("dead_code"), "{}", file.display());
    }
}

#[test]
fn the_code_for_any_workbook_knows_no_game() {
    for (file, code) in code_in(&source().join("sheet")) {
        for module in ["frame", "layout", "recording"] {
            assert!(
                !code.contains(&format!("model::{module}")),
                "{} names {module}",
                file.display()
            );
        }
    }
}

#[test]
fn only_the_games_their_list_and_the_command_name_a_built_in_game() {
    for layer in
        LAYERS.map(|(layer, _)| layer).into_iter().filter(|layer| !["games", "cli"].contains(layer))
    {
        for (file, code) in code_in(&source().join(layer)) {
            let code = code.split("\nmod tests {").next().unwrap().to_lowercase();
            for name in ["tetris", "fumen", "tetr.io", "tetrio"] {
                assert!(!code.contains(name), "{} names {name}", file.display());
            }
        }
    }
}

/// The files of the modules that the `use` lines of `file` take names from.
fn files_used_by(file: &Path, code: &str) -> BTreeSet<PathBuf> {
    let own = if file.ends_with("mod.rs") {
        file.parent().unwrap().into()
    } else {
        file.with_extension("")
    };
    let file_of = |module: &Path| {
        [module.with_extension("rs"), module.join("mod.rs")].into_iter().find(|path| path.exists())
    };
    let resolve = |path: String| {
        let mut module: PathBuf = own.clone();
        for part in path.split("::").map(str::trim) {
            match part {
                "crate" => module = source(),
                "super" => assert!(module.pop()),
                _ if file_of(&module.join(part)).is_some() => module.push(part),
                _ => break,
            }
        }
        file_of(&module).filter(|used| used != file)
    };
    let code = code.split("\nmod tests {").next().unwrap();
    let statements = code.split(';').filter_map(|statement| statement.split_once("use "));
    let paths = statements.flat_map(|(_, path)| {
        let (stem, names) = path.split_once('{').unwrap_or((path, ""));
        names.split(',').map(move |name| format!("{stem}{}", name.trim().trim_end_matches('}')))
    });
    paths.filter_map(resolve).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let files = ["compare", "sheet/compare", "model", "jobs", "report"]
        .into_iter()
        .flat_map(|layer| code_in(&source().join(layer)));
    let mut uses: BTreeMap<_, _> =
        files.map(|(file, code)| (file.clone(), files_used_by(&file, &code))).collect();
    assert!(
        uses[&source().join("model/recording.rs")].contains(&source().join("model/layout/mod.rs"))
    );
    // A file that uses none of the others, or that none of them uses, is in no circle.
    loop {
        let before = uses.clone();
        uses.retain(|file, used| {
            used.iter().any(|it| before.contains_key(it))
                && before.values().any(|it| it.contains(file))
        });
        if uses.len() == before.len() {
            break;
        }
    }
    assert!(uses.is_empty(), "{:#?}", uses.keys());
}

#[test]
fn only_the_command_replaces_the_panic_hook() {
    for (file, code) in
        code_in(&source()).filter(|(file, _)| !file.starts_with(source().join("cli")))
    {
        assert!(!code.contains("set_hook"), "{}", file.display());
    }
}
