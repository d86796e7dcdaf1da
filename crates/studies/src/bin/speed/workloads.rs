// The calls that `./course bench` times. This file needs nothing but `classroom`, so the same text
// runs in a notebook: paste it into a cell, then run `time_workloads(9)?` in the next.

use classroom::edges::Patches;
use classroom::*;
use std::time::Instant;

/// Whether each edge is nearer upright than level: the sign of cos 2θ.
pub fn edge_labels(patches: &Patches) -> Vector {
    patches.targets().column(0).map(f64::signum)
}

/// Each workload's name, its best time of `runs` in seconds, and the norm of its answer.
pub fn time_workloads(runs: u32) -> Result<Vec<(String, f64, f64)>> {
    let (train, test) = Patches::article(0);
    let (x, t) = (train.inputs(), test.inputs());
    let (targets, y) = (train.targets(), edge_labels(&train));
    let gamma = median_gamma(x)?;
    let k = Kernel::gaussian_gamma(gamma)?;
    let square = k.gram(x)? + Matrix::identity(x.nrows(), x.nrows()) * 0.1;
    let options = SmoOptions::new().tolerance(1e-6);

    let gram = || k.gram(x);
    let ridge = || KernelRidge::fit(&k, x, &targets, 0.1)?.predict(t);
    let pca = || KernelPca::fit(&k, x, 10)?.transform(t);
    let nystrom = || Nystrom::fit(&k, x, 800, 0)?.transform(x);
    let fourier = || FourierFeatures::offset(gamma, x.ncols(), 1600, 0)?.transform(x);
    let svm = || Svm::fit_with(&k, x, &y, 10.0, options)?.expansion().eval(t);
    let one_class = || {
        OneClassSvm::fit_with(&k, x, 0.1, options)?
            .expansion()
            .eval(t)
    };
    let workloads: [(&str, &dyn Fn() -> Result<Matrix>); 9] = [
        ("gram", &gram),
        ("ridge", &ridge),
        ("pca", &pca),
        ("nystrom", &nystrom),
        ("fourier", &fourier),
        ("svm", &svm),
        ("one_class", &one_class),
        // These two only show how near the machine's best rate we come.
        ("product", &|| matmul(&square, &square)),
        ("cholesky", &|| cholesky(&square)),
    ];

    let mut times = Vec::new();
    for (name, work) in workloads {
        let (mut best, mut norm) = (f64::INFINITY, 0.0);
        for _ in 0..runs {
            let start = Instant::now();
            let answer = work()?;
            best = best.min(start.elapsed().as_secs_f64());
            norm = answer.norm();
        }
        times.push((name.to_string(), best, norm));
    }
    Ok(times)
}
