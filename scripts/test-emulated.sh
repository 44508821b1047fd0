#!/usr/bin/env bash
# Tests what this machine's processor cannot run: the NEON kernel, and the start of the binary without AVX.
# Needs root on x86-64 Debian or Ubuntu for QEMU, and rustup or micromamba for Arm's standard library.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! type qemu-aarch64 aarch64-linux-gnu-gcc >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
fi

cargo build --release --locked
program=${CARGO_TARGET_DIR:-target}/release/nqueens
for processor in Nehalem:scalar Haswell:avx2 EPYC-Rome:avx2; do
    qemu=(qemu-x86_64 -cpu "${processor%:*}" "$program")
    "${qemu[@]}" count 13 --double-check --format json 2>/dev/null | grep "\"total\":\"73712\".*\"kernel\":\"${processor#*:}\""
    "${qemu[@]}" solve 1e5 2>/dev/null | "$program" verify
done

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
# The skipped tests take minutes under emulation.
scripts/oldest-cargo.sh test --locked --no-default-features --target aarch64-unknown-linux-gnu --lib --test library -- \
    --skip seeds_reach --skip no_strategy --skip wide_boards_with --skip _to_2000 --skip calls_at_once \
    --skip an_estimate_from_a_sample
