# What makes the archive and the conda package, for `./dev package` and `./dev package-test`.
name: surefoot-packaging
channels: [conda-forge, nodefaults]
dependencies:
  - rattler-build
  - patchelf
