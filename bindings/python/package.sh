# shellcheck shell=bash disable=SC2154
# Makes and tests the Python wheel. It is a part of ./dev, whose functions and variables it uses.

python_source=$root/bindings/python
python_tools=$envs/python/bin
python_native_flags=(-std=c++20 -ffp-contract=off -I"$root/include" -I"$root/bindings/c/include")
# The build environment has these only as shared libraries.
python_bundled=(libJolt.so libsimdjson.so libzstd.so libmeshoptimizer.so)

# Compiles the file $1 into the object $2.
compile_for_python() {
  ${CMAKE_CXX_COMPILER_LAUNCHER:-} g++ "${python_native_flags[@]}" -O1 -fPIC -Wall -Wextra -Wpedantic -Wshadow -Wconversion \
    -Wno-sign-conversion -Wno-missing-field-initializers -Werror "${@:3}" -c "$1" -o "$2"
}

# Links the C API and views.cpp as $1.
link_python_mover() {
  compile_for_python "$python_source/native/views.cpp" build/python/views.o
  g++ -shared -s build/python/views.o -Wl,--whole-archive build/bindings/c/libsurefoot_c_static.a -Wl,--no-whole-archive \
    build/src/libsurefoot_mover.a -pthread -static-libstdc++ -static-libgcc -o "$1" \
    -Wl,--version-script=bindings/c/exports.map,--gc-sections,--as-needed,--no-undefined
  "$python_tools/patchelf" --remove-rpath "$1"
}

# Compiles native/scenes, as one translation unit, and links it with the whole library as $1.
link_python_scenes() {
  local work=$root/build/python
  printf '#include "%s"\n' "$python_source"/native/scenes/*.cpp >"$work/native.cpp"
  echo '{ global: [a-z]*; local: *; };' >"$work/exports.map"
  compile_for_python "$work/native.cpp" "$work/native.o" -fvisibility=hidden
  # Nothing of the C++ runtime is exported, so it cannot clash with that of another package.
  g++ -shared -s "$work/native.o" build/src/libsurefoot.a build/src/libsurefoot_mover.a -L"$envs/build/lib" -l:libdraco.a \
    "${python_bundled[@]/#/-l:}" -pthread -static-libstdc++ -static-libgcc -o "$1" \
    -Wl,--exclude-libs,ALL,--version-script="$work/exports.map",--gc-sections,--as-needed,--no-undefined
}

# Copies beside the library $1 those that it loads, with their notices in the folder $2.
bundle_python_libraries() {
  local library=$1 needed own
  for needed in $("$python_tools/patchelf" --print-needed "$library"); do
    [[ " ${python_bundled[*]} " == *" ${needed%%.so*}.so "* ]] || continue
    # Under a name of its own, so that no other copy in the process is taken for it.
    own=${needed%%.so*}-surefoot.so
    x86_64-conda-linux-gnu-strip --strip-unneeded -o "${library%/*}/$own" "$envs/build/lib/$needed"
    "$python_tools/patchelf" --remove-rpath "${library%/*}/$own"
    "$python_tools/patchelf" --set-soname "$own" "${library%/*}/$own"
    "$python_tools/patchelf" --replace-needed "$needed" "$own" "$library"
    add_notices "$2" "lib/$needed"
  done
  "$python_tools/patchelf" --force-rpath --set-rpath "\$ORIGIN" "$library"
}

write_python_metadata() {
  cat >"$1/METADATA" <<TEXT
Metadata-Version: 2.1
Name: surefoot
Version: $version
Summary: Moves game characters through 3D worlds
Requires-Python: >=3.10
Requires-Dist: numpy>=1.24
Classifier: Typing :: Typed
Description-Content-Type: text/markdown

$(<"$root/docs/bindings/python.md")
TEXT
  printf '%s\n' 'Wheel-Version: 1.0' 'Generator: surefoot' 'Root-Is-Purelib: false' "Tag: $2" >"$1/WHEEL"
}

# Makes the wheel in the folder $1, and sets `wheel` to its path.
make_python() {
  local stage=$root/build/python/wheel tag=py3-none-manylinux_2_28_x86_64 package info file
  package=$stage/surefoot
  info=$stage/surefoot-$version.dist-info
  provide_environment python bindings/python/environment.yml
  build surefoot surefoot_c_static
  rm -rf "$stage"
  mkdir -p "$package/lib" "$info/notices" "$1"

  cp "$python_source"/surefoot/{*.py,py.typed} "$package"
  "$python_tools/python" -B "$python_source/tools/generate.py" "$root/bindings" "$package"
  "$python_tools/ruff" format --quiet --no-cache --config "$python_source/pyproject.toml" "$package"/_{abi,fields}.py

  link_python_mover "$package/lib/libsurefoot.so"
  link_python_scenes "$package/lib/libsurefoot_scenes.so"
  echo "Others' work in this package, as built by conda-forge. Each has its notices in a folder here." >"$info/notices/CONTENTS"
  bundle_python_libraries "$package/lib/libsurefoot_scenes.so" "$info"
  # These are compiled or linked in.
  for file in lib/libdraco.a include/xxhash.h include/hwy/highway.h lib/libstdc++.so.6 lib/libgcc_s.so.1; do
    add_notices "$info" "$file"
  done

  write_python_metadata "$info" "$tag"
  "$python_tools/python" -m wheel pack --dest-dir "$1" "$stage" >/dev/null
  wheel=$1/surefoot-$version-$tag.whl
  echo "Made $wheel"
}

# Runs, with nothing of the checkout or the build environment in reach, the Python of the environment $1.
run_installed_python() {
  (cd "$scratch/python-user" &&
    env -i HOME="$scratch" TMPDIR="$scratch" PYTHONPATH="$scratch/python-packages" SUREFOOT_SOURCE="$scratch/source" \
      timeout 600 "$envs/$1/bin/python" "${@:2}")
}

test_python() {
  local checked=$scratch/source/bindings/python said
  make_python "$scratch" >/dev/null
  provide_environment python-oldest bindings/python/environment-oldest.yml
  mkdir "$scratch/python-user"
  cp -R "$checked"/{examples,tests,pyproject.toml} "$scratch/python-user"
  quietly run_installed_python python -m pip install --no-index --no-deps --target "$scratch/python-packages" "$wheel"

  said=$(run_installed_python python examples/walk.py)
  [[ $said == 'at (0.00, 1.11, -4.00), grounded: True' ]] || fail "The first example said: $said"
  quietly run_installed_python python -m pytest -q tests
  quietly run_installed_python python-oldest -m pytest -q tests --ignore tests/test_examples.py

  quietly run_installed_python python -m ruff check --no-cache --config pyproject.toml "$checked"
  quietly run_installed_python python -m ruff format --check --no-cache --config pyproject.toml "$checked"
  # A user's type checker must find the installed package's types.
  said=$(run_installed_python python -m mypy -c 'import surefoot; surefoot.Settings(move_speed="fast")') || true
  [[ $said == *'"move_speed" to "Settings" has incompatible type'* ]] || fail "Of a wrong type, mypy said: $said"
  # The installed package, since only that has its generated parts.
  cp -R "$scratch/python-packages/surefoot" "$checked"/{bench,tools} "$scratch/python-user"
  quietly run_installed_python python -m mypy surefoot examples bench tools
  use_lint_tools
  quietly clang-tidy --quiet --config-file=.clang-tidy --header-filter=/bindings/python/native/ build/python/native.cpp \
    "$python_source"/{native/views,bench/baseline}.cpp -- "${python_native_flags[@]}"
}
