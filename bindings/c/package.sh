# shellcheck shell=bash disable=SC2154
# The C package: the header, the shared library, and the files by which CMake and pkg-config find them.

# Installs the C library, with the notices of what is compiled into it, in the new folder $1.
stage_c() {
  build surefoot_c
  rm -rf "$1"
  cmake --install build --prefix "$1" --component c --strip >/dev/null
  mkdir "$1/notices"
  echo "Others' work in the library, as built by conda-forge. Each has its notices in a folder here." >"$1/notices/CONTENTS"
  add_notices "$1" include/hwy/highway.h
}

# Makes the archive in the folder $1, and sets `c_archive` to its path.
make_c() {
  local name
  name=surefoot-c-$version-linux-$(uname -m)
  stage_c "$root/build/archive/$name"
  mkdir -p "$1"
  c_archive=$1/$name.tar.gz
  tar --create --gzip --owner=0 --group=0 --file "$c_archive" --directory "$root/build/archive" "$name"
  echo "Made $c_archive"
}

# Fails unless the first block of the language $2 in the page $1 is the whole of the file $3.
expect_first_block() {
  awk -v fence="\`\`\`$2" '$0 == fence { inside = 1; next } inside && /^```/ { exit } inside' "$1" | diff - "$3" >&2 ||
    fail "The first example of $1 is not $3."
}

test_c() {
  local prefix=$scratch/c-prefix compiler=${SUREFOOT_SYSTEM_CC:-/usr/bin/gcc} library examples flags
  make_c "$scratch" >/dev/null
  mkdir "$prefix"
  tar --extract --file "$c_archive" --directory "$prefix" --strip-components 1
  library=$prefix/lib/libsurefoot_c.so examples=$prefix/share/surefoot-c/examples

  if grep -rIF "$root" "$prefix"; then fail "The C package names the checkout."; fi
  if readelf --dynamic "$library" | grep -E 'NEEDED|PATH' | grep -vE '\[(lib(c|m|dl|pthread)\.so|ld-linux)'; then
    fail "The library needs more than the C library."
  fi
  diff <(nm --dynamic --defined-only --just-symbols "$library" | sort) \
    <(sed -n 's/^SF_API [^(]* \(sf_[a-z0-9_]*\)(.*/\1/p' "$prefix/include/surefoot.h" | sort) >&2 ||
    fail "The library does not export just what the header declares."

  expect_first_block docs/bindings/c.md c "$examples/walk.c"
  build_project "$examples" "$scratch/c-examples" -DCMAKE_C_COMPILER="$compiler" -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_C_FLAGS="-std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror"
  [[ $(env -i "$scratch/c-examples/walk") == "at 0.00 1.41 -8.00" ]] || fail "The first example does not walk."
  [[ $(env -i "$scratch/c-examples/hills") == "$(<tests/bits/hills.checksum)" ]] || fail "The hills' checksum is not the recorded one."

  # The caller's own flags must not change the bits.
  read -ra flags < <(PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig c_pkg_config --cflags --libs surefoot-c)
  quietly "$compiler" -O3 -march=native -ffast-math "$examples/hills.c" "${flags[@]}" -o "$scratch/c-hills"
  [[ $(LD_LIBRARY_PATH=$prefix/lib "$scratch/c-hills") == "$(<tests/bits/hills.checksum)" ]] ||
    fail "The hills' checksum is not the recorded one in a program built with -ffast-math."
}

c_pkg_config() {
  provide_environment c bindings/c/environment.yml
  "$envs/c/bin/pkg-config" "$@"
}
