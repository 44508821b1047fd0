//! The journal that a long count without `--checkpoint` keeps by itself, in the user's state folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, SystemTime};
use std::{env, fs, process};

use etcetera::BaseStrategy;
use n_queens::support::LateCheckpoint;

use crate::options::Remarks;
use crate::watch::Watch;

/// A journal in the state folder, which need not exist yet.
#[derive(Clone)]
pub struct Rescue {
    path: PathBuf,
    is_written: Arc<AtomicBool>,
}

fn folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.cache_dir()).join("nqueens"))
}

impl Rescue {
    fn at(path: PathBuf) -> Self {
        Rescue { path, is_written: Arc::default() }
    }

    /// A new one, for a board of `n` rows. The machines of a cluster may share the folder, so the time is exact.
    pub fn new(n: u32) -> Option<Self> {
        let now = humantime::format_rfc3339_micros(SystemTime::now()).to_string().replace([':', '-', '.'], "");
        Some(Rescue::at(folder()?.join(format!("count-{n}-{now}-{}.rescue", process::id()))))
    }

    /// The one that `--checkpoint` names, if an earlier run made that.
    pub fn resumed(checkpoint: &Path) -> Option<Self> {
        let is_own = checkpoint.extension()? == "rescue" && checkpoint.parent()? == folder()?;
        is_own.then(|| Rescue::at(checkpoint.into()))
    }

    /// Asks for the journal to begin `after` this time, and says so then.
    pub fn late_checkpoint(&self, after: Duration, watch: &Watch, remarks: Remarks) -> LateCheckpoint {
        let say = watch.voice();
        let own = self.clone();
        let tell = move |begun: n_queens::Result<()>| {
            own.is_written.store(begun.is_ok(), SeqCst);
            match begun {
                Ok(()) if remarks.quiet => {}
                Ok(()) => {
                    say(&format!("the count now keeps a journal. If it stops, this resumes it:\n  {}", own.command()))
                }
                Err(error) => say(&format!("warning: the count goes on without a journal: {error}")),
            }
        };
        LateCheckpoint { after, path: self.path.clone(), tell: Arc::new(tell) }
    }

    /// This run's command line, with the journal as its checkpoint.
    pub fn command(&self) -> String {
        let mut words: Vec<String> = env::args_os().map(|word| word.to_string_lossy().into()).collect();
        let at = words.iter().skip(1).position(|word| word == "count").map_or(words.len(), |before| before + 2);
        words.splice(at..at, ["--checkpoint".into(), self.path.to_string_lossy().into()]);
        // Only a NUL cannot be quoted, and no argument has one.
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }

    /// Whether this run has begun the journal, and has been able to write it since.
    pub fn is_written(&self) -> bool {
        self.is_written.load(SeqCst)
    }

    /// Deletes the journal, and that of a double check.
    pub fn delete(self) {
        [self.path.with_added_extension("check"), self.path].into_iter().for_each(|file| drop(fs::remove_file(file)));
    }
}
