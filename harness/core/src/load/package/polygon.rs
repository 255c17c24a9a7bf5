//! Polygon packages: `problem.xml`.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use roxmltree::{Document, Node};

use super::{LARGEST_DESCRIPTION, Loading};
use crate::load::clean::read_text;
use crate::load::{MOST_TESTS, archive};
use crate::model::{
    Aggregation, Answer, Case, CaseSettings, Expectation, GeneratedInput, Group, Listing, Member,
    Rule, Score, Solution, SourceSet, Validator, Verdict,
};
use crate::text;

const DEEPEST_XML: usize = 64;
const MOST_ATTRIBUTES: usize = 256;
const MOST_GROUPS: usize = 1000;

pub fn load(loading: &mut Loading) -> Result<()> {
    let file = loading.root.join("problem.xml");
    let source = read_text(&file, LARGEST_DESCRIPTION)?;
    let mut describe = || {
        check_attributes(&source)?;
        let document = Document::parse(&source)?;
        let is_too_deep =
            |node: Node| node.is_element() && node.ancestors().nth(DEEPEST_XML + 1).is_some();
        ensure!(
            !document.descendants().any(is_too_deep),
            "it is nested more than {DEEPEST_XML} deep"
        );
        Polygon { loading, root: document.root_element() }.describe()
    };
    describe().with_context(|| loading.problem.shown(&file))
}

/// Checked first, as the parser takes quadratic time over them. No value can hold a `<`.
fn check_attributes(source: &str) -> Result<()> {
    let starts_value = |rest: &&str| rest.trim_start().starts_with(['"', '\'']);
    let counts = source.split('<').map(|tag| tag.split('=').skip(1).filter(starts_value).count());
    ensure!(
        counts.chain([source.matches("xmlns").count()]).all(|count| count <= MOST_ATTRIBUTES),
        "a tag has more than the limit of {MOST_ATTRIBUTES} attributes or namespaces"
    );
    Ok(())
}

/// By path, not by name alone: checkers and validators have a `testset` of their own.
fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![node], |nodes, name| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    })
}

fn text_of<'a>(node: Node<'a, 'a>, path: &str) -> Option<&'a str> {
    all(node, path).first()?.text().map(str::trim)
}

fn points_of(node: Node) -> Result<Option<f64>> {
    let points = node.attribute("points").map(str::parse::<Score>).transpose();
    Ok(points.map_err(|cause| anyhow!("points: {cause}"))?.map(|points| points.0))
}

/// Fills in a pattern such as `tests/%02d`.
fn numbered(pattern: &str, number: usize) -> Result<String> {
    let parts =
        pattern.split_once('%').and_then(|(before, rest)| Some((before, rest.split_once('d')?)));
    let (before, (width, after)) = parts.with_context(|| format!("`{pattern}` has no %d"))?;
    Ok(format!("{before}{number:0width$}{after}", width = width.parse().unwrap_or(0).min(20)))
}

struct Polygon<'a, 'l> {
    loading: &'a mut Loading<'l>,
    root: Node<'a, 'a>,
}

