//! Finds the problems, and works out what their fixture folders should hold.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cpjudge_course::generators;

use crate::fixture_file::FixtureFile;
use crate::reference::Reference;

pub struct Problem {
    id: String,
}

impl Problem {
    /// The problems with the `wanted` ids, or all of them if there is none.
    pub fn select(wanted: &[String]) -> Result<Vec<Self>> {
        let known: Vec<String> = entries(Path::new("problems"))?
            .iter()
            .filter(|path| path.is_dir())
            .filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned()))
            .collect();
        for id in wanted {
            ensure!(known.contains(id), "no problem `{id}`; there are: {}", known.join(", "));
        }
        let selected = known.into_iter().filter(|id| wanted.is_empty() || wanted.contains(id));
        Ok(selected.map(|id| Self { id }).collect())
    }

    /// Every input with its answer. All are made before any is written, so that a failing
    /// reference cannot leave a new input beside an old answer.
    pub fn fixture_files(&self) -> Result<Vec<FixtureFile>> {
        let inputs = self.inputs()?;
        let reference = Reference::compile(&Path::new("problems").join(&self.id).join("brute.rs"))?;
        let mut files = Vec::new();
        for (path, input) in inputs {
            let answer = reference
                .answer(&input)
                .with_context(|| format!("no answer for {}", path.display()))?;
            let answer_path = path.with_extension("out");
            files.push(FixtureFile { path, contents: input });
            files.push(FixtureFile { path: answer_path, contents: answer });
        }
        Ok(files)
    }

    /// The generated inputs, and whichever others are in the folder.
    fn inputs(&self) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
        let folder = Path::new("fixtures").join(&self.id);
        let mut inputs: BTreeMap<_, _> = generators::of(&self.id)
            .map(|it| (folder.join(format!("{}.in", it.name)), it.input().into_bytes()))
            .collect();
        let on_disk = if folder.exists() { entries(&folder)? } else { Vec::new() };
        for path in on_disk {
            if path.extension() == Some("in".as_ref()) && !inputs.contains_key(&path) {
                let input =
                    fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
                inputs.insert(path, input);
            }
        }
        ensure!(!inputs.is_empty(), "no NAME.in files in {}", folder.display());
        Ok(inputs)
    }
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .with_context(|| format!("cannot list {}", folder.display()))?;
    paths.sort();
    Ok(paths)
}
