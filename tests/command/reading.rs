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
        assert_eq!(ran.out.trim_end(), output, "{line}");
    }
}

#[test]
fn one_line_says_what_was_read() {
    let run_on = |arguments, input| run_in(Path::new("."), arguments, input);
    run_on("count --input -", "My puzzle\nn = 6\nqueens: 1,2\nblocked: 6,1 6,2")
        .ends(0, "read standard input: size 6, 1 queen, 2 blocked squares, base 1, 1 line passed over\n");
    run_on("verify", "Solutions\n1 3 0 2\n2 0 3 1\n2").ends(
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
        ("count 8 --queen 8,8", "", "--base"),
        ("verify --base 1", "1 3 0 2", "--base 0"),
        ("verify", "n = 4\nblocks = [[1, 1]]", "--input"),
    ] {
        run_in(Path::new("."), arguments, input).ends(2, option);
    }
}

#[test]
fn the_command_names_a_format_warns_of_a_base_and_shows_a_wrong_placement() {
    let run_on = |arguments, input| run_in(Path::new("."), arguments, input);
    run_on("verify --input-format columns", "1 2 4 1 3").ends(1, "line 1 was read as the columns 1 2 4 1 3");
    run_on("verify", "QQ..\n....\n....\n....").ends(1, "line 1 was read as queens on 0,0 0,1");
    run_on("count --input - --input-format json", "n = 8").ends(2, "not in the format `json`");
    run_on("count --input - --base 0 --quiet", "n = 6\nblocks: 3,4")
        .ends(0, "warning: standard input has squares that");
    run_on("count --input -", "Q###\n##Q#\n####\n####").ends(0, "no open square: if `#` marks one");
    for squares in ["a1,b5", "7,0;3,1", "(7,0),(3,1)"] {
        assert_eq!(run(&format!("count 8 --queen {squares}")).out, "1\n");
    }
    run("count 8 --queen a1,i9").ends(2, "`i9` is off");
    run("solve 8 --queen a1,h8").ends(1, "0,7 and 7,0 attack each other along a diagonal (given as h8 and a1)");
}
