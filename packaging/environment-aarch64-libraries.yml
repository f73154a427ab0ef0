# What the mover links on AArch64, for `./dev package-test aarch64`, which creates this for the platform linux-aarch64.
name: surefoot-aarch64-libraries
channels: [conda-forge, nodefaults]
dependencies:
  - libhwy
