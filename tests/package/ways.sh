# shellcheck shell=bash
# Tests each way to install Surefoot, outside the checkout, as a user would meet it. It is a part of ./dev.

# The compiler that users of the mover alone are taken to have: on Debian 12 this is g++ 12.
system_compiler=${SUREFOOT_SYSTEM_CXX:-/usr/bin/g++}

fail() { echo "$*" >&2; exit 1; }

# Runs a command, and shows its output only if it fails.
quietly() {
  "$@" >"$scratch/output" 2>&1 || { tail -n 100 "$scratch/output" >&2; fail "Failed: $*"; }
}

# Configures the project $1 in the folder $2 with further arguments, and builds it. It finds only what it is told of.
build_project() {
  quietly env -u CMAKE_PREFIX_PATH cmake -S "$1" -B "$2" -G Ninja -DCMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH=OFF \
    -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF -DCMAKE_MAKE_PROGRAM="$envs/build/bin/ninja" "${@:3}"
  quietly cmake --build "$2" --parallel "${SUREFOOT_JOBS:-$(nproc)}"
}

# Builds the user's project in the folder named $1 with further arguments, and runs its programs.
consume() {
  build_project "$scratch/source/tests/package/consumer" "$scratch/$1" -DPROGRAMS="$scratch/source" "${@:2}"
  quietly ctest --test-dir "$scratch/$1" --output-on-failure --no-tests=error
}

# Fails if the programs built in the folder named $1 got a flag that was not asked for.
expect_no_flags() {
  local commands
  commands=$(grep -E '"command".*/(game_loop|save_and_resume)\.dir/' "$scratch/$1/compile_commands.json") ||
    fail "The user's programs have no compile commands."
  if grep -E ' -(W|m|f|D)' <<<"$commands"; then fail "Our flags reached the user's program."; fi
}

# Fails unless the command given, a `surefoot`, simulates the busy yard to the recorded bits.
expect_recorded_yard() {
  local bits=$scratch/source/tests/bits
  "$@" run "$bits/yard.json" --inputs "$bits/yard.jsonl" --steps 600 --threads 2 --trace "$scratch/trace"
  [[ $(sha256sum <"$scratch/trace") == "$(<"$bits/yard.checksum")"* ]] || fail "The yard's checksum is not the recorded one."
}

# Puts the working tree in a repository of its own, and Highway's headers in a prefix of its own.
prepare_scratch() {
  mkdir -p "$scratch"/{source,highway/include}
  git ls-files -z --cached --others --exclude-standard |
    tar --create --null --ignore-failed-read --files-from - | tar --extract --directory "$scratch/source"
  git -C "$scratch/source" init --quiet --initial-branch main
  git -C "$scratch/source" add --all
  git -C "$scratch/source" -c user.name=test -c user.email=test@invalid -c commit.gpgsign=false commit --quiet -m Test
  cp -R "$envs/build/include/hwy" "$scratch/highway/include"
}

test_install() {
  build surefoot-cli surefoot-viewer
  quietly cmake --install build --prefix "$scratch/first-place"
  mv "$scratch/first-place" "$scratch/prefix"
  if grep -rF "$root" "$scratch"/prefix/lib*/cmake; then fail "The installed package names the checkout."; fi
  expect_recorded_yard "$scratch/prefix/bin/surefoot"
  quietly "$scratch/prefix/bin/surefoot-viewer" --help

  local our_compiler=-DCMAKE_CXX_COMPILER=$envs/build/bin/g++
  consume both "$our_compiler" -DCMAKE_PREFIX_PATH="$scratch/prefix;$envs/build" -DTARGETS="mover;surefoot"
  expect_no_flags both

  local without_jolt=("$our_compiler" -DCMAKE_PREFIX_PATH="$scratch/prefix")
  consume without-jolt "${without_jolt[@]}"
  if (consume without-jolt -DCOMPONENTS=surefoot) 2>/dev/null; then fail "All of Surefoot was found without Jolt."; fi
  grep -q Jolt "$scratch/output" || fail "The refusal does not name what is missing."
}

