# Doxygen, for `./dev docs`. It is kept apart so that `./dev run` and `./dev test` do not download it.
name: surefoot-docs
channels: [conda-forge, nodefaults]
dependencies:
  - doxygen=1.13.2
