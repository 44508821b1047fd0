//! The `nqueens` command, run as a user runs it.
#![cfg(feature = "cli")]

mod bench;
#[cfg(target_os = "linux")]
mod clusters;
mod contract;
#[cfg(target_os = "linux")]
mod destinations;
mod docs;
mod each;
#[cfg(target_os = "linux")]
#[path = "../library/forge.rs"]
#[expect(dead_code, reason = "the tests of the library use the rest")]
mod forge;
mod gpu;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(target_os = "linux")]
mod partial;
mod pictures;
#[cfg(target_os = "linux")]
mod processes;
mod proofs;
mod reading;
mod sampling;
#[cfg(target_os = "linux")]
mod shell;

use std::path::Path;

struct Ran {
    status: i32,
    out: String,
    err: String,
}

const NQUEENS: &str = env!("CARGO_BIN_EXE_nqueens");

/// Runs the command in `folder`. The arguments are separated by spaces.
fn run_in(folder: &Path, arguments: &str, input: &str) -> Ran {
    let mut command = assert_cmd::Command::new(NQUEENS);
    let output = command.current_dir(folder).args(arguments.split_whitespace()).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(arguments: &str) -> Ran {
    run_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/boards"), arguments, "")
}

impl Ran {
    #[track_caller]
    fn ends(self, status: i32, says: &str) -> Self {
        assert!(self.status == status && self.err.contains(says), "status {}, and: {}", self.status, self.err);
        self
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
