#!/usr/bin/env bash
# Runs the tests of work that threads share under ThreadSanitizer. Needs nightly Rust with the rust-src component.
set -euo pipefail
cd "$(dirname "$0")/.."

host=$(rustc -vV | sed -n 's/^host: //p')
export RUSTFLAGS=-Zsanitizer=thread CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-target}/sanitized
export TSAN_OPTIONS="halt_on_error=1 suppressions=$PWD/scripts/sanitizer-suppressions.txt"
cargo +"${NIGHTLY:-nightly}" test --locked -Zbuild-std --target "$host" --lib --test library -- \
    runtime:: verify::tally format::read:: sharing:: each:: recounts::a_copy
