# shellcheck shell=bash disable=SC2154
# The mover and the C API for 64-bit Windows, built here with MinGW and tested under wine. It is a part of ./dev.

# Sets `mingw` to the start of the cross tools' names, and `for_windows` to the arguments that make CMake use them.
use_mingw() {
  provide_environment windows bindings/windows/environment.yml
  mingw=$envs/windows/bin/x86_64-w64-mingw32
  for_windows=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_C_COMPILER="$mingw-gcc"
    -DCMAKE_CXX_COMPILER="$mingw-g++")
}

configure_windows() {
  use_mingw
  configure release build/windows -B build/windows "${for_windows[@]}" -DSUREFOOT_MOVER_ONLY=ON \
    -DSUREFOOT_BUILD_TESTS=OFF -DSUREFOOT_HIGHWAY_DIR="$envs/build/include" --no-warn-unused-cli
}

add_mingw_notices() {
  local runtime
  # The compiler's package has the notices of libgcc and libstdc++.
  add_notices "$1" "bin/${mingw##*/}-gcc" windows
  runtime=$(realpath --relative-to "$envs/windows" "$("$mingw-g++" -print-file-name=libmingw32.a)")
  add_notices "$1" "$runtime" windows
}

# Makes a zip file in the folder $1, and sets `archive` to its path.
make_windows() {
  local name=surefoot-$version-windows-x86_64 stage
  stage=$root/build/windows-stage/$name
  configure_windows
  build_in build/windows surefoot_mover surefoot_c
  rm -rf "$stage"
  mkdir -p "$stage/notices" "$1"
  cmake --install build/windows --prefix "$stage" --component libraries >/dev/null
  cmake --install build/windows --prefix "$stage" --component c --strip >/dev/null
  cmake --install build/windows --prefix "$stage" --component program >/dev/null
  # From this list of exports, Microsoft's `lib` makes an import library of its own kind.
  "$envs/windows/bin/gendef" - "$stage/bin/surefoot_c.dll" >"$stage/lib/surefoot_c.def" 2>/dev/null

  echo "Others' work that is compiled into these libraries. Each has its notices in a folder here." >"$stage/notices/CONTENTS"
  add_notices "$stage" include/hwy/highway.h
  add_mingw_notices "$stage"

  archive=$1/$name.zip
  cmake -E chdir "${stage%/*}" cmake -E tar cf "$archive" --format=zip "$name"
  echo "Made $archive"
}

provide_wine() {
  command -v wine >/dev/null && return
  ((EUID == 0)) || fail "This test needs wine. On Debian: apt-get install --no-install-recommends wine wine64"
  quietly apt-get -o DPkg::Lock::Timeout=300 update
  quietly apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends wine wine64
}

