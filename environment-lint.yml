# Linters and the second compiler, kept apart so that `./dev run` does not download them.
name: surefoot-lint
channels: [conda-forge, nodefaults]
# From release 22 on, clang-tidy passes over system headers, which more than halves its time.
dependencies:
  - clangxx=22.1.0
  - clang-tools=22.1.0
  - compiler-rt=22.1.0
  - gxx=14.3
  - sysroot_linux-64=2.28
  - shellcheck
