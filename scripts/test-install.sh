#!/usr/bin/env bash
# Installs the committed state in each way that the docs offer, outside the checkout, and runs the main job.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
git clone --quiet "$checkout" clone
# The builds share their dependencies.
export CARGO_TARGET_DIR=$scratch/target

solves() {
    "$1/bin/nqueens" solve 1e6 -o board.txt
    "$1/bin/nqueens" verify board.txt
}

(cd clone && cargo package --quiet --locked --no-verify)
tar -xf target/package/n-queens-*.crate
cargo install --quiet --locked --root packaged --path n-queens-*/
solves packaged
cargo install --quiet --locked --root from-git --git "file://$scratch/clone"
solves from-git

cargo new --quiet user
cp clone/examples/solve.rs user/src/main.rs
(cd user && cargo add --quiet n-queens --git "file://$scratch/clone" --no-default-features && cargo run --quiet)
if grep -E '^name = "(clap|indicatif|signal-hook|plotters|serde_json)"' user/Cargo.lock; then
    echo "the library alone pulls in what only the command needs" >&2
    exit 1
fi

python3 -m venv wheel
python3 -m venv git
wheel/bin/pip wheel --quiet --wheel-dir wheels clone/bindings/python
wheel/bin/pip install --quiet wheels/n_queens-*-abi3-*.whl
git/bin/pip install --quiet "git+file://$scratch/clone#subdirectory=bindings/python"
for environment in wheel git; do
    $environment/bin/python -c 'import n_queens; assert n_queens.verify(n_queens.solve(10**6))'
done
echo "every way of installing works"
