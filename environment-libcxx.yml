# A second standard library, with which .ci/check-bits builds the mover.
name: surefoot-libcxx
channels: [conda-forge, nodefaults]
dependencies:
  - libcxx-devel=22.1
