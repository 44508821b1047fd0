#!/usr/bin/env bash
# Runs scripts/slurm on real Slurm daemons, on a loopback network of their own: a count by colours in more shards than
# an array takes, of which one is killed, one gets the warning of its time limit, and one finds its journal locked.
# Needs root on Debian or Ubuntu, and installs the daemons if they are missing.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ${1:-} != --inside ]]; then
    if ! type slurmctld slurmd sbatch munged ip >/dev/null 2>&1; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq slurmctld slurmd slurm-client munge iproute2
    fi
    cargo build --release --locked
    NQUEENS=$(realpath "${CARGO_TARGET_DIR:-target}/release/nqueens") exec unshare --net --uts scripts/test-slurm.sh --inside
fi

hostname localhost
ip link set lo up
# With 127.0.0.1 alone, Slurm resolves no name.
ip address add 127.0.0.2/8 dev lo

home=$(mktemp -d)
chmod 755 "$home"
export SLURM_CONF=$home/slurm.conf
daemons=()
finish() {
    local status=$?
    ((status == 0)) || tail -n 15 "$home"/*.log "$home"/run*/*.log
    scancel --user=root 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$home"
}
trap finish EXIT

mkdir "$home/state" "$home/spool"
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$home/munge.socket,cred_expire=5
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MaxArraySize=3
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=3
PartitionName=test Nodes=localhost Default=YES State=UP
END

# Retries a command for up to five minutes.
eventually() {
    for _ in {1..1500}; do
        "$@" && return
        sleep 0.2
    done
    echo "timed out waiting for: $*" >&2
    return 1
}

mungekey --create --keyfile="$home/munge.key"
munged --foreground --force --socket="$home/munge.socket" --key-file="$home/munge.key" --pid-file="$home/munge.pid" \
    --seed-file="$home/munge.seed" >"$home/munge.log" 2>&1 &
daemons+=($!)
eventually test -S "$home/munge.socket"
slurmctld -D >"$home/slurmctld.log" 2>&1 &
daemons+=($!)
slurmd -D -N localhost >"$home/slurmd.log" 2>&1 &
daemons+=($!)

is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
has_records() { [[ -f $1 && $(wc -l <"$1") -gt 1 ]]; }
eventually is_idle

# The name has what a careless script would split or expand.
run="$home/run 100%a"
job=(21 --fundamental --method colours --kernel scalar)
submit() { scripts/slurm/submit.sh "$run" 3 --cpus-per-task=1 --time=30 -- "$@"; }

mkdir "$run"
# shellcheck disable=SC2016 # The inner shell expands it.
flock --close "$run/shard-3.journal" timeout 60 \
    sh -c 'until grep -qs "waiting for the lock" "$1"; do sleep 0.2; done' sh "$run/shard-2+1.log" &
submitted=$(submit "${job[@]}")
echo "$submitted"
array=$(grep -oP 'shards: job \K[0-9]+' <<<"$submitted")

eventually has_records "$run/shard-1.journal"
kill -KILL "$(pgrep --full -- "--checkpoint $run/shard-1.journal")"
eventually has_records "$run/shard-2.journal"
"$NQUEENS" status "$run" | tee "$home/status"
grep -q "^time left:" "$home/status"
scancel --batch --signal=USR1 "${array}_2"

eventually test -s "$run/total.txt"
grep "status 137: requeueing" "$run/shard-1.log"
grep "status 143: requeueing" "$run/shard-2.log"
grep "run the same command to resume" "$run/shard-2.log"
grep "waiting for the lock" "$run/shard-2+1.log"
"$NQUEENS" audit "$run"
"$NQUEENS" merge "$run" --expect 21 --fundamental --format json
# Q(21) up to symmetry, from OEIS A002562.
[[ $(<"$run/total.txt") == 39333324973 ]]

if submit 12; then
    echo "the folder was used for another job" >&2
    exit 1
fi
[[ $(<"$run/total.txt") == 39333324973 ]]
echo "the count survived a kill and a time limit, its total is right, and its folder takes no other job"
