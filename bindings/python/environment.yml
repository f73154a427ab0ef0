# What makes and tests the Python package.
name: surefoot-python
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - numpy=2.5
  - pip=26.2
  - wheel=0.48
  - patchelf=0.19
  - pytest=9.1
  - mypy=1.20
  - ruff=0.16
  - gymnasium=1.2.3
  - distributed=2026.8
