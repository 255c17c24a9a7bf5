//! The folders that `generators.yaml` describes, and the name and the rule of each case in them.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::count;
use crate::text;

const MOST_CASES: usize = 50_000;
const LONGEST_NAME: usize = 240;
/// In the order in which their cases are numbered.
const TOP_FOLDERS: &str = "sample secret invalid_output invalid_answer invalid_input valid_output \
    testing_tool_test fuzz";
/// Any of these makes an entry a case. `input` is the earlier name of `generate`.
const CASE_KEYS: &str = "generate input copy count match in ans out yaml interaction in.statement \
    ans.statement in.download ans.download";
const FOLDER_KEYS: &str = "data include test_group.yaml testdata.yaml";
const OTHER_KEYS: &str = "solution random_salt retries generators version type visualizer parallel \
    gitignore_generated hint desc";

/// How one case is made. Its values are checked only if it has to be.
#[derive(Clone)]
pub struct CaseRule<'a> {
    /// Where in `data/` it is described, and its name there.
    pub folder: String,
    pub name: String,
    pub entry: &'a Value,
    pub count: Option<i64>,
    pub inherited: Inherited<'a>,
}

/// What holds for all below the entry that says it.
#[derive(Clone, Copy, Default)]
pub struct Inherited<'a> {
    pub solution: Option<&'a Value>,
    pub salt: Option<&'a Value>,
    pub retries: Option<&'a Value>,
}

#[derive(Default)]
pub struct Folder<'a> {
    pub config: Option<&'a Value>,
    /// Those that it includes too.
    pub cases: BTreeMap<String, CaseRule<'a>>,
}

#[derive(Default)]
pub struct Tree<'a> {
    /// By their paths in `data/`, which itself has the empty one.
    pub folders: BTreeMap<String, Folder<'a>>,
    pub warnings: Vec<String>,
    /// The cases that each entry so far stands for, by its key.
    by_key: HashMap<&'a str, Vec<Vec<CaseRule<'a>>>>,
    /// Cases are numbered through the whole file, and folders within their parent.
    last_number: usize,
    number_width: usize,
    cases_seen: usize,
}

impl<'a> Inherited<'a> {
    fn under(self, entry: &'a Value) -> Self {
        let given = |key| entry.get(key).filter(|value| !value.is_null());
        Self {
            // An empty one means that there is none.
            solution: entry.get("solution").or(self.solution),
            salt: given("random_salt").or(self.salt),
            retries: given("retries").or(self.retries),
        }
    }
}

impl<'a> Tree<'a> {
    pub fn of(document: &'a Value) -> Result<Self> {
        ensure!(!document["data"].is_array(), "the top `data` must have keys, such as `secret`");
        let number_width = numbered_cases(document).to_string().len();
        let mut tree = Self { number_width, ..Self::default() };
        tree.folder("", document, Inherited::default())?;
        Ok(tree)
    }

