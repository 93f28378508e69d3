//! Running programs, and timing them.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

pub(crate) const CELLREPLAY: &str = env!("CARGO_BIN_EXE_cellreplay");

/// Standard output and standard error of a program that must succeed, or find a difference.
pub(crate) fn run(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let found_difference =
        output.status.code() == Some(1) && command.get_args().any(|word| word == "diff");
    assert!(output.status.success() || found_difference, "{command:?} failed:\n{stdout}{stderr}");
    (stdout, stderr)
}

pub(crate) fn cellreplay(folder: &Path, arguments: &str) -> String {
    run(Command::new(CELLREPLAY).args(arguments.split(' ')).current_dir(folder)).0
}

/// What cellreplay prints, and the figures that GNU time gives for it in `format`.
pub(crate) fn under_gnu_time<'a>(
    folder: &Path,
    format: &str,
    arguments: impl IntoIterator<Item = &'a str>,
) -> (String, Vec<f64>) {
    let (output, report) = run(Command::new("time")
        .args(["-f", format, CELLREPLAY])
        .args(arguments)
        .current_dir(folder));
    let figures = report.lines().last().unwrap_or_default().split(' ');
    (output, figures.map(|figure| figure.parse().expect("GNU time's report")).collect())
}

/// The peak of resident memory.
pub(crate) fn megabytes(folder: &Path, arguments: &str) -> f64 {
    let (_, kibibytes) = under_gnu_time(folder, "%M", arguments.split(' '));
    kibibytes[0] * 1024.0 / 1e6
}

/// The numbers that one of the Python peers prints. `PYTHON` names the interpreter.
pub(crate) fn python(folder: &Path, script: &str, arguments: &str) -> Vec<f64> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers/python").join(script);
    let mut command = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
    let (numbers, _) = run(command.arg(script).args(arguments.split(' ')).current_dir(folder));
    numbers.split_whitespace().map(|number| number.parse().expect("a number")).collect()
}

pub(crate) fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    std::hint::black_box(work());
    started.elapsed().as_secs_f64()
}

/// Runs the rivals in turn, `rounds` times, and returns the median of what each reports.
pub(crate) fn race<const N: usize>(rounds: usize, rivals: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let times: Vec<[f64; N]> = (0..rounds).map(|_| rivals.map(|rival| rival())).collect();
    std::array::from_fn(|rival| {
        let mut own: Vec<f64> = times.iter().map(|round| round[rival]).collect();
        own.sort_by(f64::total_cmp);
        own[rounds / 2]
    })
}

/// Prints a figure beside its target.
pub(crate) fn judge(what: &str, figure: f64, target: &str, is_met: bool) {
    println!("{what}: {figure:.2} (target: {target}; {})", if is_met { "met" } else { "MISSED" });
}
