//! Proofs: what they add to a search, and how long they take to check.

use std::fs::{self, File};

use n_queens::format::{Export, Exporter};

use crate::boards::Case;
use crate::measure::{self, SCRATCH, faster, medians_of, nqueens, row, within};
use crate::{Options, families};

const WITH_PROOF: &str = concat!("--threads 1 --proof ", env!("CARGO_TARGET_TMPDIR"), "/proof.pbp");

/// The seconds to check the last proof against the model of this board.
fn check(options: &Options, input: &str) -> f64 {
    let Some(veripb) = &options.veripb else { return f64::NAN };
    measure::seconds(&nqueens(format!("export {input} --format opb -o {SCRATCH}/model.opb")));
    let (seconds, _, verdict) = measure::run(&format!("{veripb} {SCRATCH}/model.opb {SCRATCH}/proof.pbp"));
    assert!(verdict.contains("s VERIFIED UNSATISFIABLE"), "{input}");
    seconds
}

pub fn run(options: &Options) {
    for name in ["dark 100 1", "corner 100 52 1", "corner 1000 52 1"] {
        let file = format!("{SCRATCH}/board.json");
        Exporter::new(Export::Json)
            .write(std::io::BufWriter::new(File::create(&file).unwrap()), &families::board(name))
            .unwrap();
        assert_eq!(measure::json(&nqueens(format!("solve --input {file} {WITH_PROOF}")))["reason"], "weights");
        let seconds = check(options, &format!("--input {file}"));
        row(format!("checking the weights of {name}"), format!("{seconds:.3} s"), "1 s at N = 100");
    }
    for kind in ["diag-", "blockedqueens"] {
        let (mut sums, mut boards, mut wins) = ([0.0; 5], 0, 0);
        for case in Case::all(options).iter().filter(|case| !case.is_solvable && case.file.contains(kind)) {
            let [without, with] = medians_of(3, |at| case.solve_with(["--threads 1", WITH_PROOF][at]));
            let bytes = fs::metadata(format!("{SCRATCH}/proof.pbp")).unwrap().len() as f64;
            let (checked, theirs) =
                (check(options, &case.input()), if kind == "diag-" { f64::NAN } else { case.cadical(options) });
            sums.iter_mut().zip([without, with, checked, theirs, bytes]).for_each(|(sum, more)| *sum += more);
            (boards, wins) = (boards + 1, wins + usize::from(with + checked < theirs));
        }
        let ([without, with, checked, theirs, bytes], what) = (sums, format!("{boards} refutations of {kind}*"));
        within(format!("{what} with proofs of {:.1} MB, and without", bytes / 1e6), with, without, "3");
        faster(
            format!("the same with their checks, and CaDiCaL, which is slower on {wins}"),
            with + checked,
            theirs,
            "1×",
        );
    }
}