test_fetch() {
  local options=(-DREPOSITORY="file://$scratch/source" -DGIT_EXECUTABLE="$(command -v git)" -DCMAKE_UNITY_BUILD=ON
    -DCMAKE_CXX_COMPILER="$system_compiler")
  # With nothing but a compiler.
  consume fetched "${options[@]}"
  quietly env -u CMAKE_PREFIX_PATH cmake "$scratch/fetched"
  grep -q "Highway's headers were not found" "$scratch/output" || fail "The build does not say that it lacks Highway."
  expect_no_flags fetched
  # That one machine flag asks nothing of the processor.
  if grep -P ' -(Wall|Werror|m(?!stringop-strategy))' "$scratch/fetched/compile_commands.json"; then
    fail "The user's build has our warnings, or needs a newer processor."
  fi
  ctest --test-dir "$scratch/fetched" --show-only | grep -qx 'Total Tests: 2' || fail "The user's project has our tests."
  quietly cmake --install "$scratch/fetched" --prefix "$scratch/users-prefix"
  [[ ! -e $scratch/users-prefix ]] || fail "The user's project installs our files."

  consume reckless "${options[@]}" -DCMAKE_PREFIX_PATH="$scratch/highway" \
    -DCMAKE_CXX_FLAGS="-O3 -march=native -ffp-contract=fast -ffast-math -flto"
  grep -q SUREFOOT_HIGHWAY=1 "$scratch/reckless/compile_commands.json" || fail "Highway's headers were not used."
}

# It also stands for any plain build and installation of the mover alone.
test_aarch64() {
  provide_environment aarch64 packaging/environment-aarch64.yml
  local tools=$envs/aarch64 triple=aarch64-conda-linux-gnu
  local options=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER="$tools/bin/$triple-g++"
    -DCMAKE_PREFIX_PATH="$scratch/arm-prefix;$scratch/highway" -DCMAKE_BUILD_TYPE=Release)
  build_project "$scratch/source" "$scratch/arm-mover" "${options[@]}" -DSUREFOOT_MOVER_ONLY=ON -DCMAKE_UNITY_BUILD=ON
  quietly cmake --install "$scratch/arm-mover" --prefix "$scratch/arm-prefix"
  consume arm "${options[@]}" \
    -DCMAKE_CROSSCOMPILING_EMULATOR="$tools/bin/qemu-execve-aarch64;-L;$tools/$triple/sysroot;-E;LD_LIBRARY_PATH=$tools/$triple/lib"
}

test_archive() {
  local place="$scratch/un autre dossier é" loaded library
  make_archive "$scratch" >/dev/null
  mkdir "$place"
  tar --extract --file "$archive" --directory "$place" --strip-components 1
  expect_recorded_yard env -i "$place/bin/surefoot"

  loaded=$(env -i LD_TRACE_LOADED_OBJECTS=1 "$place/bin/surefoot")
  if grep -F '=>' <<<"$loaded" | grep -vF "$place" | grep -vE '^\s(lib(c|m|dl|rt|pthread)\.so|/.*ld-linux)'; then
    fail "The program loads more than the C library from outside the archive."
  fi
  for library in "$place"/lib/*; do
    grep -qF "lib/${library##*/}: " "$place/notices/CONTENTS" || fail "${library##*/} has no notice."
  done
  [[ -z $(find "$place/notices" -empty) ]] || fail "A notice is empty."
}

test_conda() { quietly make_conda "$scratch/conda"; }

test_ways() {
  local way is_skipped passed=() skipped=()
  (($#)) || set -- install fetch archive aarch64 conda
  for way; do [[ $(type -t "test_$way") == function && $way != ways ]] || { usage >&2; exit 2; }; done
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  prepare_scratch
  for way; do
    echo "Testing $way..."
    is_skipped=false
    "test_$way"
    if $is_skipped; then skipped+=("$way"); else passed+=("$way"); fi
  done
  ((${#passed[@]} == 0)) || echo "Passed: ${passed[*]}."
  ((${#skipped[@]} == 0)) || echo "SKIPPED: ${skipped[*]}."
}
