# Everything that the course runs on. `./course` builds it once, in the user's cache folder.
name: kernel-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  # Notebooks
  - jupyterlab=4.6.4
  - jupytext=1.19.1
  # Rust. evcxr needs the source of the very compiler that it runs.
  - rust=1.96.0
  - rust-src=1.96.0
  - mold=2.40.4
  # Marking
  - nbgrader=0.9.5
  - bubblewrap=0.11.1
  - jupyterhub=5.4.3
  # The book
  - mdbook=0.5.2
  - mathjax=3.2.2
  # The article's own versions: the reference in fixtures and benchmarks
  - numpy=2.3.5
  - scipy=1.16.3
  - scikit-learn=1.7.2
  # Tests
  - pytest=9.1.1
  - playwright-python=1.58.0
  - ruff=0.16.9
  - mypy=2.3.0
