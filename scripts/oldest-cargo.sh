#!/usr/bin/env bash
# Runs cargo at the package's rust-version, with the standard libraries for Arm, macOS and Windows at hand. It installs
# that toolchain with micromamba where there is one, and else with rustup.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}/rust-$version
targets=(aarch64-unknown-linux-gnu aarch64-apple-darwin x86_64-pc-windows-msvc)

if command -v micromamba >/dev/null; then
    toolchain=$CARGO_TARGET_DIR/toolchain
    libraries=("${targets[@]/#/rust-std-}")
    [[ -d $toolchain/lib/rustlib/${targets[-1]} ]] ||
        micromamba create -y -q -p "$toolchain" -c conda-forge "rust=$version" "${libraries[@]/%/=$version}"
    # The system's linker, not the one that conda-forge's build expects.
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc PATH=$toolchain/bin:$PATH exec cargo "$@"
fi
rustup toolchain install --profile minimal "${targets[@]/#/--target=}" "$version"
exec cargo "+$version" "$@"
