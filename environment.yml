# The compiler and libraries. `./dev` creates this environment on first use.
name: surefoot
channels: [conda-forge, nodefaults]
dependencies:
  - gxx=14.3
  - sysroot_linux-64=2.28
  - cmake=4.2
  - ninja=1.13
  - jolt-physics=5.5.0
  - libhwy=1.4
  - simdjson=4.6
  - cli11=2.6
  - xxhash=0.8.3
  - zstd=1.5.7
  - meshoptimizer=1.0
  - draco=1.5.7
  - glfw=3.4
  - imgui=1.92.8
  - libpng=1.6
  - zlib=1.3
  - libgl-devel=1.7
  - libvulkan-headers=1.4
  - gtest=1.17
  - gmock=1.17
