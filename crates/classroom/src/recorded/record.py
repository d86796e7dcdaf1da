"""Record a sample of scikit-learn's outputs on the article's patches, in scikit_learn.json.

Run `./course exec python crates/classroom/src/recorded/record.py`. No Rust takes part.
"""

import json
from pathlib import Path

from course_tools.bench.numpy_experiment import SEEDS, SIZES, Experiment

PATCHES = 20
CORNER = 5


def main() -> None:
    experiment = Experiment(seed=0)
    outputs = {f"ridge {name}": predicted[:PATCHES] for name, predicted in experiment.kernel_ridge().items()}
    first = experiment.train.inputs[:CORNER]
    for size in SIZES:
        for seed in SEEDS:
            z = experiment.nystrom(size, seed)(first)
            outputs[f"Nystroem, size {size}, seed {seed}"] = z @ z.T
            outputs[f"RBFSampler, size {size}, seed {seed}"] = experiment.offset(size, seed)(first)[:, :CORNER]
    pca = experiment.kernel_pca()
    outputs["PCA eigenvalues"] = pca.eigenvalues_[:, None]
    outputs["PCA training scores"] = pca.transform(experiment.train.inputs[:PATCHES])
    outputs["PCA test scores"] = pca.transform(experiment.test.inputs[:PATCHES])
    lines = (f"{json.dumps(name)}: {json.dumps(values.tolist())}" for name, values in outputs.items())
    Path(__file__).with_name("scikit_learn.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
