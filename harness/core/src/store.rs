//! Saves a new case among a problem's tests. It replaces no file, whoever else is saving.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::load::{entries, within};
use crate::model::SaveLocation;
use cpjudge_exec::WholeFile;

/// The extensions under which a case would be taken for one of these.
const EXTENSIONS: &[&str] = &["in", "out", "ans", "sol", "expected"];

pub struct NewCase<'a> {
    pub input: &'a [u8],
    pub answer: Option<&'a [u8]>,
}

impl NewCase<'_> {
    /// Under the first of `names` that is free, with the location's prefix. Returns the input's file.
    pub fn save(
        &self,
        save_location: &SaveLocation,
        names: impl Iterator<Item = String>,
    ) -> Result<PathBuf> {
        for name in names.filter(|name| is_free(save_location, name)) {
            let input = file(save_location, &name, "in");
            match self.create(save_location, &name) {
                Err(error)
                    if error.kind() == ErrorKind::AlreadyExists
                        && !is_free(save_location, &name) => {}
                created => {
                    created.with_context(|| format!("cannot save {}", input.display()))?;
                    return Ok(input);
                }
            }
        }
        anyhow::bail!("cannot find an unused file name in {}", save_location.folder.display())
    }

    /// The input's file, if this very case is saved under `name`. A missing answer is added.
    pub fn find(&self, save_location: &SaveLocation, name: &str) -> Option<PathBuf> {
        let holds = |extension, bytes| {
            fs::read(file(save_location, name, extension)).is_ok_and(|text| text == bytes)
        };
        let has_answer = |answer| {
            let draft = || WholeFile::holding(&file(save_location, name, "out"), answer);
            holds("out", answer) || draft().and_then(WholeFile::create).is_ok()
        };
        (holds("in", self.input) && self.answer.is_none_or(has_answer))
            .then(|| file(save_location, name, "in"))
    }

    /// Whoever creates the input has the name, so an answer never lands beside a stranger's input.
    fn create(&self, save_location: &SaveLocation, name: &str) -> io::Result<()> {
        let input = file(save_location, name, "in");
        let answer =
            self.answer.map(|answer| WholeFile::holding(&file(save_location, name, "out"), answer));
        let answer = answer.transpose()?;
        WholeFile::holding(&input, self.input)?.create()?;
        answer.map_or(Ok(()), WholeFile::create).inspect_err(|_| _ = fs::remove_file(&input))
    }
}

/// A link that leads nowhere takes its name too.
pub fn is_free(save_location: &SaveLocation, name: &str) -> bool {
    EXTENSIONS
        .iter()
        .all(|extension| file(save_location, name, extension).symlink_metadata().is_err())
}

/// `name`, `name-2`, `name-3` and so on.
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    [name.to_owned()].into_iter().chain((2..u32::MAX).map(move |number| format!("{name}-{number}")))
}

fn file(save_location: &SaveLocation, name: &str, extension: &str) -> PathBuf {
    within(&save_location.folder, format!("{}{name}.{extension}", save_location.prefix))
}

/// Where a case goes that a wrong spec may have made. `test` looks in no hidden folder.
pub fn unconfirmed_folder(save_location: &SaveLocation) -> PathBuf {
    within(&save_location.folder, ".unconfirmed")
}

/// How many cases wait there.
pub fn unconfirmed_count(save_location: &SaveLocation) -> usize {
    let is_own = |(name, file): &(String, PathBuf)| {
        name.starts_with(&save_location.prefix) && file.extension().is_some_and(|it| it == "in")
    };
    entries(&unconfirmed_folder(save_location)).filter(is_own).count()
}
