//! Polygon packages: `problem.xml`.

mod programs;
mod testset;

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use roxmltree::{Document, Node};

use super::{LARGEST_DESCRIPTION, Loading};
use crate::load::clean::read_text;
use crate::model::{Passes, Validator};

const DEEPEST_XML: usize = 64;
const MOST_ATTRIBUTES: usize = 256;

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
        Polygon { loading, root: document.root_element(), main_solution: None }.describe()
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

/// An interactor that lists no runs takes part in the first.
fn passes(root: Node, judging: Node) -> Result<Option<Passes>> {
    match judging.attribute("run-count").unwrap_or("1") {
        "1" => return Ok(None),
        "2" => {}
        count => bail!("not supported: run-count is `{count}`, and only 1 and 2 are known"),
    }
    ensure!(
        !all(root, "assets/interactor").is_empty(),
        "not supported: two runs per test with no interactor"
    );
    let runs = all(root, "assets/interactor/runs/run");
    let runs: Vec<_> = runs.iter().map(|run| run.text().unwrap_or_default().trim()).collect();
    match runs[..] {
        [] | ["1"] => Ok(Some(Passes::Twice { is_second_interactive: false })),
        ["1", "2"] | ["2", "1"] => Ok(Some(Passes::Twice { is_second_interactive: true })),
        _ => bail!("not supported: an interactor whose runs are neither 1, nor 1 and 2"),
    }
}

struct Polygon<'a, 'l> {
    loading: &'a mut Loading<'l>,
    root: Node<'a, 'a>,
    main_solution: Option<PathBuf>,
}

impl Polygon<'_, '_> {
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
        self.loading.problem.package.passes = passes(root, judging)?;

        let checker =
            all(root, "assets/checker").first().map(|node| self.program(*node)).transpose()?;
        let interactor =
            all(root, "assets/interactor").first().map(|node| self.program(*node)).transpose()?;
        let settings = &mut self.loading.problem.declared;
        // A package that was made for Windows has CRLF, which its programs never see there.
        settings.raw_input = None;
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
}
