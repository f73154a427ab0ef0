# shellcheck shell=bash disable=SC2154
# Makes and tests the npm package. It is a part of ./dev, whose functions and variables it uses.

npm_source=$root/bindings/npm
npm_build=$root/build/npm

use_npm_tools() {
  provide_environment emscripten "$npm_source/environment.yml"
  # Last, so that the package is tested on the machine's own node if it has one.
  export PATH=$PATH:$envs/emscripten/bin EMSDK_PYTHON=$envs/emscripten/bin/python3
  emscripten=$(echo "$envs"/emscripten/lib/emscripten-*)
  cmp -s "$npm_source/package-lock.json" "$npm_source/node_modules/.made-from" && return
  npm ci --prefix "$npm_source" --ignore-scripts --no-audit --no-fund --loglevel error >&2
  cp "$npm_source/package-lock.json" "$npm_source/node_modules/.made-from"
}

npm_tool() { (cd "$npm_source" && "node_modules/.bin/$1" "${@:2}"); }

build_npm_module() {
  local said
  node "$npm_source/tools/generate.js" "$root/bindings/c/include/surefoot.h" "$root/bindings/settings.json" \
    "$npm_source/src" "$npm_build/generated"
  if [[ ! -f $npm_build/build.ninja ]]; then
    # Highway alone, so that no header for Linux is found.
    mkdir -p "$npm_build/highway"
    ln -sfn "$envs/build/include/hwy" "$npm_build/highway/hwy"
    said=$(cmake -S "$npm_source" -B "$npm_build" -G Ninja -DCMAKE_BUILD_TYPE=Release \
      -DCMAKE_TOOLCHAIN_FILE="$emscripten/cmake/Modules/Platform/Emscripten.cmake" \
      -DSUREFOOT_HIGHWAY_DIR="$npm_build/highway" -DWASM_LD="$envs/emscripten/bin/wasm-ld" 2>&1) ||
      { echo "$said" >&2; exit 1; }
  fi
  build_in "$npm_build" all
}

# Puts in the package at $1 the notices of what is compiled into the module.
add_npm_notices() {
  local notices=$1/notices
  mkdir -p "$notices"
  echo "Others' work in dist/surefoot.wasm. Each has its notice here." >"$notices/CONTENTS"
  add_notices "$1" include/hwy/highway.h
  cp "$emscripten/LICENSE" "$notices/emscripten"
  cp "$emscripten/system/lib/libc/musl/COPYRIGHT" "$notices/musl"
  cp "$emscripten/system/lib/libcxx/LICENSE.TXT" "$notices/llvm"
  echo "The C and C++ libraries of ${emscripten##*/}: emscripten, musl and llvm" >>"$notices/CONTENTS"
}

# Makes the package in the folder $1, and sets `tarball` to its path.
make_npm() {
  local stage=$npm_build/package
  use_npm_tools
  build_npm_module
  rm -rf "$stage" "$npm_source/dist"
  npm_tool tsc
  cp "$npm_build/surefoot.wasm" "$npm_source/dist"

  mkdir -p "$stage" "$1"
  cp -R "$npm_source"/{package.json,dist,examples,playground} "$stage"
  cp "$root/docs/bindings/npm.md" "$stage/README.md"
  add_npm_notices "$stage"
  (cd "$stage" && npm pkg set "version=$version" && npm pkg delete devDependencies prettier)
  tarball=$1/$(npm pack "$stage" --pack-destination "$1" --loglevel error)
  echo "Made $tarball"
}

lint_npm() {
  npm_tool prettier --check --log-level warn . &&
    npm_tool tsc --project tsconfig.scripts.json &&
    npm_tool eslint --max-warnings 0 . &&
    "$envs/lint/bin/clang-tidy" --quiet --config-file="$root/.clang-tidy" "$npm_source"/{wasm,bench}/*.cpp -- \
      -std=c++20 --target=wasm32-unknown-emscripten --sysroot="$emscripten/cache/sysroot" \
      -isystem "$emscripten/cache/sysroot/include/c++/v1" -isystem "$emscripten/cache/sysroot/include/compat" \
      -isystem "$root/include" -I "$root/bindings/c/include" &&
    ! grep '"resolved"' "$npm_source"/{.,bench}/package-lock.json
}

test_npm() {
  local app="$scratch/my game" tool linting tested=0
  command -v "${SUREFOOT_CHROMIUM:-chromium}" >/dev/null ||
    fail "The npm package's test needs chromium on PATH, or a browser's path in SUREFOOT_CHROMIUM."
  [[ -n ${SUREFOOT_PROGRAM:-} ]] || build surefoot-cli
  use_lint_tools
  make_npm "$scratch" >/dev/null

  mkdir "$app"
  echo '{"private": true, "type": "module"}' >"$app/package.json"
  quietly npm install --prefix "$app" --offline --no-audit --no-fund "$tarball"
  for tool in three @types playwright-core; do ln -s "$npm_source/node_modules/$tool" "$app/node_modules"; done
  cp -R "$npm_source/test" "$app"
  cp "$app/node_modules/surefoot/examples/walk.js" "$app"
  quietly node "$app/walk.js"
  grep -q '^landed at z = -6' "$scratch/output" || fail "The first example did not land where it should."

  lint_npm >"$scratch/npm-lint" 2>&1 &
  linting=$!
  (cd "$app" && SUREFOOT_SOURCE=$scratch/source SUREFOOT_PROGRAM=${SUREFOOT_PROGRAM:-$root/build/bin/surefoot} \
    SUREFOOT_TSC=$npm_source/node_modules/typescript/bin/tsc SUREFOOT_SCREENSHOTS=$npm_build/screenshots \
    node --test test/*.test.js) >"$scratch/npm-tests" 2>&1 || tested=$?
  wait "$linting" || { cat "$scratch/npm-lint" >&2; fail "The npm package's sources are not clean."; }
  ((tested == 0)) || { cat "$scratch/npm-tests" >&2; fail "The npm package's tests failed."; }
}
