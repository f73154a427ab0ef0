# What `./dev package-test c` needs besides the system's C compiler.
name: surefoot-c
channels: [conda-forge, nodefaults]
dependencies:
  - pkg-config=0.29.2
