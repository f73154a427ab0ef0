# `./dev package conda` builds this with rattler-build.
context:
  version: ${{ env.get("SUREFOOT_VERSION") }}

package:
  name: surefoot
  version: ${{ version }}

source:
  path: ..

build:
  number: 0
  script:
    - cmake -S . -B conda-build -G Ninja ${CMAKE_ARGS} -DCMAKE_UNITY_BUILD=ON -DSUREFOOT_BUILD_TESTS=OFF
    - cmake --build conda-build --parallel "${CPU_COUNT}"
    - cmake --install conda-build --strip

requirements:
  build:
    - gxx_linux-64 14.3.*
    - sysroot_linux-64 2.28.*
    - cmake
    - ninja
  host:
    - jolt-physics ==5.5.0
    - libhwy 1.4.*
    - simdjson 4.6.*
    - zstd 1.5.*
    - draco 1.5.7.*
    - meshoptimizer 1.0.*
    - cli11 2.6.*
    - xxhash 0.8.*
    - glfw 3.4.*
    - imgui 1.92.8.*
    - libpng 1.6.*
    - zlib 1.3.*
    - libgl-devel 1.7.*
    - libvulkan-headers 1.4.*
  run:
    # Another Jolt would give other bits, and could not read this one's snapshots.
    - jolt-physics ==5.5.0
    - ${{ pin_compatible("draco", upper_bound="x.x.x") }}
    - ${{ pin_compatible("meshoptimizer", upper_bound="x.x") }}
  ignore_run_exports:
    by_name: [xxhash, libhwy] # They are compiled in.

tests:
  - script:
      - surefoot run tests/bits/yard.json --inputs tests/bits/yard.jsonl --steps 600 --trace trace.jsonl
      - sha256sum trace.jsonl | grep "^$(cat tests/bits/yard.checksum)"
      - surefoot-viewer --help
      - cmake -S tests/package/consumer -B consumer -G Ninja -DPROGRAMS="$PWD" -DTARGETS="mover;surefoot"
      - cmake --build consumer --parallel 1
      - ctest --test-dir consumer --output-on-failure --no-tests=error
    requirements:
      run:
        - gxx_linux-64 14.3.*
        - sysroot_linux-64 2.28.*
        - cmake
        - ninja
    files:
      source:
        - examples/*.cpp
        - tests/bits/
        - tests/package/consumer/

about:
  summary: Moves game characters through 3D worlds
