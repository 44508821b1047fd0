//! Starting the command under a shell's limits, and sending it signals.

use std::fs::{self, File};
use std::io::Write;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::ptr::{null, null_mut};
use std::thread::sleep;
use std::time::Duration;

use crate::{NQUEENS, Ran};

/// Starts the command from a shell, after `setup`.
pub fn start(folder: &Path, setup: &str, arguments: &str) -> Child {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}\nexec \"$0\" {arguments}"), NQUEENS]).current_dir(folder);
    heed_signals(&mut shell);
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Under `nohup`, or in the background of a script, the command would inherit signals that are ignored. A shell cannot
/// restore those.
fn heed_signals(command: &mut Command) {
    // SAFETY: `signal` may be called between a fork and an exec.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
}

pub fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
}

pub fn wait_until(condition: impl Fn() -> bool) {
    assert!((0..6000).any(|_| {
        sleep(Duration::from_millis(10));
        condition()
    }));
}

/// Waits until the command has its handlers, and has had a moment to get to work.
fn let_start(child: &Child) {
    wait_until(|| {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        status.contains("nqueens") && u64::from_str_radix(caught.trim(), 16).unwrap() >> 14 & 1 == 1
    });
    sleep(Duration::from_millis(300));
}

pub fn signal(child: &Child, name: &str) {
    let_start(child);
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

/// Runs the command on a terminal of its own, and types Ctrl-C there. Nobody reads its output.
pub fn press_ctrl_c(folder: &Path, arguments: &str) -> ExitStatus {
    let mut command = Command::new(NQUEENS);
    command.args(arguments.split(' ')).current_dir(folder);
    press_ctrl_c_in(command, let_start)
}

/// The same for any program, after a `wait` for it to start.
pub fn press_ctrl_c_in(mut command: Command, wait: impl Fn(&Child)) -> ExitStatus {
    let (mut keyboard, mut terminal) = (0, 0);
    // SAFETY: `openpty` writes two new descriptors, which the files then own.
    let (mut keyboard, terminal) = unsafe {
        assert_eq!(libc::openpty(&mut keyboard, &mut terminal, null_mut(), null(), null()), 0);
        (File::from_raw_fd(keyboard), File::from_raw_fd(terminal))
    };
    heed_signals(&mut command);
    // SAFETY: both calls may be made between a fork and an exec.
    unsafe {
        command.pre_exec(move || {
            libc::setsid();
            libc::ioctl(terminal.as_raw_fd(), libc::TIOCSCTTY, 0);
            Ok(())
        });
    }
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let _open = child.stdin.take();
    wait(&child);
    keyboard.write_all(b"\x03").unwrap();
    child.wait().unwrap()
}
