//! Library Checker's problems: `info.toml`.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use walkdir::WalkDir;

use super::{LARGEST_DESCRIPTION, Loading, entries};
use crate::load::clean::{LARGEST_SOURCE, read_text};
use crate::load::toml_file::{self, Parsed};
use crate::load::{MOST_TESTS, has_extension};
use crate::model::{
    Answer, AnswerSource, Case, Expectation, Generation, Generator, InputSource, Listing, Rule,
    Size, Solution, SourceSet, SourceTree, Time, Validator, Verdict,
};
use crate::text;

const FILE_NAME: &str = "info.toml";
const HASHES: &str = "hash.json";
const MAIN_SOLUTION: &str = "correct.cpp";
/// What the repository keeps in `common/`.
const COMMON_HEADERS: [&str; 3] = ["testlib.h", "random.h", "fastio.h"];
/// The format gives none.
const MEMORY_LIMIT: Size = Size::mib(1024);
const MOST_FILES: usize = 10_000;

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    timelimit: Parsed<Time>,
    checker: Option<String>,
    verifier: Option<String>,
    #[serde(default)]
    tests: Vec<Tests>,
    #[serde(default)]
    solutions: Vec<Listed>,
    #[serde(default)]
    params: toml::Table,
    #[serde(flatten)]
    others: toml::Table,
}

#[derive(Deserialize)]
struct Tests {
    name: String,
    number: usize,
}

#[derive(Default, Deserialize)]
#[serde(default)]
#[allow(clippy::struct_excessive_bools, reason = "the format has them")]
struct Listed {
    name: String,
    expect: String,
    /// An older way to expect WA.
    wrong: bool,
    allow_wa: bool,
    allow_re: bool,
    allow_tle: bool,
    /// Whether `grader/grader.cpp` has its `main`.
    function: bool,
    #[serde(flatten)]
    others: toml::Table,
}

pub fn is_problem(root: &Path) -> bool {
    root.join(FILE_NAME).is_file() && (root.join("gen").is_dir() || root.join(HASHES).is_file())
}

/// The folders of problems, if `root` is the whole repository. Those in `test` are broken on purpose.
pub fn categories(root: &Path) -> Vec<PathBuf> {
    if !root.join("categories.toml").is_file() {
        return Vec::new();
    }
    let has_problems = |folder: &PathBuf| entries(folder).iter().any(|it| is_problem(it));
    entries(root).into_iter().filter(|it| !it.ends_with("test") && has_problems(it)).collect()
}

pub(super) fn load(loading: &mut Loading) -> Result<()> {
    let file = loading.root.join(FILE_NAME);
    let info: Info = toml_file::read(&file)?;
    let unknown = info.others.keys().filter(|key| *key != "forum");
    loading.warn_of_keys(&file, unknown, "title timelimit checker verifier tests solutions params");
    let hashes = loading.inside(HASHES)?;
    let hashes = hashes.exists().then(|| read_hashes(&hashes)).transpose()?;
    let mut describe = || {
        let tree = Arc::new(headers(loading, &info.params)?);
        LibraryChecker { loading, tree }.describe(&info, hashes.clone())
    };
    describe().with_context(|| loading.problem.shown(&file))
}

/// By the names of the files.
fn read_hashes(file: &Path) -> Result<BTreeMap<String, String>> {
    let text = read_text(file, LARGEST_DESCRIPTION)?;
    serde_json::from_str(&text).with_context(|| file.display().to_string())
}

/// All that a program may include: the repository's headers, the problem's, and `params.h`.
fn headers(loading: &Loading, params: &toml::Table) -> Result<SourceTree> {
    let is_header = |file: &PathBuf| has_extension(file, "h") || has_extension(file, "hpp");
    let mut tree = SourceTree::default();
    for file in common_folder(loading).iter().flat_map(|it| entries(it)).filter(is_header) {
        ensure!(!file.is_symlink(), "{}: it is a link", loading.problem.shown(&file));
        tree.files.insert(super::file_name(&file).into(), file);
    }
    let walk = WalkDir::new(loading.root).min_depth(1).into_iter();
    for (count, entry) in walk.filter_entry(|entry| !entry.is_hidden()).enumerate() {
        ensure!(count < MOST_FILES, "its folder has more than the limit of {MOST_FILES} files");
        let file = entry?.into_path();
        if is_header(&file) {
            loading.ensure_inside(&file)?;
            tree.files.insert(loading.name_of(&file).into(), file);
        }
    }
    let definitions = params.iter().map(|(name, value)| {
        Ok(match value {
            toml::Value::Integer(number) => format!("#define {name} (long long){number}\n"),
            toml::Value::Float(number) => format!("#define {name} {number:?}\n"),
            toml::Value::String(text) => format!("#define {name} \"{text}\"\n"),
            _ => bail!("the parameter `{name}` is neither a number nor a string"),
        })
    });
    tree.files.remove(Path::new("params.h"));
    tree.texts.insert("params.h".into(), definitions.collect::<Result<_>>()?);
    Ok(tree)
}

