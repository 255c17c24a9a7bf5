//! Ends what a launcher leaves behind when it is killed. Its orphans become our children.

use std::collections::HashSet;
use std::io;
use std::process::{Child, Command};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rustix::io::{Errno, retry_on_intr};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, getpid, kill_process, set_child_subreaper, waitid,
};

use super::process_tree;
use crate::os::host;
use crate::os::unix::reap::await_launcher;

struct Children {
    launchers: HashSet<Pid>,
    /// A shell may have started some before it became the judge. They are not ours to end.
    has_inherited: bool,
}

static CHILDREN: LazyLock<Mutex<Children>> = LazyLock::new(|| {
    let any = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let has_inherited = !matches!(waitid(WaitId::All, any), Err(Errno::CHILD));
    let _ = set_child_subreaper(Some(getpid()));
    Mutex::new(Children { launchers: HashSet::new(), has_inherited })
});

fn children() -> MutexGuard<'static, Children> {
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The only way in which the harness starts a process.
pub fn start_launcher(command: &mut Command) -> io::Result<Child> {
    let mut children = children();
    let launcher = command.spawn()?;
    children.launchers.insert(Pid::from_child(&launcher));
    Ok(launcher)
}

/// Waits for a launcher that has been told to end.
pub fn reap_launcher(launcher: &mut Child) {
    let (pid, has_failed) = (Pid::from_child(launcher), await_launcher(launcher));
    let mut children = children();
    if has_failed {
        children.end_orphans_of(pid);
    }
    let _ = launcher.wait();
    children.launchers.remove(&pid);
}

impl Children {
    /// Only our own unreaped children are signalled. Each round's deaths hand us the next generation.
    fn end_orphans_of(&self, launcher: Pid) {
        loop {
            let mut orphans = host::children(getpid());
            orphans.retain(|&child| {
                !self.launchers.contains(&child)
                    && (!self.has_inherited || process_tree::session(child) == Some(launcher))
            });
            orphans.retain(|&orphan| kill_process(orphan, Signal::KILL).is_ok());
            if orphans.is_empty() {
                return;
            }
            for orphan in orphans {
                let _ = retry_on_intr(|| waitid(WaitId::Pid(orphan), WaitIdOptions::EXITED));
            }
        }
    }
}
