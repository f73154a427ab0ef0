# The oldest Python and NumPy that the wheel says that it serves.
name: surefoot-python-oldest
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.10
  - numpy=1.24
  - pytest=8
