# Linters and the second compiler, kept apart so that `./dev run` does not download them.
name: surefoot-lint
channels: [conda-forge, nodefaults]
dependencies:
  - clangxx=21.1.8
  - clang-tools=21.1.8
  - compiler-rt=21.1.8
  - gxx=14.3
  - sysroot_linux-64=2.28
  - shellcheck
