//! A Polygon package's tests: their groups and points, and how those that it lacks are made.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use roxmltree::Node;

use super::{Polygon, all, text_of};
use crate::load::MOST_TESTS;
use crate::load::package::file_name;
use crate::model::{
    Aggregation, Answer, AnswerSource, Case, CaseSettings, Generation, Generator, GeneratorOutput,
    Group, InputSource, Member, Score,
};
use crate::text;

const MOST_GROUPS: usize = 1000;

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

/// No shell reads the line, so only quotes are special: `#` starts no comment.
fn words_of(command: &str) -> Vec<String> {
    // XML cannot hold a NUL.
    let quoted = command.contains(['"', '\'']).then(|| shlex::split(&command.replace('#', "\0")));
    match quoted.flatten() {
        Some(words) => words.iter().map(|word| word.replace('\0', "#")).collect(),
        None => command.split_whitespace().map(Into::into).collect(),
    }
}

impl<'a> Polygon<'a, '_> {
    pub(super) fn tests(&mut self, testset: Node<'a, 'a>, awards_per_cent: bool) -> Result<()> {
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

    fn case(
        &mut self,
        testset: Node<'a, 'a>,
        test: Option<Node<'a, 'a>>,
        number: usize,
    ) -> Result<Case> {
        let path = |key, usual| {
            self.loading.inside(&numbered(text_of(testset, key).unwrap_or(usual), number)?)
        };
        let (input, answer) = (
            path("input-path-pattern", "tests/%02d")?,
            path("answer-path-pattern", "tests/%02d.a")?,
        );
        let name = text::escape(file_name(&input));
        let command = test.and_then(|test| Some((test.attribute("cmd")?, test)));
        let solved = self.main_solution.clone().map_or(AnswerSource::Nothing, |program| {
            AnswerSource::Solution { program, args: Vec::new() }
        });
        // A test that is held needs no generator, so that may be missing.
        if input.exists() {
            let generator =
                command.and_then(|(line, test)| self.generator(line, test, number).ok());
            let source =
                generator.map_or_else(|| InputSource::File(input.clone()), InputSource::Generator);
            let script = self.loading.root.join("problem.xml");
            let generation = Generation::new(source, solved.clone());
            self.loading.held.add([&input, &answer], &generation, Some(&script));
        }
        if input.exists() && answer.exists() {
            return Ok(Case::new(name, input, Answer::In(answer)));
        }
        let source = match command.filter(|_| !input.exists()) {
            Some((command, test)) => InputSource::Generator(self.generator(command, test, number)?),
            None => InputSource::File(input.clone()),
        };
        // An answer that has lost its input may be for another one.
        let is_kept = answer.exists() && self.main_solution.is_none();
        let answer = if is_kept { AnswerSource::File(answer) } else { solved };
        Ok(Case::generated(name, input, Generation::new(source, answer)))
    }

    fn generator(&mut self, command: &str, test: Node, number: usize) -> Result<Generator> {
        let mut words = words_of(command).into_iter();
        let wanted = words.next().with_context(|| format!("test {number} has no generator"))?;
        let is_wanted = |executable: &Node| {
            let path = all(*executable, "source").first().and_then(|node| node.attribute("path"));
            path.is_some_and(|source| {
                std::path::Path::new(source).file_stem().is_some_and(|stem| *stem == *wanted)
            })
        };
        let executable = all(self.root, "files/executables/executable").into_iter().find(is_wanted);
        let executable = executable.with_context(|| format!("there is no generator `{wanted}`"))?;
        let file = test.attribute("from-file").map(Into::into);
        Ok(Generator {
            program: self.program(executable)?,
            args: words.collect(),
            output: file.map_or(GeneratorOutput::Stdout, GeneratorOutput::File),
            ..Generator::default()
        })
    }
}
