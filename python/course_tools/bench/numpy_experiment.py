"""The edge experiment as a Python user would write it, on NumPy and scikit-learn's estimators.

It is what `./course reproduce` is timed against, and the source of `classroom::recorded`.
"""

import itertools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.special import erf
from sklearn.decomposition import KernelPCA
from sklearn.kernel_approximation import Nystroem, RBFSampler
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import euclidean_distances, polynomial_kernel, rbf_kernel
from sklearn.preprocessing import PolynomialFeatures

Array = NDArray[np.float64]
FeatureMap = Callable[[Array], Array]

SIDE = 16
RIDGE = 0.1
SIZES = (25, 50, 100, 200, 400, 800, 1600)
SEEDS = (0, 1, 2)
# Angle, offset, blur, level and contrast, in the order of drawing.
RANGES = ((0, 2 * np.pi), (-3, 3), (0.7, 1.5), (0.3, 0.7), (0.3, 0.6))


class Patches:
    def __init__(self, stream: np.random.Generator, count: int) -> None:
        angle, offset, blur, level, contrast = (stream.uniform(low, high, (count, 1)) for low, high in RANGES)
        down, right = np.indices((SIDE, SIDE)).reshape(2, -1) - (SIDE - 1) / 2
        across = np.cos(angle) * right + np.sin(angle) * down - offset
        pixels = level + contrast / 2 * erf(across / blur / np.sqrt(2)) + stream.normal(0, 0.05, across.shape)
        self.angles: Array = angle.ravel()
        self.images: Array = pixels.reshape(count, SIDE, SIDE)
        self.inputs: Array = pixels / SIDE
        self.targets: Array = np.hstack([np.cos(2 * angle), np.sin(2 * angle)])

    def shrunk(self) -> Array:
        total = sum(self.images[:, i::2, j::2] for i in (0, 1) for j in (0, 1))
        return np.reshape(total, (len(self.images), -1)) / 4 / 8


