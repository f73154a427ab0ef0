# shellcheck shell=bash
# Makes the packages. It is a part of ./dev, whose functions and variables it uses.

version=$(sed -n 's/^project(surefoot VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)

use_packaging_tools() {
  provide_environment packaging packaging/environment-packaging.yml
  export PATH=$PATH:$envs/packaging/bin
}

# Prints the text field $1 of the record $2 of an installed conda package.
record_field() { sed -n "s/^ \{2,4\}\"$1\": \"\(.*\)\",\{0,1\}\$/\1/p" "$2" | head -n 1; }

# Adds to the archive in $1 the notices of the package that gave the file $2 to the environment $3, or to
# the build environment.
add_notices() {
  local stage=$1 prefix=$envs/${3:-build} record name unpacked texts
  record=$(grep -lF "\"$2\"" "$prefix"/conda-meta/*.json | head -n 1)
  name=$(record_field name "$record")
  unpacked=$(record_field extracted_package_dir "$record")
  # GCC's libraries keep their notices among their files.
  for texts in "$unpacked/info/licenses" "$unpacked/share/licenses" ""; do [[ ! -d $texts ]] || break; done
  if [[ -z $texts ]]; then
    echo "The notices of $name are not in the package cache. Remove $prefix, and run this again." >&2
    exit 1
  fi
  mkdir -p "$stage/notices/$name"
  find -L "$texts" -type f -exec cp {} "$stage/notices/$name" ';'
  echo "$2: $name $(record_field version "$record"), $(record_field license "$record")" >>"$stage/notices/CONTENTS"
}

# Makes an archive of the program and the libraries that it loads in the folder $1, and sets `archive` to its path.
make_archive() {
  local name stage library
  name=surefoot-$version-linux-$(uname -m)
  stage=$root/build/archive/$name
  use_packaging_tools
  build surefoot-cli
  rm -rf "$stage"
  cmake --install build --prefix "$stage" --component program --strip >/dev/null

  mkdir -p "$stage/lib" "$stage/notices" "$1"
  echo "Others' work in this archive, as built by conda-forge. Each has its notices in a folder here." >"$stage/notices/CONTENTS"
  for library in $(patchelf --print-needed "$stage/bin/surefoot"); do
    [[ -f $envs/build/lib/$library ]] || continue # The C library is the system's.
    x86_64-conda-linux-gnu-strip --strip-unneeded -o "$stage/lib/$library" "$envs/build/lib/$library"
    add_notices "$stage" "lib/$library"
  done
  add_notices "$stage" include/CLI/CLI.hpp
  add_notices "$stage" include/xxhash.h
  add_notices "$stage" include/hwy/highway.h
  # The compiler wrote in the environment's own path.
  patchelf --force-rpath --set-rpath "\$ORIGIN/../lib" "$stage/bin/surefoot"

  archive=$1/$name.tar.gz
  tar --create --gzip --owner=0 --group=0 --file "$archive" --directory "${stage%/*}" "$name"
  echo "Made $archive"
}

# Makes the conda package under the folder $1. The recipe's own test then installs it afresh and uses it.
make_conda() {
  use_packaging_tools
  mkdir -p "$1"
  SUREFOOT_VERSION=$version CPU_COUNT=${SUREFOOT_JOBS:-$(nproc)} rattler-build build --recipe packaging/recipe.yaml \
    --channel conda-forge --output-dir "$1" --log-style plain
}

# Each binding brings a make_KIND and a test_KIND of its own.
for binding in "$root"/bindings/*/package.sh; do
  # shellcheck source=/dev/null
  [[ ! -f $binding ]] || source "$binding"
done
