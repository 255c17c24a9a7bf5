//! Finds the places in the user's sources that a compiler or a crashed program speaks of.

mod compiler;
mod mention;
mod sources;

pub use compiler::with_errors;

use std::path::PathBuf;

use crate::model::{Location, SourceInfo};
use mention::Mention;
use sources::Sources;

/// Past so many lines, only the solution's own file is looked for: any other costs a look at the disk.
const MOST_LINES_SEARCHED: usize = 100;

/// The innermost frame that lies in the solution's folder, or else in any file of the user's. A
/// library's own frame says less than the line that called it.
pub fn crash(report: &str, source: &SourceInfo, is_innermost_last: bool) -> Option<Location> {
    let lines: Vec<&str> = report.lines().collect();
    let mut order: Vec<usize> = (0..lines.len()).collect();
    if is_innermost_last {
        order.reverse();
    }
    let is_entry = |mention: &Mention| {
        let folder = mention.before.strip_suffix(&source.built_as);
        folder.is_some_and(|it| !it.ends_with(|c: char| c.is_alphanumeric() || c == '_'))
    };
    let sources = Sources::around(&source.file);
    let innermost = |is_wanted: &dyn Fn(&PathBuf) -> bool| {
        let searched = order.iter().enumerate().filter(|&(depth, &at)| {
            depth < MOST_LINES_SEARCHED || lines[at].contains(&source.built_as)
        });
        let mut mentions =
            searched.flat_map(|(_, &at)| Mention::all_in(lines[at]).map(move |it| (at, it)));
        mentions.find_map(|(at, mention)| {
            let other = || sources.named_at_end(mention.before).filter(is_wanted);
            let file = is_entry(&mention).then(|| source.file.clone()).or_else(other)?;
            mention.location(&file, &lines[at + 1..])
        })
    };
    innermost(&|file| sources.is_beside_entry(file)).or_else(|| innermost(&|_| true))
}