class Experiment:
    def __init__(self, seed: int) -> None:
        stream = np.random.default_rng(seed)
        self.train, self.test = Patches(stream, 2000), Patches(stream, 1000)
        distances = euclidean_distances(self.train.inputs, squared=True)
        self.gamma = float(1 / np.median(distances[np.tri(len(distances), k=-1, dtype=bool)]))
        self.gram: Array = rbf_kernel(self.train.inputs, gamma=self.gamma)

    def score(self, predicted: Array) -> float:
        """The mean angle error. As complex numbers, dividing two directions subtracts their angles."""
        turn = (predicted @ [1, 1j]) / (self.test.targets @ [1, 1j])
        return float(np.abs(np.angle(turn, deg=True)).mean() / 2)

    def structure_tensor(self) -> Array:
        down, right = np.gradient(self.test.images, axis=(1, 2))
        doubled = ((right + 1j * down) ** 2).sum(axis=(1, 2))
        return np.stack([doubled.real, doubled.imag], axis=1)

    def ridge(self, features: Array) -> Ridge:
        return Ridge(alpha=RIDGE, fit_intercept=False).fit(features, self.train.targets)

    def explicit_map(self) -> tuple[int, float, float]:
        x, t = self.train.shrunk(), self.test.shrunk()
        monomials = PolynomialFeatures(2).fit(x)
        weights = np.where((monomials.powers_ == 1).any(axis=1), np.sqrt(2), 1)
        phi, gram = monomials.transform(x) * weights, polynomial_kernel(x, degree=2, gamma=1)
        primal = self.ridge(phi).predict(monomials.transform(t) * weights)
        dual = KernelRidge(alpha=RIDGE, kernel="poly", degree=2, gamma=1).fit(x, self.train.targets).predict(t)
        return len(weights), np.abs(phi @ phi.T - gram).max() / gram.max(), np.abs(primal - dual).max()

    def kernel_ridge(self) -> dict[str, Array]:
        models = {
            "linear": KernelRidge(alpha=RIDGE),
            "poly-2": KernelRidge(alpha=RIDGE, kernel="poly", degree=2, gamma=1),
            "RBF": KernelRidge(alpha=RIDGE, kernel="rbf", gamma=self.gamma),
        }
        x, y = self.train.inputs, self.train.targets
        return {name: model.fit(x, y).predict(self.test.inputs) for name, model in models.items()}

    def nystrom(self, size: int, seed: int) -> FeatureMap:
        model = Nystroem(gamma=self.gamma, n_components=size, random_state=seed)
        transform: FeatureMap = model.fit(self.train.inputs).transform
        return transform

    def offset(self, size: int, seed: int) -> FeatureMap:
        model = RBFSampler(gamma=self.gamma, n_components=size, random_state=seed)
        transform: FeatureMap = model.fit(self.train.inputs).transform
        return transform

    def paired_as_printed(self, size: int, seed: int) -> FeatureMap:
        frequencies = self.frequencies(np.random.default_rng(seed), size // 2)

        def transform(x: Array) -> Array:
            angles = x @ frequencies
            waves: Array = np.concatenate([np.cos(angles), np.sin(angles)], axis=1) / np.sqrt(size / 2)
            return waves

        return transform

    def frequencies(self, stream: np.random.Generator, count: int) -> Array:
        return stream.normal(scale=(2 * self.gamma) ** 0.5, size=(count, SIDE * SIDE)).T

    def trial(self, transform: FeatureMap) -> tuple[float, float]:
        z = transform(self.train.inputs)
        gram_error = np.linalg.norm(z @ z.T - self.gram) / np.linalg.norm(self.gram)
        return float(gram_error), self.score(self.ridge(z).predict(transform(self.test.inputs)))

    def kernel_pca(self) -> KernelPCA:
        return KernelPCA(10, kernel="rbf", gamma=self.gamma, eigen_solver="dense").fit(self.train.inputs)


def print_approximations(experiment: Experiment) -> None:
    for method in (experiment.nystrom, experiment.offset, experiment.paired_as_printed):
        errors = np.array([[experiment.trial(method(size, seed)) for seed in SEEDS] for size in SIZES])
        for size, (gram, angle) in zip(SIZES, errors.transpose(0, 2, 1), strict=True):
            grams = (f"{value:.4g}" for value in (gram.mean(), gram.min(), gram.max()))
            print(size, *grams, *(f"{value:.2f}" for value in (angle.mean(), angle.min(), angle.max())))
        print(f"slope {np.polyfit(np.log(SIZES), np.log(errors[:, :, 0].mean(axis=1)), 1)[0]:.3f}")


def print_hoeffding(experiment: Experiment) -> None:
    first, second = np.random.default_rng(5).choice(2000, 100, replace=False).reshape(50, 2).T
    exact = experiment.gram[first, second]
    differences = experiment.train.inputs[first] - experiment.train.inputs[second]
    stream = np.random.default_rng(7)
    for count in (25, 100, 400):
        estimates = [np.cos(differences @ experiment.frequencies(stream, count)).mean(axis=1) for _ in range(500)]
        for tolerance in (0.1, 0.2, 0.3):
            share = np.mean(np.abs(np.array(estimates) - exact) >= tolerance, axis=0).max()
            print(count, tolerance, f"{share:.3f} {min(1, 2 * np.exp(-count * tolerance**2 / 2)):.3f}")


def print_components(experiment: Experiment) -> None:
    pca, gram = experiment.kernel_pca(), experiment.gram
    print(f"share {pca.eigenvalues_.sum() / (gram.trace() - gram.sum() / len(gram)):.3f}")
    waves = [wave(turns * experiment.test.angles) for turns, wave in itertools.product((1, 2), (np.cos, np.sin))]
    correlations = np.corrcoef(pca.transform(experiment.test.inputs).T[:4], waves)[:4, 4:]
    for row in np.abs(correlations):
        print(*(f"{value:.2f}" for value in row))


def main() -> None:
    experiment = Experiment(seed=0)
    print(f"gamma {experiment.gamma:.4f}")
    print(f"structure tensor {experiment.score(experiment.structure_tensor()):.2f}")
    print("explicit map {} {:.1e} {:.1e}".format(*experiment.explicit_map()))
    for name, predicted in experiment.kernel_ridge().items():
        print(name, f"{experiment.score(predicted):.2f}")
    print_approximations(experiment)
    print_hoeffding(experiment)
    print_components(experiment)


if __name__ == "__main__":
    main()
