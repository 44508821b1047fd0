//! Counting and listing on an empty board.

use n_queens::Kernel;

use crate::Options;
use crate::measure::{faster, medians, nqueens, peak_bytes, row, within, yardstick};

pub fn run(options: &Options) {
    for (n, rounds) in [(17, 5), (18, 5), (19, 1)] {
        against_the_peer(options, n, rounds);
    }
    for (n, rounds) in [(18, 9), (19, 3)] {
        let [one, two] = medians(rounds, [1, 2].map(|threads| nqueens(format!("count {n} --threads {threads}"))));
        faster(format!("count {n} on two threads, and on one"), two, one, "1.9×");
    }
    let [backtrack, scalar, list] = [
        "count 16 --threads 1 --method backtrack",
        "count 16 --threads 1 --kernel scalar",
        "list 16 --threads 2 -o /dev/null",
    ]
    .map(nqueens);
    let [textbook, backtrack, scalar, list] = medians(5, [yardstick(options, "textbook", 16), backtrack, scalar, list]);
    faster("backtrack at 16, and textbook.c", backtrack, textbook, "10×");
    faster("the scalar kernel at 16, and textbook.c", scalar, textbook, "5×");
    faster("list 16 on two threads, and textbook.c", list, textbook, "1×");
    let [plain, fundamental] = medians(15, ["count 18 --threads 1", "count 18 --threads 1 --fundamental"].map(nqueens));
    within("--fundamental at 18, and the plain count", fundamental, plain, "1.1");

    for (n, shards) in [(21, 2000), (27, 300_000_000u64), (32, 40_000_000_000_000)] {
        let bytes = peak_bytes(&nqueens(format!("count {n} --method join --threads 1 --shard 2/{shards}")));
        row(
            format!("peak memory of a shard of {n} by the join, one thread"),
            format!("{:.0} MiB", bytes / f64::from(1 << 20)),
            "256 MiB",
        );
    }
}

pub fn twenty(options: &Options) {
    against_the_peer(options, 20, 1);
}

fn against_the_peer(options: &Options, n: u32, rounds: usize) {
    let peer = options.peer.as_ref().map(|peer| peer.replace("{n}", &n.to_string())).unwrap_or_default();
    let line = |kernel: Kernel| {
        if kernel.is_available() { nqueens(format!("count {n} --threads 1 --kernel {kernel}")) } else { String::new() }
    };
    let kernels = [(Kernel::Avx512, "4×; far goal 10×"), (Kernel::Avx2, "3×"), (Kernel::Neon, "none")];
    let [peer, ours @ ..] = medians(rounds, [peer, line(kernels[0].0), line(kernels[1].0), line(kernels[2].0)]);
    for ((kernel, target), ours) in kernels.into_iter().zip(ours).filter(|(_, ours)| !ours.is_nan()) {
        faster(format!("count {n} with {kernel}, and the peer"), ours, peer, target);
    }
}
