# shellcheck shell=bash disable=SC2154
# Makes and tests the NuGet package of the C# binding. It is a part of ./dev, whose functions and variables it uses.

dotnet_source=$root/bindings/dotnet
dotnet_build=$root/build/dotnet

use_dotnet_tools() {
  provide_environment dotnet "$dotnet_source/environment.yml"
  export DOTNET_ROOT=$envs/dotnet/lib/dotnet DOTNET_CLI_HOME=$dotnet_build/home DOTNET_NOLOGO=1 \
    DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=0 \
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
}

# Runs `dotnet build` or `dotnet pack`, whose analyzers also check the format, and speaks only if that fails.
dotnet_make() {
  local said
  # The compiler is done before profiling it could pay.
  said=$(DOTNET_TieredPGO=0 "$DOTNET_ROOT/dotnet" "$@" --configuration Release --disable-build-servers -maxCpuCount:1 2>&1) ||
    { echo "$said" >&2; exit 1; }
}

# Makes the package in the folder $1, and sets `nupkg` to its path.
make_dotnet() {
  local stage=$dotnet_build/stage
  use_dotnet_tools
  stage_c "$stage/c"
  dotnet_make build "$dotnet_source/generator" --artifacts-path "$dotnet_build"
  "$DOTNET_ROOT/dotnet" "$dotnet_build/bin/Generator/release/Generator.dll" bindings/c/include/surefoot.h \
    bindings/settings.json "$dotnet_source/src" "$stage"
  # NuGet does not follow links.
  cp --dereference "$stage/c/lib/libsurefoot_c.so" "$stage"
  dotnet_make pack "$dotnet_source/src" --artifacts-path "$dotnet_build" --output "$1" -p:Stage="$stage" -p:Version="$version"
  nupkg=$1/Surefoot.$version.nupkg
  echo "Made $nupkg"
}

# Installs the package for both runtimes in the new folder $1, and builds the tests for each there.
install_dotnet() {
  make_dotnet "$1/packages" >/dev/null
  cp -R "$dotnet_source"/{tests,.editorconfig,nuget.config} "$1"
  cp "$dotnet_source/Directory.Build.props" "$1/tests"
  NUGET_PACKAGES=$1/cache dotnet_make build "$1/tests" --source "$1/packages" --output "$1/net"

  mkdir "$1/mono"
  cmake -E chdir "$1/mono" cmake -E tar xf "$nupkg"
  cp "$1/mono/runtimes/linux-x64/native/libsurefoot_c.so" "$1/mono"
  mono_compile "$1/mono/Tests.exe" "$1/mono/Surefoot.cs" "$1"/tests/*.cs
}

mono_compile() {
  quietly "$envs/dotnet/bin/csc" -unsafe -optimize -nullable -warnaserror -langversion:9 -r:System.Numerics.dll -out:"$1" "${@:2}"
}

on_net() { "$DOTNET_ROOT/dotnet" "$1/net/$2.dll" "${@:3}"; }
on_mono() { LC_ALL=C "$envs/dotnet/bin/mono" "$1/mono/$2.exe" "${@:3}"; }

test_dotnet() {
  local game="$scratch/my dotnet game" runtime
  install_dotnet "$game"
  diff <(grep -ohE 'Native\.sf_[a-z0-9_]+' "$game/mono/Surefoot.cs" | cut -d . -f 2 | sort -u) \
    <(sed -n 's/^SF_API [^(]* \(sf_[a-z0-9_]*\)(.*/\1/p' bindings/c/include/surefoot.h | sort) >&2 ||
    fail "The C# binding does not use each function of the C API."

  [[ $(<docs/bindings/dotnet.md) == *"$(sed '1,2d; $d; s/^    //' "$game/tests/Dash.cs")"* ]] || fail "The page's mode is not the tested one."

  # The first example, as its page says to run it.
  expect_first_block docs/bindings/dotnet.md csharp "$game/mono/examples/Walk.cs"
  quietly "$DOTNET_ROOT/dotnet" new console --output "$game/Walk" --no-restore --no-update-check
  cp "$game/mono/examples/Walk.cs" "$game/Walk/Program.cs"
  NUGET_PACKAGES=$game/cache quietly "$DOTNET_ROOT/dotnet" add "$game/Walk" package Surefoot --source "$game/packages"
  dotnet_make build "$game/Walk" --no-restore --output "$game/net"
  mono_compile "$game/mono/Walk.exe" "$game/mono/Surefoot.cs" "$game/mono/examples/Walk.cs"

  for runtime in net mono; do
    [[ $("on_$runtime" "$game" Walk) == $'landed at 3.4 m/s\nat 0.00 1.41 -8.00' ]] || fail "The first example does not walk on $runtime."
    [[ $("on_$runtime" "$game" Tests hills) == "$(<tests/bits/hills.checksum)" ]] ||
      fail "The hills' checksum is not the recorded one on $runtime."
    "on_$runtime" "$game" Tests || fail "The tests failed on $runtime."
  done
}

# `./dev package-test dotnet_cost` only measures.
test_dotnet_cost() {
  local game=$scratch/dotnet-cost runtime
  build c-cost
  install_dotnet "$game"
  for runtime in net mono; do
    echo "On $runtime:"
    "on_$runtime" "$game" Tests cost "$root/build/bin/c-cost"
  done
}
