#!/usr/bin/env bash
# One shard of a count, as one task of a job array. See submit.sh.
#
#   count.sbatch PROGRAM FOLDER SHARDS[+OFFSET] [COUNT ARGUMENT...]
#
# The shard is the index of the task, plus OFFSET.
#
#SBATCH --job-name=nqueens
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@60
set -uo pipefail

program=$1 folder=$2 shards=${3%+*} shard=$SLURM_ARRAY_TASK_ID
[[ $3 != *+* ]] || shard=$((shard + ${3#*+}))
shift 3
journal=$folder/shard-$shard.journal
command=("$program" count "$@" --shard "$shard/$shards" --checkpoint "$journal"
    --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}")

# USR1 warns of the time limit. TERM is a cancellation or a preemption, after which Slurm decides what happens.
count='' is_told_to_stop=false is_ended_by_slurm=false
stop() {
    is_told_to_stop=true
    [[ -z $count ]] || kill -TERM "$count" 2>/dev/null
}
trap stop USR1
trap 'is_ended_by_slurm=true; stop' TERM

# A requeued task can start while its predecessor is still saving, or before a file server has freed the lock.
for ((waited = 0; waited < 60; waited++)); do
    if $is_told_to_stop || [[ ! -e $journal || $("${command[@]}" --timeout 0 2>&1) != *"another process is using"* ]]; then
        break
    fi
    ((waited > 0)) || echo "waiting for the lock on $journal"
    sleep 1
done

before=$(cksum "$journal" 2>/dev/null)
"${command[@]}" &
count=$!
! $is_told_to_stop || stop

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
