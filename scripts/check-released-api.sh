#!/usr/bin/env bash
# Compiles what each release built on the public API against today's library: its command, bindings, tests, examples
# and benchmarks. A program that was written against a release must still compile.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
target=${CARGO_TARGET_DIR:-$root/target}
releases=(4376c29 b2f1be3)

for release in "${releases[@]}"; do
    tree=$target/released/$release
    rm -rf "$tree"
    mkdir -p "$tree"
    git -C "$root" archive "$release" | tar -x -C "$tree"
    cd "$tree"
    # The released package keeps its own dependencies, and its library becomes another name for today's.
    printf '//! The library of today.\npub use today::*;\n' > src/lib.rs
    cp "$root/Cargo.lock" .
    printf '\n[dependencies.today]\npackage = "n-queens"\nfeatures = ["serde"]\npath = "%s"\n' "$root" >> Cargo.toml
    sed -i.bak 's/^version = "\(.*\)"$/version = "\1-released"/' Cargo.toml
    CARGO_TARGET_DIR=$target cargo check --workspace --all-targets
done
