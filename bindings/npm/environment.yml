# The compiler of the npm package, kept apart so that `./dev run` and `./dev test` do not download it.
name: surefoot-emscripten
channels: [conda-forge, nodefaults]
dependencies:
  - emscripten=4.0.9