/// In the repository, it is beside the problem's category.
fn common_folder(loading: &Loading) -> Option<PathBuf> {
    let problem = &loading.problem;
    let is_packed = problem.is_unpacked(loading.root);
    let root = if is_packed { loading.root } else { &loading.real_root };
    let above = root.ancestors().take(3).filter(|it| !is_packed || problem.is_unpacked(it));
    let has_header = |folder: &PathBuf| COMMON_HEADERS.iter().any(|it| folder.join(it).exists());
    above.map(|folder| folder.join("common")).find(|it| !it.is_symlink() && has_header(it))
}

struct LibraryChecker<'a, 'l> {
    loading: &'a mut Loading<'l>,
    tree: Arc<SourceTree>,
}

impl LibraryChecker<'_, '_> {
    fn describe(&mut self, info: &Info, hashes: Option<BTreeMap<String, String>>) -> Result<()> {
        let checker = self.tool(info.checker.as_deref(), "checker.cpp")?;
        if checker.is_none() {
            let root = self.loading.root;
            self.loading.warn(root, "it has no checker.cpp, so outputs are compared with answers");
        }
        let validator = self.tool(info.verifier.as_deref(), "verifier.cpp")?;
        let problem = &mut *self.loading.problem;
        problem.title.clone_from(&info.title);
        let settings = &mut problem.declared;
        (settings.time_limit, settings.memory_limit) = (Some(info.timelimit.0), Some(MEMORY_LIMIT));
        // Git may have given the inputs in `gen/` CRLF.
        (settings.checker, settings.raw_input) = (checker, None);
        problem.package.validators.extend(validator.map(|file| Validator {
            file,
            approvals: &[0],
            takes_args: false,
        }));
        if info.tests.is_empty() {
            self.held_cases(hashes.as_ref())?;
        } else {
            self.generated_cases(&info.tests, hashes)?;
        }
        self.solutions(&info.solutions)
    }

    /// One that the description names must exist.
    fn tool(&mut self, named: Option<&str>, usual: &str) -> Result<Option<PathBuf>> {
        let is_there = named.is_some() || self.loading.root.join(usual).exists();
        is_there.then(|| self.program(named.unwrap_or(usual), None)).transpose()
    }

    fn program(&mut self, name: &str, tree: Option<SourceTree>) -> Result<PathBuf> {
        let file = self.loading.inside(name)?;
        ensure!(file.is_file(), "there is no file {name}");
        let tree = tree.map_or_else(|| Arc::clone(&self.tree), Arc::new);
        ensure_common_headers(&file, name, &tree)?;
        Ok(self.loading.program(file, SourceSet { tree: Some(tree), ..SourceSet::default() }))
    }

    /// With no generator to run, the cases are those that `generate.py` has left.
    fn held_cases(&mut self, hashes: Option<&BTreeMap<String, String>>) -> Result<()> {
        let listed = hashes.into_iter().flat_map(BTreeMap::keys);
        for name in listed.filter(|name| has_extension(name.as_ref(), "in")) {
            let is_held = self.loading.inside(&format!("in/{name}"))?.exists();
            ensure!(is_held, "none of its tests makes {name}, which {HASHES} lists");
        }
        for input in entries(&self.loading.inside("in")?) {
            if let Some(stem) = super::file_name(&input).strip_suffix(".in") {
                self.loading.ensure_inside(&input)?;
                let answer = Answer::In(self.loading.inside(&format!("out/{stem}.out"))?);
                self.loading.problem.tests.cases.push(Case::new(text::escape(stem), input, answer));
            }
        }
        Ok(())
    }

    fn generated_cases(
        &mut self,
        tests: &[Tests],
        mut hashes: Option<BTreeMap<String, String>>,
    ) -> Result<()> {
        let count = tests.iter().fold(0, |sum, tests| tests.number.saturating_add(sum));
        ensure!(count <= MOST_TESTS, "it has more than the limit of {MOST_TESTS} tests");
        let program = self.program(&format!("sol/{MAIN_SOLUTION}"), None)?;
        let answer = AnswerSource::Solution { program, args: Vec::new() };
        let (mut names, mut unhashed) = (HashSet::new(), Vec::new());
        for Tests { name, number } in tests {
            let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
            let is_written = has_extension(name.as_ref(), "in");
            let generator = (!is_written).then(|| self.program(&format!("gen/{name}"), None));
            let generator = generator.transpose()?;
            for seed in 0..*number {
                let name = format!("{stem}_{seed:02}");
                ensure!(names.insert(name.clone()), "two tests are named {name}");
                let input = match generator.clone() {
                    Some(program) => InputSource::Generator(Generator {
                        program,
                        args: vec![seed.to_string()],
                        ..Generator::default()
                    }),
                    None => InputSource::File(self.loading.inside(&format!("gen/{name}.in"))?),
                };
                let [input_sha256, answer_sha256] = ["in", "out"]
                    .map(|extension| hashes.as_mut()?.remove(&format!("{name}.{extension}")));
                let is_hashed = input_sha256.is_some() && answer_sha256.is_some();
                if !is_hashed {
                    unhashed.push(name.clone());
                }
                let generation =
                    Generation { input, answer: answer.clone(), input_sha256, answer_sha256 };
                let [input, answer] = ["in", "out"]
                    .map(|folder| self.loading.inside(&format!("{folder}/{name}.{folder}")));
                let (input, answer) = (input?, answer?);
                if is_hashed {
                    self.loading.held.add([&input, &answer], &generation, None);
                }
                let case = Case::generated(text::escape(&name), input, generation);
                let case = Case { answer: Answer::Missing(answer), ..case };
                self.loading.problem.tests.cases.push(case);
            }
        }
        if let Some(name) = hashes.iter().flat_map(BTreeMap::keys).next() {
            bail!("none of its tests makes {name}, which {HASHES} lists");
        }
        let is_listed = |file: &PathBuf| {
            let name = super::file_name(file);
            name.strip_suffix(".in").is_none_or(|stem| names.contains(stem))
        };
        let mut unlisted = entries(&self.loading.root.join("gen"));
        unlisted.retain(|file| !is_listed(file));
        self.loading.warn_of_unused(&unlisted, "info.toml does not count it");
        if let Some(first) = unhashed.first() {
            let (root, tests) = (self.loading.root, text::count(unhashed.len(), "test"));
            let message = format!("{HASHES} does not vouch for {tests}, such as {first}");
            self.loading.warn(root, &message);
        }
        Ok(())
    }

