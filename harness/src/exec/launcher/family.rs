//! What `/proc` says of the processes below the launcher.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid};

use crate::model::Size;

pub struct Member {
    pub pid: Pid,
    pub parent: Pid,
    pub is_zombie: bool,
    /// Its own, and that of the children that it has waited for.
    pub cpu: Duration,
    pub resident: Size,
    pub address_space: Size,
}

/// Every descendant, parents first, so that one that is reaped meanwhile is not counted twice.
pub fn descendants() -> Vec<Member> {
    let mut members = Vec::new();
    let mut unread = children(getpid());
    while let Some(pid) = unread.pop() {
        if let Some(member) = Member::read(pid) {
            members.push(member);
            unread.extend(children(pid));
        }
    }
    members
}

pub fn children(parent: Pid) -> Vec<Pid> {
    if !Path::new("/proc/thread-self/children").exists() {
        // The kernel was built without these lists.
        let is_child = |pid: &Pid| Member::read(*pid).is_some_and(|it| it.parent == parent);
        return numbered_entries("/proc").filter(is_child).collect();
    }
    let mut children = Vec::new();
    for thread in numbered_entries(&format!("/proc/{parent}/task")) {
        let list = fs::read_to_string(format!("/proc/{parent}/task/{thread}/children"));
        children.extend(list.unwrap_or_default().split_whitespace().filter_map(parse_pid));
    }
    children
}

impl Member {
    fn read(pid: Pid) -> Option<Self> {
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        // The process chooses its own name, which may hold brackets, spaces and any byte.
        let after_name = str::from_utf8(&stat[memchr::memrchr(b')', &stat)? + 1..]).ok()?;
        let fields: Vec<&str> = after_name.split_whitespace().collect();
        // Fields are numbered as in proc(5).
        let field = |number: usize| fields.get(number - 3).copied();
        let value = |number: usize| field(number)?.parse::<u64>().ok();
        let ticks = (14..=17).map(value).sum::<Option<u64>>()?;
        Some(Self {
            pid,
            parent: parse_pid(field(4)?)?,
            is_zombie: field(3)? == "Z",
            cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            resident: Size(value(24)? * page_size() as u64),
            address_space: Size(value(23)?),
        })
    }

    /// Resident memory, with each shared page split between the processes that share it.
    pub fn proportional_memory(&self) -> Size {
        self.size_in("smaps_rollup", "Pss:").unwrap_or_default()
    }

    pub fn stack(&self) -> Size {
        self.size_in("status", "VmStk:").unwrap_or_default()
    }

    fn size_in(&self, file: &str, label: &str) -> Option<Size> {
        let table = fs::read(format!("/proc/{}/{file}", self.pid)).ok()?;
        let table = String::from_utf8_lossy(&table);
        let row = table.lines().find_map(|row| row.strip_prefix(label))?;
        Some(Size(row.split_whitespace().next()?.parse::<u64>().ok()? * 1024))
    }
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = Pid> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| parse_pid(entry.file_name().to_str()?))
}

fn parse_pid(digits: &str) -> Option<Pid> {
    Pid::from_raw(digits.parse().ok().filter(|&number| number > 0)?)
}
