# The cross compiler, for `./dev package windows`.
name: surefoot-windows
channels: [conda-forge, nodefaults]
dependencies:
  - gxx_win-64=15.2
  - gendef=v12.0.0.r1.ggdc42231f0