    fn solutions(&mut self, listed: &[Listed]) -> Result<()> {
        let main = Listed { name: MAIN_SOLUTION.into(), ..Listed::default() };
        let is_implied = listed.iter().all(|solution| solution.name != MAIN_SOLUTION)
            && self.loading.root.join("sol").join(MAIN_SOLUTION).exists();
        for solution in is_implied.then_some(&main).into_iter().chain(listed) {
            let keys = "name expect allow_wa allow_re allow_tle function";
            let description = self.loading.root.join(FILE_NAME);
            self.loading.warn_of_keys(&description, solution.others.keys(), keys);
            ensure!(!solution.name.is_empty(), "a solution has no `name`");
            let name = format!("sol/{}", solution.name);
            let tree = solution.function.then(|| self.with_grader()).transpose()?;
            let file = self.program(&name, tree)?;
            self.loading.problem.solutions.listings.push(Listing {
                expected: solution.expectation().context(name.clone())?,
                name,
                solution: Solution::File(file),
                sets_time_limit: false,
            });
        }
        Ok(())
    }

    /// A solution includes the grader's headers by their names alone.
    fn with_grader(&self) -> Result<SourceTree> {
        const GRADER: &str = "grader/grader.cpp";
        let mut tree = SourceTree::clone(&self.tree);
        for (name, file) in &self.tree.files {
            tree.files.extend(name.strip_prefix("grader").map(|name| (name.into(), file.clone())));
        }
        let grader = self.loading.inside(GRADER)?;
        ensure!(grader.is_file(), "a solution is a `function`, but there is no file {GRADER}");
        ensure_common_headers(&grader, GRADER, &tree)?;
        tree.files.insert(GRADER.into(), grader);
        Ok(tree)
    }
}

/// The compiler would only say that a header is missing, and not where it comes from.
fn ensure_common_headers(source: &Path, name: &str, tree: &SourceTree) -> Result<()> {
    let is_held = |header: &&str| tree.files.keys().any(|file| file.ends_with(header));
    for header in COMMON_HEADERS.into_iter().filter(|header| !is_held(header)) {
        ensure!(
            !read_text(source, LARGEST_SOURCE)?.contains(&format!("\"{header}\"")),
            "{name} needs {header}, from the folder common/ of library-checker-problems; put that \
             folder in the problem's folder, beside it, or beside its category"
        );
    }
    Ok(())
}

impl Listed {
    fn expectation(&self) -> Result<Expectation> {
        // Library Checker tells only these three failures apart.
        const WA: &[Verdict] = &[Verdict::WrongAnswer, Verdict::PresentationError];
        const RE: &[Verdict] = &[Verdict::RuntimeError, Verdict::MemoryLimit, Verdict::OutputLimit];
        const TLE: &[Verdict] = &[Verdict::TimeLimit];
        let required = match &*self.expect {
            "" if self.wrong => WA,
            "" | "AC" => &[],
            "WA" => WA,
            "RE" => RE,
            "TLE" => TLE,
            other => bail!("`expect` is `{other}`, and not AC, WA, RE or TLE"),
        };
        let allowed = [(self.allow_wa, WA), (self.allow_re, RE), (self.allow_tle, TLE)]
            .into_iter()
            .filter(|(is_allowed, verdicts)| *is_allowed || *verdicts == required)
            .flat_map(|(_, verdicts)| verdicts);
        let permitted = [Verdict::Accepted].iter().chain(allowed).copied().collect();
        let rule = Rule { permitted, required: required.into(), ..Rule::default() };
        Ok(Expectation { rules: vec![rule], ..Expectation::default() })
    }
}
