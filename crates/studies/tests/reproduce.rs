//! `./course reproduce` against the figures in the article, and those that its script gives for seed 3.

use std::process::Command;

/// Runs the program. Returns its decimal figures in order, and apart from them its rounding gaps.
fn figures(seed: &str) -> (Vec<String>, Vec<f64>) {
    let program = env!("CARGO_BIN_EXE_reproduce");
    let output = Command::new(program)
        .args(["--seed", seed])
        .output()
        .unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("2145 features"));
    let (gaps, figures): (Vec<_>, Vec<_>) = text
        .split([' ', '\n', '[', ']', ',', '°'])
        .filter(|word| word.contains('.') && word.parse::<f64>().is_ok())
        .map(String::from)
        .partition(|word| word.contains('e'));
    (
        figures,
        gaps.iter().map(|gap| gap.parse().unwrap()).collect(),
    )
}

fn assert_prints(seed: &str, expected: &str, gap_count: usize) {
    let (figures, gaps) = figures(seed);
    let lines = expected.lines().filter(|line| !line.starts_with('#'));
    assert_eq!(
        figures,
        lines.flat_map(str::split_whitespace).collect::<Vec<_>>()
    );
    assert_eq!(gaps.len(), gap_count);
    assert!(gaps.iter().all(|&gap| gap < 1e-10), "{gaps:?}");
}

#[test]
fn seed_0_gives_the_articles_figures() {
    assert_prints("0", include_str!("figures/seed-0.txt"), 11);
}

#[test]
fn another_seed_gives_what_the_articles_script_does() {
    assert_prints("3", include_str!("figures/seed-3.txt"), 3);
}
