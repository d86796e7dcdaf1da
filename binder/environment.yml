# Only what ./course needs to start. postBuild installs the rest, from ../environment.yml.
channels:
  - conda-forge
dependencies:
  - micromamba
