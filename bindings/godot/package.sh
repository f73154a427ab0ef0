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

# Makes the addon and the demo project in the folder $1, and sets `godot_addon` and `godot_demo` to their paths.
make_godot() {
  local stage=$root/build/godot-package addon
  find_godot || { echo "Godot writes a header that the addon needs. Put godot on PATH, or set GODOT." >&2; exit 1; }
  configure release build
  grep -qxF "SUREFOOT_GODOT:FILEPATH=$godot" build/CMakeCache.txt || cmake build "-DSUREFOOT_GODOT=$godot" >/dev/null
  build surefoot_godot

  addon=$stage/addons/surefoot
  rm -rf "$stage"
  mkdir -p "$addon/bin" "$1"
  cp -R bindings/godot/addon/. "$addon"
  cp -R bindings/godot/demo/. "$stage"
  x86_64-conda-linux-gnu-strip -o "$addon/bin/libsurefoot_godot.so" build/bindings/godot/libsurefoot_godot.so
  mkdir "$addon/notices"
  echo "Others' work in the library, as built by conda-forge. Each has its notices in a folder here." >"$addon/notices/CONTENTS"
  add_notices "$addon" include/hwy/highway.h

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
  # Godot 4.6 crashes as it quits from a headless import in which it has first found any extension.
  mkdir "$1/.godot"
  echo res://addons/surefoot/surefoot.gdextension >"$1/.godot/extension_list.cfg"
  run_godot_cleanly "$1" --import
}

test_godot() {
  local project="$scratch/a godot game é" physics
  if ! find_godot; then
    echo "*** SKIPPED: THE GODOT ADDON WAS NEITHER BUILT NOR TESTED. Put Godot 4.6 on PATH, or set GODOT. ***" >&2
    return
  fi
  install_godot_project "$project"
  if readelf --dynamic "$project/addons/surefoot/bin/libsurefoot_godot.so" | grep NEEDED |
    grep -vE '\[(lib(c|m|dl|rt|pthread)\.so|ld-linux)'; then
    fail "The addon needs more than the C library."
  fi

  run_godot_cleanly "$project" --script tests/check_types.gd
  printf 'extends Node\nvar untyped = 1\n' >"$project/demo/untyped.gd"
  if run_godot "$project" --script tests/check_types.gd &>/dev/null; then fail "The check of types passes anything."; fi
  rm "$project/demo/untyped.gd"

  run_godot_cleanly "$project" --fixed-fps 60 --quit-after 120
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
