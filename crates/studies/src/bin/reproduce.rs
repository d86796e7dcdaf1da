//! `./course reproduce`: every table of the edge experiment, rounded as the article rounds.

use anyhow::Result;
use clap::Parser;
use classroom::recorded;
use kernel_methods::edges::{Approximation, Experiment, SEEDS, SIDE, SIZES, Sweep, Trial};
use std::io::{self, Write};
use studies::progress;

/// Computes every table of the edge experiment in "Kernel Methods".
#[derive(Parser)]
#[command(name = "./course reproduce", bin_name = "./course reproduce")]
struct Arguments {
    /// The seed of the patches. The article's is 0; landmarks and frequencies keep their own seeds
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

fn main() -> Result<()> {
    let seed = Arguments::parse().seed;
    let mut report = Report {
        experiment: Experiment::new(seed)?,
        recorded: seed == 0,
        out: io::stdout().lock(),
    };
    progress::finish(report.all(seed))
}

struct Report {
    experiment: Experiment,
    /// Whether scikit-learn's outputs were recorded for these patches.
    recorded: bool,
    out: io::StdoutLock<'static>,
}

impl Report {
    fn all(&mut self, seed: u64) -> Result<()> {
        self.data(seed)?;
        self.explicit_map()?;
        let exact = self.kernels()?;
        self.approximations(exact)?;
        self.hoeffding()?;
        self.components()?;
        let scope = match self.recorded {
            true => "Gaps to scikit-learn cover a recorded sample of each of its outputs.",
            false => "No gaps to scikit-learn are shown: its outputs are recorded for seed 0 only.",
        };
        Ok(writeln!(self.out, "\n{scope}")?)
    }

    fn data(&mut self, seed: u64) -> Result<()> {
        let (experiment, out) = (&self.experiment, &mut self.out);
        let (train, test) = (experiment.train(), experiment.test());
        let targets = train.targets();
        let lengths = targets.row_iter().map(|t| t[0].hypot(t[1]));
        let off_circle = lengths.map(|l| (l - 1.0).abs()).fold(0.0, f64::max);
        let angles = train.angles().map(f64::to_degrees);
        let pixels = train.inputs() * SIDE as f64;
        let tensor = experiment.score(&test.gradient_directions())?;
        writeln!(
            out,
            "Data, seed {seed}: {} training and {} test patches",
            train.count(),
            test.count()
        )?;
        writeln!(out, "  target lengths differ from 1 by {off_circle:.1e}")?;
        writeln!(out, "  angles {:.1}° to {:.1}°", angles.min(), angles.max())?;
        writeln!(out, "  pixels {:.3} to {:.3}", pixels.min(), pixels.max())?;
        writeln!(out, "  median heuristic γ = {:.4}", experiment.gamma())?;
        Ok(writeln!(
            out,
            "  structure tensor's angle error {tensor:.2}°"
        )?)
    }

    fn explicit_map(&mut self) -> Result<()> {
        let (map, out) = (self.experiment.explicit_map()?, &mut self.out);
        writeln!(
            out,
            "\n(a) Explicit degree-2 map: {} features",
            map.features
        )?;
        writeln!(out, "  relative gap between ΦΦᵀ and K {:.1e}", map.gram_gap)?;
        Ok(writeln!(
            out,
            "  gap between primal and dual predictions {:.1e}",
            map.prediction_gap
        )?)
    }

    /// Returns the Gaussian kernel's angle error.
    fn kernels(&mut self) -> Result<f64> {
        writeln!(self.out, "\n(b) Kernel ridge regression: angle error")?;
        let mut last = f64::NAN;
        for (name, kernel) in self.experiment.kernels()? {
            let fit = self.experiment.kernel_ridge(&kernel)?;
            last = fit.angle_error;
            write!(self.out, "  {name:<7}{last:>6.2}°")?;
            if self.recorded {
                let gap = recorded::ridge_gap(name, &fit.predictions)?;
                write!(self.out, "   gap to scikit-learn {gap:.1e}")?;
            }
            writeln!(self.out)?;
        }
        Ok(last)
    }

