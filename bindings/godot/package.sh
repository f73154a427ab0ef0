# shellcheck shell=bash disable=SC2154
# Makes and tests the Godot addon. It is a part of ./dev. Godot is taken from $GODOT, or else from PATH.

# Sets `godot` to the editor, and fails if there is none. One that is named but unusable ends the run.
find_godot() {
  local said
  if ! godot=$(command -v "${GODOT:-godot}"); then
    [[ -n ${GODOT:-} ]] || return 1
    echo "GODOT names $GODOT, which cannot be run." >&2
    exit 1
  fi
  godot=$(realpath "$godot")
  said=$("$godot" --headless --version) || true
  [[ $said =~ ^4\.([0-9]+) ]] && ((BASH_REMATCH[1] >= 6)) && return
  echo "The addon needs Godot 4.6 or a later 4, but $godot is: $said" >&2
  [[ -z ${GODOT:-} ]] || exit 1
  return 1
}

# Builds the addon's library in the configured folder $1.
build_godot_in() {
  grep -qxF "SUREFOOT_GODOT:FILEPATH=$godot" "$1/CMakeCache.txt" || cmake "$1" "-DSUREFOOT_GODOT=$godot" >/dev/null
  build_in "$1" surefoot_godot
}

# Makes the addon and the demo project in the folder $1, and sets `godot_addon` and `godot_demo` to their paths.
make_godot() {
  local stage=$root/build/godot-package addon
  find_godot || { echo "Godot writes a header that the addon needs. Put godot on PATH, or set GODOT." >&2; exit 1; }
  configure release build
  build_godot_in build
  configure_windows
  build_godot_in build/windows

  addon=$stage/addons/surefoot
  rm -rf "$stage"
  mkdir -p "$addon/bin" "$1"
  cp -R bindings/godot/addon/. "$addon"
  cp -R bindings/godot/demo/. "$stage"
  x86_64-conda-linux-gnu-strip -o "$addon/bin/libsurefoot_godot.so" build/bindings/godot/libsurefoot_godot.so
  "$mingw-strip" -o "$addon/bin/libsurefoot_godot.dll" build/windows/bindings/godot/libsurefoot_godot.dll
  mkdir "$addon/notices"
  echo "Others' work in the libraries, as built by conda-forge. Each has its notices in a folder here." >"$addon/notices/CONTENTS"
  add_notices "$addon" include/hwy/highway.h
  add_mingw_notices "$addon"

  godot_addon=$1/surefoot-$version-godot.zip
  godot_demo=$1/surefoot-$version-godot-demo.zip
  cmake -E chdir "$stage" cmake -E tar cf "$godot_addon" --format=zip addons
  cmake -E chdir "$stage" cmake -E tar cf "$godot_demo" --format=zip addons demo project.godot
  echo "Made $godot_addon and $godot_demo"
}

# Runs Godot on the project $1. It never ends by itself after a script's error, and it keeps settings in the home.
run_godot() {
  env -u XDG_CONFIG_HOME -u XDG_DATA_HOME -u XDG_CACHE_HOME HOME="$scratch/godot-home" \
    timeout 600 "$godot" --headless --path "$@"
}

# The same, but it fails at any error or warning, of which Godot's status says nothing.
run_godot_cleanly() {
  quietly run_godot "$@"
  # Jolt warns of its jobs when the machine is busy.
  if grep -vF 'maximum number of jobs' "$scratch/output" | grep -E -A3 '(ERROR|WARNING):' >&2; then fail "Godot complained in: $*"; fi
}