impl<'a> Polygon<'a, '_> {
    fn describe(&mut self) -> Result<()> {
        let root = self.root;
        let names = all(root, "names/name");
        let name = names
            .iter()
            .find(|node| node.attribute("language") == Some("english"))
            .or(names.first());
        self.loading.problem.title = name.and_then(|node| node.attribute("value")).map(Into::into);
        self.loading.problem.url = root.attribute("url").map(Into::into);
        let judging = *all(root, "judging").first().context("there is no <judging>")?;
        let testsets = all(judging, "testset");
        let testset = testsets
            .iter()
            .find(|node| node.attribute("name") == Some("tests"))
            .or(testsets.first());
        let testset = *testset.context("there is no <testset>")?;
        for other in testsets.iter().filter(|node| **node != testset) {
            self.loading.name_unsupported(format!(
                "the testset {}",
                other.attribute("name").unwrap_or_default()
            ));
        }
        ensure!(
            judging.attribute("run-count").is_none_or(|text| text == "1"),
            "not supported: more than one run per test"
        );
        let is_grader = |file: &Node| !all(*file, "assets/asset").is_empty();
        ensure!(
            !all(root, "files/resources/file").iter().any(is_grader),
            "not supported: graders that are compiled with the solution"
        );

        let checker =
            all(root, "assets/checker").first().map(|node| self.program(*node)).transpose()?;
        let interactor =
            all(root, "assets/interactor").first().map(|node| self.program(*node)).transpose()?;
        let settings = &mut self.loading.problem.declared;
        let named_file = |key| {
            judging
                .attribute(key)
                .filter(|text| !["", "stdin", "stdout"].contains(text) && interactor.is_none())
        };
        let invalid = |key: &'static str| move |cause| anyhow!("{key}: {cause}");
        settings.input_file =
            named_file("input-file").map(str::parse).transpose().map_err(invalid("input-file"))?;
        settings.output_file = named_file("output-file")
            .map(str::parse)
            .transpose()
            .map_err(invalid("output-file"))?;
        let time = text_of(testset, "time-limit").map(|text| format!("{text}ms").parse());
        settings.time_limit = time.transpose().map_err(invalid("time-limit"))?;
        let memory = text_of(testset, "memory-limit").map(|text| format!("{text}B").parse());
        settings.memory_limit = memory.transpose().map_err(invalid("memory-limit"))?;
        (settings.checker, settings.interactor) = (checker, interactor);

        for validator in all(root, "assets/validators/validator") {
            let file = self.program(validator)?;
            self.loading.problem.package.validators.push(Validator {
                file,
                approvals: &[0],
                takes_args: true,
            });
        }
        for key in ["time-limit", "memory-limit"] {
            if text_of(testset, key).is_none() {
                let file = self.loading.root.join("problem.xml");
                self.loading.warn(&file, &format!("it has no <{key}>, so the default is used"));
            }
        }
        for (path, what) in [
            ("assets/checker/testset/tests/test", "the checker's own tests"),
            ("assets/validators/validator/testset/tests/test", "the validators' own tests"),
            ("assets/solutions/solution/extra-tags", "the solutions' tags for single groups"),
        ] {
            if !all(root, path).is_empty() {
                self.loading.name_unsupported(format!("{what} are not checked"));
            }
        }
        self.solutions()?;
        let per_cent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
        self.tests(testset, per_cent)
    }

    /// The program whose `<source>` this element holds, with the package's headers beside it.
    fn program(&mut self, owner: Node<'a, 'a>) -> Result<PathBuf> {
        let source = *all(owner, "source")
            .first()
            .with_context(|| format!("<{}> has no source", owner.tag_name().name()))?;
        let file =
            self.loading.inside(source.attribute("path").context("<source> has no path")?)?;
        let resources = all(self.root, "files/resources/file");
        let headers =
            resources.iter().filter_map(|node| self.loading.inside(node.attribute("path")?).ok());
        let is_header = |file: &PathBuf| {
            file.extension().is_some_and(|extension| extension == "h" || extension == "hpp")
                && file.exists()
        };
        let language = match source.attribute("type").unwrap_or_default() {
            "python.2" | "python.pypy2" => Some("python2"),
            kind if kind.contains("pypy") => Some("pypy"),
            _ => None,
        };
        let sources = SourceSet {
            extra_files: headers.filter(is_header).collect(),
            language: language.map(Into::into),
            ..SourceSet::default()
        };
        Ok(self.loading.program(file, sources))
    }

    fn solutions(&mut self) -> Result<()> {
        use Verdict::{
            Accepted as AC, MemoryLimit as MLE, PresentationError as PE, TimeLimit as TLE,
            WrongAnswer as WA,
        };
        let failures = [WA, PE, TLE, MLE, Verdict::OutputLimit, Verdict::RuntimeError];
        for solution in all(self.root, "assets/solutions/solution") {
            let file = self.program(solution)?;
            let (name, tag) =
                (self.loading.name_of(&file), solution.attribute("tag").unwrap_or_default());
            let (allowed, is_required): (&[Verdict], bool) = match tag {
                "main" | "accepted" => (&[], false),
                "wrong-answer" => (&[WA], true),
                "presentation-error" => (&[PE], true),
                "time-limit-exceeded" => (&[TLE], true),
                "memory-limit-exceeded" => (&[MLE], true),
                "time-limit-exceeded-or-accepted" => (&[TLE], false),
                "time-limit-exceeded-or-memory-limit-exceeded" => (&[TLE, MLE], true),
                "rejected" | "failed" => (&failures, true),
                _ => {
                    self.loading
                        .name_unsupported(format!("{name} has the tag `{tag}`, and is not run"));
                    continue;
                }
            };
            let required = if is_required { allowed.to_vec() } else { Vec::new() };
            let rule = Rule { permitted: [&[AC], allowed].concat(), required, ..Rule::default() };
            let problem = &mut *self.loading.problem;
            if tag == "main" {
                problem.package.answerer = Some(file.clone());
            }
            let expected = Expectation { verdicts: Vec::new(), rules: vec![rule] };
            problem.solutions.listings.push(Listing {
                name,
                solution: Solution::File(file),
                expected,
                sets_time_limit: false,
            });
        }
        Ok(())
    }

    fn tests(&mut self, testset: Node<'a, 'a>, awards_per_cent: bool) -> Result<()> {
        let tests = all(testset, "tests/test");
        let count = text_of(testset, "test-count")
            .map_or(Ok(tests.len()), str::parse)
            .context("test-count")?;
        ensure!(count <= MOST_TESTS, "it has more than the limit of {MOST_TESTS} tests");
        ensure!(count >= tests.len(), "it lists {} tests, but test-count is {count}", tests.len());
        let empty = Group { awards_per_cent, ..Group::default() };
        let mut whole = empty.clone();
        let mut group_places = HashMap::new();
        let mut has_points = false;
        for number in 1..=count {
            let test = tests.get(number - 1).copied();
            let (points, group) = (
                test.map(points_of).transpose()?.flatten(),
                test.and_then(|test| test.attribute("group")),
            );
            let mut case = self.case(testset, test, number)?;
            let args = ["--testset", "tests"]
                .into_iter()
                .chain(group.into_iter().flat_map(|group| ["--group", group]));
            let validator_args = [(String::new(), args.map(String::from).collect())].into();
            case.case_settings = Arc::new(CaseSettings {
                full_score: awards_per_cent
                    .then_some(100.0)
                    .or(points.filter(|points| *points > 0.0)),
                validator_args,
                ..CaseSettings::default()
            });
            has_points |= points.is_some();
            let member = Member::Case(case.name.clone(), points.unwrap_or(0.0));
            self.loading.problem.tests.cases.push(case);
            let Some(name) = group else {
                whole.members.push(member);
                continue;
            };
            let place = *group_places.entry(name).or_insert_with(|| {
                whole.members.push(Member::Group(Group { name: name.into(), ..empty.clone() }));
                whole.members.len() - 1
            });
            ensure!(
                group_places.len() <= MOST_GROUPS,
                "it has more than the limit of {MOST_GROUPS} groups"
            );
            if let Member::Group(known) = &mut whole.members[place] {
                known.members.push(member);
            }
        }
        let descriptions = all(testset, "groups/group");
        // A group that is described but has no tests cannot fail.
        let mut idle: HashSet<&str> =
            descriptions.iter().filter_map(|node| node.attribute("name")).collect();
        for name in tests.iter().filter_map(|test| test.attribute("group")) {
            idle.remove(name);
        }
        for member in &mut whole.members {
            let Member::Group(group) = member else { continue };
            group.most = group.best();
            let Some(&described) =
                descriptions.iter().find(|node| node.attribute("name") == Some(&group.name))
            else {
                continue;
            };
            let dependencies = all(described, "dependencies/dependency");
            group.requires = dependencies
                .iter()
                .filter_map(|node| node.attribute("group"))
                .filter(|name| !idle.contains(name))
                .map(Into::into)
                .collect();
            if described.attribute("points-policy") == Some("complete-group") {
                group.aggregation = Aggregation::AllOrNothing;
                group.most = points_of(described)?.filter(|points| *points > 0.0).or(group.most);
                has_points |= group.most > Some(0.0);
            }
        }
        whole.most = whole.best();
        self.loading.problem.package.scoring = has_points.then_some(whole);
        Ok(())
    }

    /// What the package does not hold is to be made in a temporary folder.
    fn case(
        &mut self,
        testset: Node<'a, 'a>,
        test: Option<Node<'a, 'a>>,
        number: usize,
    ) -> Result<Case> {
        let path = |key, usual| {
            self.loading.inside(&numbered(text_of(testset, key).unwrap_or(usual), number)?)
        };
        let (mut input, answer) = (
            path("input-path-pattern", "tests/%02d")?,
            path("answer-path-pattern", "tests/%02d.a")?,
        );
        let name = text::escape(super::file_name(&input));
        if input.exists() && answer.exists() {
            return Ok(Case::new(name, input, Answer::In(answer)));
        }
        let problem = &mut *self.loading.problem;
        // Such a package was made for Windows, and its own tests have CRLF.
        problem.declared.raw_input = None;
        let unpacked = match &problem.tests.unpacked {
            Some(unpacked) => Arc::clone(unpacked),
            None => Arc::new(archive::empty_for(self.loading.root)?),
        };
        let made = unpacked.folder.path().join(format!("generated-{number}"));
        problem.tests.unpacked = Some(unpacked);
        if let Some(command) =
            test.and_then(|test| test.attribute("cmd")).filter(|_| !input.exists())
        {
            let mut words = shlex::split(command).unwrap_or_default().into_iter();
            let wanted = words.next().with_context(|| format!("test {number} has no generator"))?;
            let is_wanted = |executable: &Node| {
                let path =
                    all(*executable, "source").first().and_then(|node| node.attribute("path"));
                path.is_some_and(|source| {
                    std::path::Path::new(source).file_stem().is_some_and(|stem| *stem == *wanted)
                })
            };
            let executable =
                all(self.root, "files/executables/executable").into_iter().find(is_wanted);
            let generator = self.program(
                executable.with_context(|| format!("there is no generator `{wanted}`"))?,
            )?;
            let made_file = test.and_then(|test| test.attribute("from-file")).map(Into::into);
            input = made.with_extension("in");
            self.loading.problem.package.generated_inputs.push(GeneratedInput {
                input: input.clone(),
                generator,
                args: words.collect(),
                made_file,
            });
        }
        let answer = if answer.exists() {
            Answer::In(answer)
        } else {
            Answer::Missing(made.with_extension("out"))
        };
        Ok(Case::new(name, input, answer))
    }
}
