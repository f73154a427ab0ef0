# A cross compiler and an emulator, for `./dev package-test aarch64`.
name: surefoot-aarch64
channels: [conda-forge, nodefaults]
dependencies:
  - gxx_linux-aarch64=14.3
  - qemu-execve-aarch64