# Unpacks the packages as the project $1, and adds the tests.
install_godot_project() {
  make_godot "$scratch" >/dev/null
  mkdir -p "$1" "$scratch/godot-home"
  cmake -E chdir "$1" cmake -E tar xf "$godot_demo"
  rm -r "$1/addons"
  cmake -E chdir "$1" cmake -E tar xf "$godot_addon"
  cp -R bindings/godot/tests "$1"
  cp tests/bits/hills.checksum "$1/tests"
  awk '/^```/ && inside {exit} inside {print} /^```gdscript/ {inside = 1}' docs/bindings/godot.md >"$1/tests/first_example.gd"
  # Godot 4.6 crashes as it quits from a headless import in which it has first found an extension's classes.
  mkdir "$1/.godot"
  echo res://addons/surefoot/surefoot.gdextension >"$1/.godot/extension_list.cfg"
  run_godot_cleanly "$1" --import
}

# Fails unless the libraries in the folder $1 need only what their systems have.
expect_plain_godot_libraries() {
  local needed tables
  needed=$(readelf --dynamic "$1/libsurefoot_godot.so" | grep NEEDED)
  if grep -vE '\[(lib(c|m|dl|rt|pthread)\.so|ld-linux)' <<<"$needed"; then fail "The addon needs more than the C library."; fi
  tables=$("$mingw-objdump" -p "$1/libsurefoot_godot.dll")
  if grep 'DLL Name' <<<"$tables" | grep -viE 'KERNEL32|api-ms-win-crt'; then fail "The DLL needs more than Windows has."; fi
  grep -qw surefootGodotInit <<<"$tables" || fail "The DLL does not export the addon's entry."
}

# Packs the project $1 as an export does, with its scripts compiled, and plays the demo from that.
play_godot_export() {
  local game=$scratch/godot-export
  mkdir -p "$game/addons/surefoot"
  cp -R "$1/addons/surefoot/bin" "$game/addons/surefoot"
  cp bindings/godot/tests/export_presets.cfg "$1"
  run_godot_cleanly "$1" --export-pack Linux "$game/game.pck"
  run_godot_cleanly "$game" --main-pack "$game/game.pck" --fixed-fps 60 --script res://tests/run.gd -- demo_test
}

test_godot() {
  local project="$scratch/a godot game é" physics
  if ! find_godot; then
    echo "*** SKIPPED: THE GODOT ADDON WAS NEITHER BUILT NOR TESTED. Put Godot 4.6 on PATH, or set GODOT. ***" >&2
    # shellcheck disable=SC2034 # test_ways reads it.
    is_skipped=true
    return
  fi
  install_godot_project "$project"
  expect_plain_godot_libraries "$project/addons/surefoot/bin"

  run_godot_cleanly "$project" --script tests/check_types.gd
  printf 'extends Node\nvar untyped = 1\n' >"$project/demo/untyped.gd"
  if run_godot "$project" --script tests/check_types.gd &>/dev/null; then fail "The check of types passes anything."; fi
  rm "$project/demo/untyped.gd"

  run_godot_cleanly "$project" --fixed-fps 60 --quit-after 120
  play_godot_export "$project"
  for physics in "Jolt Physics" GodotPhysics3D; do
    printf '[physics]\n3d/physics_engine="%s"\n' "$physics" >"$project/override.cfg"
    quietly run_godot "$project" --fixed-fps 60 --script tests/run.gd
    grep -E "^[0-9]+ tests on $physics" "$scratch/output" || fail "The tests did not run to their end."
    if grep -iE 'leaked|still in use' "$scratch/output" >&2; then fail "Something has outlived the game."; fi
  done

  use_lint_tools
  printf '#include "%s"\n' "$root"/bindings/godot/src/*.cpp >"$scratch/godot.cpp"
  quietly "$envs/lint/bin/clang-tidy" --quiet --config-file=.clang-tidy --header-filter=/bindings/godot/src/ \
    "$scratch/godot.cpp" -- -std=c++20 -DSF_STATIC -Iinclude -Ibindings/c/include -isystem build/bindings/godot/engine \
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror
}

# `./dev package-test godot-speed` compares it with CharacterBody3D.
test_godot-speed() {
  install_godot_project "$scratch/speed"
  printf '[physics]\ncommon/physics_interpolation=false\n' >"$scratch/speed/override.cfg"
  run_godot "$scratch/speed" --fixed-fps 60 --script tests/compare.gd
}
