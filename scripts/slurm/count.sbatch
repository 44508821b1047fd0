#!/usr/bin/env bash
# One shard of a count, as one task of a job array. See submit.sh.
#
#   count.sbatch PROGRAM FOLDER SHARDS [COUNT ARGUMENT...]
#
#SBATCH --job-name=nqueens
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@60
set -uo pipefail

program=$1 folder=$2 shards=$3
shift 3
journal=$folder/shard-$SLURM_ARRAY_TASK_ID.journal
before=$(cksum "$journal" 2>/dev/null)

"$program" count "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --checkpoint "$journal" \
    --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" &
count=$!

# USR1 warns of the time limit. TERM is a cancellation or a preemption, after which Slurm decides what happens.
is_ended_by_slurm=false
trap 'kill -TERM $count' USR1
trap 'is_ended_by_slurm=true; kill -TERM $count 2>/dev/null' TERM

# A trap interrupts `wait` while the count is still saving. Bash remembers the status for a later `wait`.
while kill -0 $count 2>/dev/null; do wait $count; done
wait $count
status=$?

# Stopped or killed: go back to the queue, unless that keeps happening and nothing gets saved.
if ((status > 128)) && ! $is_ended_by_slurm; then
    if [[ $(cksum "$journal" 2>/dev/null) != "$before" ]] || ((${SLURM_RESTART_COUNT:-0} < 3)); then
        echo "the count ended with status $status: requeueing"
        scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
    fi
fi
exit $status
