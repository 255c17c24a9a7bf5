//! `contest.yaml`, which lists a contest's tasks.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::load::package::yaml::{self, Yaml};

const MOST_TASKS: usize = 10_000;

/// The names of their folders, in the contest's order. An ICPC contest's file of that name lists none.
pub fn listed_tasks(folder: &Path) -> Result<Vec<String>> {
    let file = folder.join("contest.yaml");
    let yaml = Yaml::read(&file, &BTreeMap::new())?;
    // Other tools' lists hold tables.
    let lists = ["tasks", "problemi"].into_iter().filter_map(|key| yaml.get(key)?.as_array());
    let names: Vec<_> = lists.flatten().filter(|task| !task.is_object()).map(yaml::plain).collect();
    ensure!(
        names.len() <= MOST_TASKS,
        "{}: more than the limit of {MOST_TASKS} tasks",
        file.display()
    );
    Ok(names)
}
