//! `-o` on links, streams, FIFOs and odd files.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::path::Path;

use tempfile::tempdir;

use crate::run_in;
use crate::shell::{finish, signal, start};

const SOLVE: &str = "solve 4 --queen 0,1";
const SOLUTION: &str = "1 3 0 2\n";

fn text(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn a_link_is_written_through_whether_or_not_its_target_exists() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("sub")).unwrap();
    symlink("sub/second", path("first")).unwrap();
    symlink("../target", path("sub/second")).unwrap();
    for (arguments, expected) in [(SOLVE, SOLUTION), ("solve 1", "0\n")] {
        run_in(folder.path(), &format!("{arguments} -o first"), "").ends(0, "");
        assert!(path("first").is_symlink() && path("sub/second").is_symlink());
        assert_eq!(text(folder.path(), "target"), expected);
    }
    symlink("loop", path("loop")).unwrap();
    run_in(folder.path(), "solve 1 -o loop", "").ends(2, "symbolic links");
}

#[test]
fn an_open_file_is_written_through_and_keeps_what_else_goes_there() {
    let folder = tempdir().unwrap();
    symlink("/dev/stderr", folder.path().join("link")).unwrap();
    for destination in ["/dev/stderr", "/dev/fd/2", "/proc/self/fd/2", "link"] {
        finish(start(folder.path(), "exec 2> log; echo before >&2", &format!("{SOLVE} -o {destination}"))).ends(0, "");
        let log = text(folder.path(), "log");
        assert!(log.starts_with(&format!("before\n{SOLUTION}solved by")), "{destination}: {log}");
    }
    finish(start(folder.path(), "exec 7> log; echo before >&7", &format!("{SOLVE} -o /dev/fd/7"))).ends(0, "");
    assert_eq!(text(folder.path(), "log"), format!("before\n{SOLUTION}"));
    assert_eq!(run_in(folder.path(), &format!("{SOLVE} -o /dev/stdout"), "").out, SOLUTION);
}

#[test]
fn a_signal_ends_the_wait_for_a_fifo() {
    let folder = tempdir().unwrap();
    // Nobody opens the first FIFO, and nobody reads the second.
    for (setup, arguments) in
        [("", "solve 8 -o fifo"), ("", "bench limit --plot fifo"), ("exec 7<> fifo", "list 20 -o fifo")]
    {
        for (name, status) in [("INT", 130), ("TERM", 143)] {
            let child = start(folder.path(), &format!("rm -f fifo; mkfifo fifo; {setup}"), arguments);
            signal(&child, name);
            finish(child).ends(status, "");
        }
    }
}

#[test]
fn a_hang_up_is_ignored_under_nohup() {
    let child = start(Path::new("."), "trap '' HUP", "count 30 --timeout 2");
    signal(&child, "HUP");
    finish(child).ends(3, "the time ran out");
}

#[test]
fn a_file_is_synced_before_it_replaces_the_old_one() {
    let folder = tempdir().unwrap();
    let failing = "int fsync(int file) { return -1; } int fdatasync(int file) { return -1; }";
    let setup = format!("echo '{failing}' | cc -shared -fPIC -x c - -o sync.so && export LD_PRELOAD=./sync.so");
    fs::write(folder.path().join("out"), "old").unwrap();
    finish(start(folder.path(), &setup, &format!("{SOLVE} -o out"))).ends(2, "error: out:");
    assert_eq!(text(folder.path(), "out"), "old");
}

#[test]
fn a_replaced_file_keeps_its_permissions_however_long_its_name() {
    for name in ["out".into(), "n".repeat(255)] {
        let folder = tempdir().unwrap();
        let path = folder.path().join(&name);
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        run_in(folder.path(), &format!("{SOLVE} -o {name}"), "").ends(0, "");
        assert_eq!((text(folder.path(), &name).as_str(), folder.path().read_dir().unwrap().count()), (SOLUTION, 1));
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("d")).unwrap();
    fs::write(path("b"), "{\"n\": 3}").unwrap();
    fs::hard_link(path("b"), path("hard")).unwrap();
    symlink("b", path("link")).unwrap();
    symlink("../new", path("d/link")).unwrap();
    let refused = |arguments: &str| {
        finish(start(folder.path(), "", arguments)).ends(2, "give it its own");
        assert_eq!((text(folder.path(), "b").as_str(), path("new").exists()), ("{\"n\": 3}", false), "{arguments}");
    };
    let subcommands = ["solve", "solve --each", "list", "sample", "heatmap", "explain", "export --format opb"];
    let others = ["solve --proof", "solve --animate", "count --checkpoint", "bench seeds --plot"].map(String::from);
    for writer in subcommands.map(|subcommand| format!("{subcommand} -o")).into_iter().chain(others) {
        ["b", "d/../b", "link", "hard"].iter().for_each(|name| refused(&format!("{writer} {name} --input b")));
        refused(&format!("{writer} b --input link"));
        refused(&format!("{writer} b --input - < b"));
    }
    refused("solve --each -o b < b");
    refused("bench compare d b --plot link");
    refused("solve 3 --format json --proof new -o d/../new");
    refused("solve 4 --animate d/link -o new");
    refused("solve 4 --animate b >> b");
    finish(start(folder.path(), "", "count --each --input b >> b")).ends(2, "its own answers");
}

#[test]
fn a_board_can_be_changed_in_place_and_a_stream_can_be_shared() {
    let folder = tempdir().unwrap();
    run_in(folder.path(), "export 4 -o b", "").ends(0, "");
    run_in(folder.path(), "export --input b --queen 0,1 -o ./b", "").ends(0, "");
    assert_eq!(run_in(folder.path(), "list --input b", "").out, SOLUTION);
    run_in(folder.path(), "solve 3 --proof /dev/null -o /dev/null", "").ends(1, "no solution");
    finish(start(folder.path(), "", "solve --input b -o out > out")).ends(0, "");
}

/// A rootless container refuses with EINVAL to give a file to an owner or a group from outside.
#[test]
fn a_file_is_replaced_even_if_its_owner_cannot_be_kept() {
    let folder = tempdir().unwrap();
    let failing = "#include <errno.h>\nint fchown(int file, int owner, int group) { errno = EINVAL; return -1; }";
    let setup = format!("echo '{failing}' | cc -shared -fPIC -x c - -o own.so && export LD_PRELOAD=./own.so");
    for (name, arguments) in [("out", "solve 8 -o out"), ("journal", "count 10 --checkpoint journal")] {
        let path = folder.path().join(name);
        fs::write(&path, "").unwrap();
        // Only root may give a file away.
        let _ = chown(&path, Some(5000), Some(5000));
        finish(start(folder.path(), &setup, arguments)).ends(0, "");
        assert_ne!(text(folder.path(), name), "");

        fs::write(&path, "").unwrap();
        let _ = chown(&path, Some(5000), Some(5001));
        let owners = || path.metadata().map(|metadata| (metadata.uid(), metadata.gid())).unwrap();
        let before = owners();
        run_in(folder.path(), arguments, "").ends(0, "");
        assert_eq!(owners(), before);
    }
}
