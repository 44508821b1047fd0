//! The examples that end each `--help`. A test runs them all, in this order, in one folder.

pub const ALL: &str = "Examples:
  nqueens solve 1e6 -o board.txt        find a solution, and save it
  nqueens count 12                      count all solutions
  nqueens help solve                    more on one subcommand";

pub const SOLVE: &str = "Examples:
  nqueens solve 8 --queen b4 --block 0,3 --animate a.svg    complete a board, and show how
  nqueens solve 1e6 --seed 7 -o board.txt                   a large one, into a file
  seq 4 12 | nqueens solve --each --stats                   many boards, and the work that they took";

pub const COUNT: &str = "Examples:
  nqueens count 8 --queen a1 --queen b5 --limit 2           1 if this puzzle has just one solution
  nqueens count 14 --shard 1/2 --checkpoint 1.journal       half of a count, which can be resumed
  nqueens count 14 --shard 2/2 --checkpoint 2.journal       the other half, for `nqueens merge`";

pub const LIST: &str = "Examples:
  nqueens list 8 --limit 3 --format board       draw the first three
  nqueens list 1000 --order any --limit 5       any five of a large board
  nqueens list 10 --queen 0,4 -o all.txt        every completion, into a file";

pub const SAMPLE: &str = "Examples:
  nqueens sample 8 --format board                   draw one of the 92
  nqueens sample 100 --count 50 --seed 7 -o a.txt   many, which the seed repeats";

pub const HEATMAP: &str = "Examples:
  nqueens heatmap 8                                            exact, as a table
  nqueens heatmap 100 --samples 500 --format svg -o map.svg    from samples, as a picture";

pub const EXPLAIN: &str = "Examples:
  nqueens explain 8 --queen a1 --queen b5               the squares that are forced, or impossible
  nqueens explain 8 --queen a1 --queen b3 --queen c5    the queens and the rows that are to blame";

pub const VERIFY: &str = "Examples:
  nqueens verify board.txt                      every solution in a file
  echo 2 4 1 3 | nqueens verify --base 1        columns that count from 1";

pub const EXTRACT: &str = "Examples:
  echo 'best: 1,3,0,2' | nqueens extract 4 --shape list          a list in a log
  nqueens extract 1e6 board.txt --shape list | nqueens verify    check what it finds";

pub const EXPORT: &str = "Examples:
  nqueens export 8 --queen b4 -o board.json                     a board for --input
  nqueens export --input board.json --format dimacs -o b.cnf    for a SAT solver
  nqueens export --input board.json --format svg -o b.svg       a picture";

pub const MERGE: &str = "Examples:
  nqueens merge 1.journal 2.journal         the total, or the shards that it lacks
  nqueens merge *.journal --expect 14       only if they are those of `count 14`
  nqueens merge . --format json             a folder's journals, with who did the work";

pub const STATUS: &str = "Examples:
  nqueens status *.journal                  the share done, the time left, and the likely total
  nqueens status . --format json            the same of a folder, for a program";

pub const AUDIT: &str = "Examples:
  nqueens audit *.journal                       count ten records again
  nqueens audit . --sample 100 --timeout 1h     more of them, for as long as there is time";

pub const BENCH: &str = "Examples:
  nqueens bench -o mine.json                    this machine's two scores, in about a minute
  nqueens bench scaling --size 14 --runs 3      the speed-up of a count on this machine
  nqueens bench limit --budget 10ms             the largest board of each strategy";

pub const SCALING: &str = "Examples:
  nqueens bench scaling --size 14 --runs 3 --plot up.svg               a short count, with a plot
  nqueens bench scaling --size 14 --runs 3 --format json > old.json    saved, for `bench compare`
  nqueens bench scaling --workload solve --weak --size 1e5 --runs 3    100,000 rows for each thread";

pub const LIMIT: &str = "Examples:
  nqueens bench limit --budget 10ms --format csv                all strategies
  nqueens bench limit --budget 10ms --strategy dfs,domain       two of them";

pub const SEEDS: &str = "Examples:
  nqueens bench seeds 100 --runs 20 --plot seeds.svg             four strategies on an empty board
  nqueens bench seeds 12 --queen a1 --strategy restarts,dfs      two of them on a puzzle";

pub const COMPARE: &str = "Examples:
  nqueens bench scaling --size 14 --runs 3 --format json > new.json    save a report
  nqueens bench compare old.json new.json --plot both.svg              put it beside an earlier one";

pub const COMPLETIONS: &str = "Examples:
  nqueens completions bash > nqueens.bash       source it from ~/.bashrc
  nqueens completions zsh > _nqueens            put it in a folder of $fpath";

pub const MAN: &str = "Examples:
  nqueens man > nqueens.1                   read it with `man -l nqueens.1`
  nqueens man | gzip > nqueens.1.gz         as packages install it";
