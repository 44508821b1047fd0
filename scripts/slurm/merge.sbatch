#!/usr/bin/env bash
# Adds up the journals in a folder. It writes total.txt only if every unit is there; else its log names what is missing.
#
#   merge.sbatch PROGRAM FOLDER
#
#SBATCH --job-name=nqueens-merge
#SBATCH --time=10
set -euo pipefail

# The file `job` is a journal without records, so every other must be of the same job.
journals=("$2")
[[ ! -e $2/job ]] || journals=("$2/job" "$2")
total=$("$1" merge "${journals[@]}")
echo "$total" | tee "$2/total.txt"
