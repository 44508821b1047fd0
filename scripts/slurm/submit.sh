#!/usr/bin/env bash
# Submits a count to Slurm: a job array with one shard for each task, and a job that merges them when all have ended.
#
#   submit.sh FOLDER SHARDS [SBATCH OPTION...] -- [COUNT ARGUMENT...]
#   submit.sh q27 20 --cpus-per-task=32 --time=4:00:00 -- 27 --fundamental
#
# FOLDER, which every node must see, gets the journals, the logs and, at the end, total.txt. The same command resumes.
# NQUEENS names the program, if it is not `nqueens` on the PATH.
set -euo pipefail

usage() {
    echo "usage: submit.sh FOLDER SHARDS [SBATCH OPTION...] -- [COUNT ARGUMENT...]" >&2
    exit 2
}

[[ $# -ge 4 && $2 =~ ^[1-9][0-9]*$ ]] || usage
folder=$1 shards=$2 options=()
shift 2
while [[ $# -gt 0 && $1 != -- ]]; do
    options+=("$1")
    shift
done
[[ $# -ge 2 ]] || usage
shift

program=$(command -v "${NQUEENS:-nqueens}") || { echo "submit.sh: cannot find ${NQUEENS:-nqueens}" >&2; exit 2; }
program=$(realpath "$program")
# Bad arguments should fail here, once, and not in every task. Status 3 only says that the count would take time.
refusal=$("$program" count "$@" --shard "1/$shards" --timeout 0 2>&1) || [[ $? -eq 3 ]] || { echo "$refusal" >&2; exit 2; }

mkdir -p -- "$folder"
folder=$(realpath -- "$folder")
scripts=$(dirname "$(realpath "$0")")
# In the name of a log, Slurm reads % as the start of a pattern.
logs=${folder//%/%%}

array=$(sbatch --parsable --array="1-$shards" --output="$logs/shard-%a.log" "${options[@]}" \
    "$scripts/count.sbatch" "$program" "$folder" "$shards" "$@")
array=${array%%;*}

# The merge goes to the same account and partition, but needs none of the tasks' cores or time.
placement=()
for option in "${options[@]}"; do
    [[ $option =~ ^--(account|partition|qos|reservation|clusters)= ]] && placement+=("$option")
done
merge=$(sbatch --parsable --dependency="afterany:$array" --output="$logs/merge.log" "${placement[@]}" \
    "$scripts/merge.sbatch" "$program" "$folder")
echo "shards: job $array; merge: job ${merge%%;*}; the total will be in $folder/total.txt"
