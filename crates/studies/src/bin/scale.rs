//! Nyström against Fourier features on ever more patches: the program behind `./course bench scale`.

use anyhow::Result;
use clap::Parser;
use kernel_methods::edges::Experiment;
use std::io::{self, Write};
use studies::progress;

/// Trains on patches drawn in blocks, and prints the test errors, in degrees, as CSV.
#[derive(Parser)]
struct Arguments {
    /// The numbers of training patches at which to test, in increasing order
    #[arg(default_values_t = [2_000, 10_000, 100_000])]
    patches: Vec<usize>,
    /// The number of features, m
    #[arg(long, default_value_t = 1000)]
    features: usize,
    /// The seed of the landmarks and frequencies
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn main() -> Result<()> {
    progress::finish(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<()> {
    let counts = &arguments.patches;
    let points = Experiment::new(0)?.scale(arguments.features, counts, arguments.seed, |done| {
        progress::report(&format!("{done} of {} patches", counts[counts.len() - 1]));
    })?;
    progress::report("");
    let mut out = io::stdout().lock();
    writeln!(out, "patches,nystrom,fourier,seconds")?;
    for p in points {
        writeln!(
            out,
            "{},{:.4},{:.4},{:.2}",
            p.patches, p.nystrom, p.fourier, p.seconds
        )?;
    }
    Ok(())
}
