//! What the command makes of its input, and what it says of it.

use std::path::Path;

use crate::{run, run_in};

#[test]
fn the_printouts_give_their_expected_results() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/printouts");
    for line in include_str!("../printouts/expected.tsv").lines().skip(1) {
        let [file, arguments, status, output, _] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let ran = run_in(&folder, &arguments.replace("FILE", file), "");
        assert_eq!(ran.status.to_string(), status, "{line}: {}", ran.err);
        assert_eq!(ran.out.trim_end().replace('\n', " "), output, "{line}");
    }
}

#[test]
fn one_line_says_what_was_read() {
    let run_on = |arguments, input| run_in(Path::new("."), arguments, input);
    run_on("count --input -", "My puzzle\nn = 6\nqueens: 1,2\nblocked: 6,1 6,2")
        .ends(0, "read standard input: size 6, 1 queen, 2 blocked squares, base 1, 1 line passed over\n");
    run_on("verify", "Both of them\n1 3 0 2\n# mirrored\n2 0 3 1").ends(
        0,
        "read standard input: 2 placements of size 4, 8 queens, 0 blocked squares, base 0, 2 lines passed over\n",
    );
    run("verify attack-all.txt").ends(1, "1 placement of size 4");
    assert_eq!(run("count --input nauck.txt --quiet").err + &run("verify grid.txt --quiet").err, "");
}

#[test]
fn the_command_adds_its_own_option_to_a_refusal() {
    for (arguments, input, option) in [
        ("count --input -", "n = 8\n4,1\n3,3", "from 0 or from 1: say which with --base 0 or --base 1"),
        ("count --input -", "0 0 3 0", "--base"),
        ("count --input -", "..*.\n....\n....\n....", "--blocked-mark"),
        ("count --input - --queen-mark * --open-mark *", "*", "--open-mark"),
        ("count --input - --first-diagonals 2", "n = 4\ndiags = [[0, 0]]", "--first-diagonals"),
        ("count --input - --base 0", "n = 6\nblocks: 3,4", "leave out --base"),
        ("count --input -", "Q###\n##Q#\n####\n####", "--open-mark '#'"),
        ("verify", "Run 1 of 2\nbest: 1 3 0 2", "nqueens extract N FILE --shape"),
        ("count 8 --queen 8,8", "", "--base"),
        ("verify --base 1", "1 3 0 2", "--base 0"),
        ("verify", "n = 4\nblocks = [[1, 1]]", "--input"),
    ] {
        run_in(Path::new("."), arguments, input).ends(2, option);
    }
}

#[test]
fn the_command_names_a_format_and_shows_a_wrong_placement() {
    let run_on = |arguments, input| run_in(Path::new("."), arguments, input);
    run_on("verify --input-format columns", "1 2 4 1 3").ends(1, "line 1 was read as the columns 1 2 4 1 3");
    run_on("verify", "QQ..\n....\n....\n....").ends(1, "line 1 was read as queens on 0,0 0,1");
    run_on("count --input - --input-format json", "n = 8").ends(2, "not in the format `json`");
    for squares in ["a1,b5", "7,0;3,1", "(7,0),(3,1)"] {
        assert_eq!(run(&format!("count 8 --queen {squares}")).out, "1\n");
    }
    run("count 8 --queen a1,i9").ends(2, "`i9` is off");
    run("solve 8 --queen a1,h8").ends(1, "0,7 and 7,0 attack each other along a diagonal (given as h8 and a1)");
}

#[test]
fn verify_reads_all_that_the_command_prints() {
    let piped = |arguments: &str, input: &str| run_in(Path::new("."), &format!("{arguments} --quiet"), input).out;
    for format in ["list", "json", "list --base 1", "json --base 1"] {
        let answers = piped(&format!("solve --each --format {format}"), "2\n4\n3\n0\n9");
        run_in(Path::new("."), "verify", &answers).ends(0, "valid: 2 solutions");
    }
    run_in(Path::new("."), "verify", &piped("solve --each", "1\n2\n3\n4")).ends(0, "valid: 2 solutions");
    for (n, format) in [1, 6].into_iter().flat_map(|n| ["list", "board", "matrix", "json"].map(|format| (n, format))) {
        run_in(Path::new("."), "verify", &piped(&format!("list {n} --format {format}"), "")).ends(0, "valid");
    }
}

#[test]
fn extract_prints_its_matches_for_verify_and_says_how_many() {
    let run_on = |arguments, input| run_in(Path::new("."), arguments, input);
    let log = "try 1: (0,0) (0,1) (2,0) (3,2)\ntry 2: (0,1) (1,3) (2,0) (3,2)\n";
    let matches = run_on("extract 4 --shape pairs", log).ends(0, "2 placements of size 4").out;
    assert_eq!(matches, "(0,0) (0,1) (2,0) (3,2)\n1 3 0 2\n");
    run_on("verify", &matches).ends(1, "attack each other along a row");
    assert_eq!(run_on("extract 5 - --shape pairs --quiet", log).ends(1, "0 placements").out, "");
    run_on("extract 4", log).ends(2, "--shape");
    run_on("extract 4 missing.txt --shape list", "").ends(2, "missing.txt");
}