    /// Gives back all the cases in and below it.
    fn folder(
        &mut self,
        path: &str,
        entry: &'a Value,
        outer: Inherited<'a>,
    ) -> Result<Vec<CaseRule<'a>>> {
        let place = || format!("data/{path}");
        let inherited = outer.under(entry);
        let included = self.included(&entry["include"]).with_context(place)?;
        let mut children = children(entry).with_context(place)?;
        if path.is_empty() {
            self.order_top_folders(&mut children);
        }
        self.check_keys(path, entry)?;
        let is_numbered = entry["data"].is_array();
        let width = children.iter().filter(|(_, child)| !is_case(child)).count().to_string().len();
        let (mut rules, mut below, mut last_number) = (Vec::new(), Vec::new(), 0);
        for (key, child) in children {
            if is_case(child) {
                rules.extend(self.cases(path, key, child, is_numbered, inherited)?);
                continue;
            }
            last_number += 1;
            let name =
                name(key, is_numbered.then_some((last_number, width))).with_context(place)?;
            let cases = self.folder(&joined(path, &name), child, inherited)?;
            below.extend(cases.iter().cloned());
            self.by_key.entry(key).or_default().push(cases);
        }
        let config = ["test_group.yaml", "testdata.yaml"].map(|key| &entry[key]);
        let config = config.into_iter().find(|config| !config.is_null());
        let mut folder = Folder { config, cases: BTreeMap::new() };
        for rule in rules.into_iter().chain(included) {
            let (name, origin) = (rule.name.clone(), rule.folder.clone());
            let other = folder.cases.insert(name.clone(), rule);
            ensure!(
                other.is_none_or(|other| other.folder == origin && origin != path),
                "data/{path}: two cases are named `{name}`"
            );
        }
        below.extend(folder.cases.values().cloned());
        self.folders.insert(path.into(), folder);
        Ok(below)
    }

    fn cases(
        &mut self,
        folder: &str,
        key: &'a str,
        entry: &'a Value,
        is_numbered: bool,
        outer: Inherited<'a>,
    ) -> Result<Vec<CaseRule<'a>>> {
        let path = joined(folder, key);
        let place = || format!("data/{path}");
        self.check_keys(&path, entry)?;
        let mut rules = Vec::new();
        for (count, ending) in count::values(entry).with_context(place)? {
            self.count_cases(1)?;
            self.last_number += usize::from(is_numbered);
            let number = is_numbered.then_some((self.last_number, self.number_width));
            let name = name(key.trim_end_matches(".in"), number).with_context(place)? + &ending;
            let inherited = outer.under(entry);
            let rule = CaseRule { folder: folder.into(), name, entry, count, inherited };
            self.by_key.entry(key).or_default().push(vec![rule.clone()]);
            rules.push(rule);
        }
        Ok(rules)
    }

    fn included(&mut self, keys: &Value) -> Result<Vec<CaseRule<'a>>> {
        let mut rules = Vec::new();
        for key in items(keys).iter().map(super::plain) {
            let cases = match self.by_key.get(&*key).map(Vec::as_slice) {
                Some([cases]) => cases.clone(),
                Some(_) => bail!("it includes `{key}`, which is the key of several entries"),
                None => bail!("it includes `{key}`, which is the key of no earlier case or group"),
            };
            self.count_cases(cases.len())?;
            rules.extend(cases);
        }
        Ok(rules)
    }

    fn count_cases(&mut self, more: usize) -> Result<()> {
        self.cases_seen += more;
        ensure!(self.cases_seen <= MOST_CASES, "it has more than the limit of {MOST_CASES} cases");
        Ok(())
    }

    fn order_top_folders(&mut self, children: &mut [(&str, &Value)]) {
        let position = |key: &str| TOP_FOLDERS.split(' ').position(|known| known == key);
        children.sort_by_key(|(key, _)| position(key).unwrap_or(usize::MAX));
        for (key, _) in children.iter().filter(|it| position(it.0).is_none() || is_case(it.1)) {
            let hint = text::suggestion(key, TOP_FOLDERS.split(' ').filter(|known| known != key));
            self.warnings
                .push(format!("data/{key} is no folder of the format, and is not made{hint}"));
        }
    }

    fn check_keys(&mut self, path: &str, entry: &Value) -> Result<()> {
        let known =
            || [CASE_KEYS, FOLDER_KEYS, OTHER_KEYS].into_iter().flat_map(|it| it.split(' '));
        let has_cases = is_case(entry);
        let has_members = has_any(entry, FOLDER_KEYS);
        ensure!(!(has_cases && has_members), "data/{path} has keys of both a case and a group");
        for key in entry.as_object().into_iter().flat_map(|table| table.keys()) {
            if !known().any(|known| known == key) {
                let message =
                    format!("data/{path}: unknown key `{key}`{}", text::suggestion(key, known()));
                // Or else a slip would turn cases into an empty group.
                ensure!(has_cases || has_members, message);
                self.warnings.push(message);
            }
        }
        Ok(())
    }
}

pub fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}

fn is_case(entry: &Value) -> bool {
    !entry.is_object() || has_any(entry, CASE_KEYS)
}

fn has_any(entry: &Value, keys: &str) -> bool {
    keys.split(' ').any(|key| entry.get(key).is_some())
}

/// One value may stand for a list of one.
fn items(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(items) => items,
        one => std::slice::from_ref(one),
    }
}

/// A list keeps its order, and keys are sorted.
fn children(folder: &Value) -> Result<Vec<(&str, &Value)>> {
    let mut children = Vec::new();
    for item in items(&folder["data"]) {
        let table = item.as_object().context("`data` must hold names with rules")?;
        if let Some(key) = CASE_KEYS.split(' ').find(|key| table.contains_key(*key)) {
            let is_slip = table.len() > 1 && folder["data"].is_array();
            ensure!(!is_slip, "`{key}` stands beside a case's name; indent it further");
        }
        let start = children.len();
        children.extend(table.iter().map(|(key, child)| (key.trim_start_matches('~'), child)));
        children[start..].sort_by_key(|(key, _)| *key);
    }
    Ok(children)
}

/// Mistakes are left for [`Tree::folder`] to report.
fn numbered_cases(folder: &Value) -> usize {
    let of_child = |(_, child)| match (is_case(child), folder["data"].is_array()) {
        (true, true) => count::values(child).map_or(0, |values| values.len()),
        (true, false) => 0,
        (false, _) => numbered_cases(child),
    };
    children(folder).unwrap_or_default().into_iter().map(of_child).sum()
}

/// A number comes with its width.
fn name(key: &str, number: Option<(usize, usize)>) -> Result<String> {
    let name = match number {
        Some((number, width)) if key.is_empty() => format!("{number:0width$}"),
        Some((number, width)) => format!("{number:0width$}-{key}"),
        None => key.into(),
    };
    let is_valid = (1..=LONGEST_NAME).contains(&name.len())
        && !name.starts_with(['.', '-'])
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte));
    ensure!(is_valid, "the format does not allow the name `{name}`");
    Ok(name)
}
