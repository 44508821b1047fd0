#!/usr/bin/env bash
# Submits a count to Slurm: job arrays with one shard for each task, and a job that merges them when all have ended.
#
#   submit.sh FOLDER SHARDS [SBATCH OPTION...] -- [COUNT ARGUMENT...]
#   submit.sh q27 20 --cpus-per-task=32 --time=4:00:00 -- 27 --fundamental
#
# FOLDER, which every node must see, gets the file `job`, the journals, the logs and, at the end, total.txt. The same
# command resumes, and one for another job is refused. NQUEENS names the program, if it is not `nqueens` on the PATH.
#
# Before bash 4.4, `set -u` takes an empty array for an unset one. So no array here is ever empty.
set -euo pipefail

refuse() {
    echo "submit.sh: $1" >&2
    exit 2
}

usage="usage: submit.sh FOLDER SHARDS [SBATCH OPTION...] -- [COUNT ARGUMENT...]"
[[ $# -ge 4 && $2 =~ ^[1-9][0-9]*$ ]] || refuse "$usage"
folder=$1 shards=$2 for_tasks=(--parsable) for_merge=(--parsable)
shift 2
while [[ $# -gt 0 && $1 != -- ]]; do
    [[ ! $1 =~ ^(--array|-a) ]] || refuse "leave out $1: the arrays follow from SHARDS"
    for_tasks+=("$1")
    # The merge goes to the same account and kind of node, but needs none of the tasks' cores or time.
    [[ ! $1 =~ ^--(account|partition|qos|reservation|clusters|constraint|exclude|wckey)= ]] || for_merge+=("$1")
    shift
done
[[ $# -ge 2 ]] || refuse "$usage"
shift

has_scheme=false
for argument in "$@"; do
    case ${argument%%=*} in
    --threads) refuse "leave out --threads: a task uses its cores, which --cpus-per-task sets before the --" ;;
    --shard | --checkpoint) refuse "leave out ${argument%%=*}: each task gets its own, from SHARDS and FOLDER" ;;
    --estimate) refuse "leave out --estimate, which counts nothing" ;;
    --scheme) has_scheme=true ;;
    esac
done

program=$(command -v "${NQUEENS:-nqueens}") || refuse "cannot find ${NQUEENS:-nqueens}"
program=$(realpath "$program")
scripts=$(dirname "$(realpath "$0")")
# A relative name could start with a dash.
[[ $folder == /* ]] || folder=$PWD/$folder
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

field_of() { sed -n "1s/.* $1=\([^ ]*\).*/\1/p" "$2"; }

# What the folder holds: its `job`, or else any journal.
held=
for file in "$folder/job" "$folder"/shard-*.journal; do
    [[ -n $held || ! -s $file ]] || held=$file
done
another="$folder holds another job, or these arguments are wrong. A new job needs a new folder."
[[ -n $held || ! -e $folder/total.txt ]] || refuse "$folder holds the total of an unknown job. Use a new folder."

# The scheme is fixed at the first submission, so that an upgrade cannot split the count.
if [[ -n $held ]] && ! $has_scheme; then
    set -- "$@" --scheme "$(field_of scheme "$held")"
    has_scheme=true
fi

# A count that stops at once writes a journal's first line, which names the job. Bad arguments fail here, and not in
# every task. The second try is for a board that takes a while to read.
for seconds in 0 30; do
    said=$("$program" count "$@" --shard "1/$shards" --checkpoint "$scratch/begun" --threads 1 --timeout $seconds 2>&1) ||
        [[ $? -eq 3 ]] || refuse "${held:+$another$'\n'}$said"
    [[ ! -s $scratch/begun ]] || break
done
[[ -s $scratch/begun ]] || refuse "$said"
head -n 1 "$scratch/begun" >"$scratch/asked"
$has_scheme || set -- "$@" --scheme "$(field_of scheme "$scratch/asked")"

if [[ -n $held ]]; then
    said=$("$program" status "$scratch/asked" "$held" "$folder" 2>&1) ||
        refuse "$another"$'\n'"${said//"$scratch/asked"/the one asked for}"
    cut=$(field_of shard "$held")
    [[ ${cut#*/} == "$shards" ]] || refuse "$folder holds this job in ${cut#*/} shards, not $shards"
fi
mkdir -p "$folder"
folder=$(realpath "$folder")
[[ -s $folder/job ]] || cp "$scratch/asked" "$folder/job"
rm -f "$folder/total.txt"

# An array's indices stay below MaxArraySize, and its tasks within max_array_tasks.
config=$(scontrol show config 2>/dev/null) || true
most=$(sed -n 's/^MaxArraySize *= *\([0-9]*\).*/\1/p' <<<"$config")
most=$((${most:-1001} - 1))
if [[ $config =~ max_array_tasks=([0-9]+) ]] && ((BASH_REMATCH[1] < most)); then
    most=${BASH_REMATCH[1]}
fi
((most > 0)) || refuse "this cluster allows no job arrays"

# In the name of a log, Slurm reads % as the start of a pattern.
logs=${folder//%/%%}
arrays=
for ((before = 0; before < shards; before += most)); do
    tasks=$((shards - before < most ? shards - before : most))
    offset=${before#0}
    array=$(sbatch --array="1-$tasks" --output="$logs/shard-${offset:+$offset+}%a.log" "${for_tasks[@]}" \
        "$scripts/count.sbatch" "$program" "$folder" "$shards${offset:++$offset}" "$@") ||
        refuse "sbatch failed${arrays:+ after it took the job ${arrays//:/, }. Cancel that before you try again}"
    arrays+=${arrays:+:}${array%%;*}
done

merge=$(sbatch --dependency="afterany:$arrays" --output="$logs/merge.log" "${for_merge[@]}" \
    "$scripts/merge.sbatch" "$program" "$folder") ||
    refuse "sbatch refused the merge, but the shards stay queued as job ${arrays//:/, }. Cancel that before you try \
again, or let it end and run: $(printf '%q ' "$program" merge "$folder")"
echo "shards: job ${arrays//:/, }; merge: job ${merge%%;*}; the total will be in $folder/total.txt"