    fn approximations(&mut self, exact: f64) -> Result<()> {
        writeln!(
            self.out,
            "\n(c) Approximations: mean [min, max] over three seeds"
        )?;
        writeln!(
            self.out,
            "  {:<16}{:>5}   {:<36}angle error, degrees",
            "method", "m", "Gram error"
        )?;
        let mut summary = Vec::new();
        for method in Approximation::ARTICLE {
            let mut gaps = Vec::new();
            let sweep = self.experiment.sweep(method, &SIZES, &SEEDS, |trial| {
                progress::report(&format!("{trial:?}"));
                gaps.extend(self.recorded.then(|| trial_gap(trial)).flatten());
            })?;
            progress::report("");
            self.rows(&sweep)?;
            let (name, slope) = (method.name(), sweep.slope()?);
            let excess = sweep.rows[SIZES.len() - 1].angle_error.mean - exact;
            let mut line = format!("  {name:<16}{slope:>7.3}{excess:>8.2}°");
            let gaps = gaps.into_iter().collect::<Result<Vec<_>, _>>()?;
            if let Some(gap) = gaps.into_iter().reduce(f64::max) {
                line += &format!("   gap to scikit-learn {gap:.1e}");
            }
            summary.push(line);
        }
        writeln!(
            self.out,
            "\n  Log-log slope of the Gram error, and angle error above the exact {exact:.2}° at the largest m"
        )?;
        writeln!(self.out, "{}", summary.join("\n"))?;

        writeln!(
            self.out,
            "\n  Not in the article: Algorithm 1's first row, scaled for the 24 features that it has"
        )?;
        let corrected =
            self.experiment
                .sweep(Approximation::Paired, &SIZES[..1], &SEEDS, |_| {})?;
        self.rows(&corrected)
    }

    fn rows(&mut self, sweep: &Sweep) -> Result<()> {
        for row in &sweep.rows {
            let (gram, angle) = (row.gram_error, row.angle_error);
            let [mean, min, max] = [gram.mean, gram.min, gram.max].map(four_figures);
            let (name, size, gram) = (
                sweep.method.name(),
                row.size,
                format!("{mean} [{min}, {max}]"),
            );
            write!(self.out, "  {name:<16}{size:>5}   {gram:<36}")?;
            writeln!(
                self.out,
                "{:>5.2} [{:.2}, {:.2}]",
                angle.mean, angle.min, angle.max
            )?;
        }
        Ok(())
    }

    fn hoeffding(&mut self) -> Result<()> {
        let table = self.experiment.hoeffding(|row| {
            progress::report(&format!("Hoeffding, D = {}", row.frequencies));
        })?;
        progress::report("");
        let (k, draws, out) = (&table.kernel_values, table.errors[0].nrows(), &mut self.out);
        write!(out, "\nHoeffding's bound: {} pairs, ", k.len())?;
        writeln!(
            out,
            "k from {:.3} to {:.3}, {draws} draws",
            k.min(),
            k.max()
        )?;
        writeln!(out, "      D     ε   worst share off by ε   bound")?;
        for row in &table.rows {
            write!(out, "{:>7}{:>6.1}", row.frequencies, row.epsilon)?;
            writeln!(out, "{:>23.3}{:>8.3}", row.observed, row.bound.min(1.0))?;
        }
        Ok(())
    }

    fn components(&mut self) -> Result<()> {
        let (pca, out) = (self.experiment.kernel_pca(10)?, &mut self.out);
        let (count, share) = (
            pca.model.eigenvalues().len(),
            pca.model.variance_shares().sum(),
        );
        writeln!(
            out,
            "\n(d) Kernel PCA: {count} components hold {share:.3} of the trace"
        )?;
        writeln!(out, "  |r| with   cos θ   sin θ  cos 2θ  sin 2θ")?;
        for (j, r) in pca.correlations.row_iter().take(4).enumerate() {
            writeln!(
                out,
                "{:>10}{:>8.2}{:>8.2}{:>8.2}{:>8.2}",
                j + 1,
                r[0],
                r[1],
                r[2],
                r[3]
            )?;
        }
        if self.recorded {
            for (name, gap) in [
                (
                    "eigenvalues",
                    recorded::pca_eigenvalue_gap(pca.model.eigenvalues())?,
                ),
                (
                    "training scores",
                    recorded::pca_train_gap(pca.model.scores())?,
                ),
                ("test scores", recorded::pca_test_gap(&pca.test_scores)?),
            ] {
                writeln!(out, "  {name}: gap to scikit-learn {gap:.1e}")?;
            }
        }
        Ok(())
    }
}

/// The gap to scikit-learn, for the methods that it has.
fn trial_gap(trial: &Trial) -> Option<kernel_methods::Result<f64>> {
    let gap = match trial.method {
        Approximation::Nystrom => recorded::nystrom_gap,
        Approximation::Offset => recorded::offset_gap,
        _ => return None,
    };
    Some(gap(trial.size, trial.seed, &trial.features))
}

/// Four significant figures with no trailing zeros, as Python's `.4g` gives for these errors.
fn four_figures(value: f64) -> f64 {
    format!("{value:.3e}").parse().unwrap_or(value)
}
