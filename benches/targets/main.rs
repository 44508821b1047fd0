//! Every speed and memory target, beside its baseline in the same run. `docs/performance.md` has the method.

mod boards;
mod choice;
mod colours;
mod count;
mod drawn;
mod each;
#[path = "../../tests/library/families.rs"]
mod families;
mod lab;
mod long;
mod measure;
mod pictures;
mod proofs;
mod read;
mod sample;
mod sizes;
mod solve;
mod sweep;
mod threads;
mod tight;

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
struct Options {
    /// Groups to run: solve, sizes, billion, count, twenty, colours, large, choice, boards, proofs, drawn, diagonals,
    /// tight, approximate, samples, sweep, sweep-drawn, pictures, long, shards, threads, each, lab, read [default: all]
    groups: Vec<String>,
    /// A folder with swaps.c, textbook.c, shuffle.c, to_cnf.py, milp.py and speedup.py
    #[arg(long)]
    yardsticks: Option<PathBuf>,
    /// A folder with CSPLib's boards and their answers.tsv
    #[arg(long)]
    boards: Option<PathBuf>,
    /// A command that counts on one thread, with {n} for the size
    #[arg(long)]
    peer: Option<String>,
    /// An estimator that takes N, seconds and a seed, and ends its output with the seconds that 1% takes
    #[arg(long)]
    tours: Option<String>,
    /// The CaDiCaL program
    #[arg(long)]
    cadical: Option<String>,
    /// The VeriPB program
    #[arg(long)]
    veripb: Option<String>,
    /// An earlier `nqueens`, to compare with
    #[arg(long)]
    baseline: Option<String>,
    /// Passed by `cargo bench`; without it, as under `cargo test`, nothing runs
    #[arg(long, hide = true)]
    bench: bool,
}

type Group = (&'static str, fn(&Options));

const GROUPS: [Group; 24] = [
    ("solve", solve::run),
    ("sizes", sizes::run),
    ("billion", solve::billion),
    ("count", count::run),
    ("twenty", count::twenty),
    ("colours", colours::run),
    ("large", colours::large),
    ("choice", choice::run),
    ("boards", boards::run),
    ("proofs", proofs::run),
    ("drawn", drawn::run),
    ("diagonals", drawn::diagonals),
    ("tight", tight::run),
    ("approximate", sample::approximate),
    ("samples", sample::samples),
    ("sweep", sweep::sizes),
    ("sweep-drawn", sweep::drawn),
    ("pictures", pictures::run),
    ("long", long::run),
    ("shards", long::shards),
    ("threads", threads::run),
    ("each", each::run),
    ("lab", lab::run),
    ("read", read::run),
];

fn main() {
    let options = Options::parse();
    if let [name, n, calls] = &options.groups[..]
        && name == "call"
    {
        return solve::call(n.parse().unwrap(), calls.parse().unwrap());
    }
    assert!(options.groups.iter().all(|name| GROUPS.iter().any(|group| group.0 == name)), "no such group");
    if options.bench {
        let machine = measure::json(&measure::nqueens("bench seeds 4 --runs 1"));
        println!("{}, {} cores, kernel {}", machine["processor"], machine["cores"], machine["kernel"]);
        let is_chosen = |name: &str| options.groups.is_empty() || options.groups.iter().any(|chosen| chosen == name);
        GROUPS.iter().filter(|group| is_chosen(group.0)).for_each(|group| group.1(&options));
    }
}