# No Jolt is packaged for Windows, so what needs it is only compiled, against the headers of the Linux packages.
compile_rest_for_windows() {
  local units=$scratch/units folder
  mkdir "$units"
  # Each folder's file-local names are its own, so each is one unit.
  for folder in $(cd "$scratch/source" && find src apps/cli -name '*.cpp' -printf '%h\n' | sort -u |
    grep -vE '^src/(base(/files|/threads)?$|math|geometry|mover|net)'); do
    printf '#include "%s"\n' "$scratch/source/$folder"/*.cpp >"$units/${folder//\//-}.cpp"
  done
  {
    cat <<'CODE'
#include <windows.h>
// With Microsoft's compiler it defines these too.
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define small char
CODE
    find "$scratch/source/include" "$scratch/source/bindings/c/include" -name '*.h*' -printf '#include "%p"\n'
    echo 'using namespace surefoot; const Shape shapes[] = {Rectangle2d{}, Polygon2d{}, Polyline2d{}};'
  } >"$units/after-windows.cpp"
  local compile=("$mingw-g++" -std=c++20 -Wall -Wextra -Wno-missing-field-initializers -Wno-subobject-linkage -Werror
    -DSUREFOOT_VERSION="\"$version\"" -I"$scratch/source/include" -I"$scratch/source/src" -idirafter "$envs/build/include")
  # Reading the standard library only once halves the time.
  echo '#include <bits/stdc++.h>' >"$units/standard.hpp"
  quietly "${compile[@]}" "$units/standard.hpp"
  printf '%s\0' "$units"/*.cpp | quietly xargs -0 -n 1 -P "${SUREFOOT_JOBS:-$(nproc)}" "${compile[@]}" -fsyntax-only \
    -include "$units/standard.hpp"
}

# The main build's lint never sees the code that is only for Windows.
lint_for_windows() {
  local includes
  use_lint_tools
  mapfile -t includes < <("$mingw-g++" -xc++ -E -v /dev/null 2>&1 | sed -n 's|^ \(/[^ ]*\)$|-isystem\1|p' |
    grep -vE '/[0-9.]+/include(-fixed)?$')
  printf '#include "%s"\n' "$root"/{src/base/files/system_windows,apps/cli/platform_windows}.cpp \
    "$root/bindings/windows/tests/system_test.cpp" >"$scratch/only-windows.cpp"
  quietly "$envs/lint/bin/clang-tidy" --quiet --config-file=.clang-tidy --header-filter='(_windows|_test)\.cpp$' \
    "$scratch/only-windows.cpp" -- --target=x86_64-w64-mingw32 -std=c++20 -nostdlibinc "${includes[@]}" -Iinclude -Isrc \
    -Iapps/cli
}

expect_exact_clang_cl() {
  local folder=$scratch/clang-cl code
  use_lint_tools
  build_project "$scratch/source/bindings/windows/tests/clang_cl" "$folder" -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_CXX_COMPILER="$envs/lint/bin/clang-cl" -DCMAKE_CXX_COMPILER_TARGET=x86_64-pc-windows-msvc \
    -DCMAKE_BUILD_TYPE=Release
  code=$("$mingw-objdump" -d "$folder"/CMakeFiles/users.dir/*.obj)
  [[ $code == *vfmadd* ]] || fail "clang-cl does not fuse even without our flags, so this test shows nothing."
  code=$("$mingw-objdump" -d "$folder"/CMakeFiles/ours.dir/*.obj)
  [[ $code == *vmulsd*vaddsd* ]] || fail "Our flags do not keep clang-cl from fusing."
}

# Runs the tests in the folder $1 in a Windows of their own, and leaves nothing of it running.
test_under_wine() (
  export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
  unset DISPLAY WAYLAND_DISPLAY
  trap 'wineserver --kill; wineserver --wait' EXIT
  mkdir "$WINEPREFIX"
  # Started apart, wine's services do not hold a test's output open.
  wineserver --persistent >/dev/null 2>&1
  quietly timeout 300 wine wineboot --init
  quietly ctest --test-dir "$1" --output-on-failure --no-tests=error --timeout 120
)

test_windows() {
  local place=$scratch/windows-package prefix imports
  provide_wine
  make_windows "$place" >/dev/null
  cmake -E chdir "$place" cmake -E tar xf "$archive"
  prefix=${archive%.zip}
  if grep -rF "$root" "$prefix/lib/cmake"; then fail "The package names the checkout."; fi
  imports=$("$mingw-objdump" -p "$prefix/bin/surefoot_c.dll" | grep 'DLL Name')
  if grep -viE 'KERNEL32|api-ms-win-crt' <<<"$imports"; then fail "The DLL needs more than Windows has."; fi
  grep -qx sf_last_error "$prefix/lib/surefoot_c.def" || fail "The list of exports lacks the C API."
  if grep -vE '^(;|LIBRARY|EXPORTS|sf_)' "$prefix/lib/surefoot_c.def"; then fail "The DLL exports more than the C API."; fi

  build_project "$scratch/source/bindings/windows/tests" "$scratch/windows-user" "${for_windows[@]}" \
    -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CROSSCOMPILING_EMULATOR="$(command -v wine)"
  test_under_wine "$scratch/windows-user"
  compile_rest_for_windows
  expect_exact_clang_cl
  lint_for_windows
}
