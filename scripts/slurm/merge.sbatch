#!/usr/bin/env bash
# Adds up the journals in a folder. It writes total.txt only if every unit is there; else its log names what is missing.
#
#   merge.sbatch PROGRAM FOLDER
#
#SBATCH --job-name=nqueens-merge
#SBATCH --time=10
set -euo pipefail

total=$("$1" merge "$2"/shard-*.journal)
echo "$total" | tee "$2/total.txt"
