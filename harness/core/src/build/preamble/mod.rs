//! Precompiles the lines that a C++ source starts with, which take most of its compile time.
//!
//! The source is still compiled where it lies and as it is, so its name, lines and warnings stay its
//! own. GCC only reads the precompiled preamble first, and then finds every header's guard closed.
//! `scan` finds the preamble, and `make` precompiles it if `repeat` shows that a second reading
//! changes nothing. `job` does that in the background.

pub mod big_header;
pub mod job;
mod make;
mod repeat;
mod scan;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, slice};

use cpjudge_exec::{Cancel, Runner};
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::arguments::Arguments;
use super::cache::{BULKY, Cache, CachedBuild, OUT};
use super::recipe::Recipe;
use super::{compile, inputs};
use crate::load::clean::{LARGEST_SOURCE, read_raw};
use crate::load::mentions::{self, Quotes};
use crate::model::Size;
use crate::text::regex;
use scan::Text;

const HEADER: &str = "cpjudge-preamble.h";
const BRIDGE: &str = "cpjudge-bridge.h";
const NOTES: &str = "notes.json";
/// A precompiled header takes about 100 MB.
const SMALLEST_CACHE: Size = Size::mib(256);
/// Precompiling takes as long as it saves on about this many programs.
const PROGRAMS_TO_PAY: usize = 4;
/// How the flags start that bear on a header's meaning.
const HEADER_FLAGS: &[&str] = &["-I", "-D", "-U", "-i", "-std", "-f", "-m", "-O"];
/// These would be read twice, or would be searched before the source's folder.
const UNFIT_FLAGS: &[&str] = &["-include", "--include", "-imacros", "-iquote", "-I-"];

#[derive(Clone)]
pub struct Preamble {
    text: Text,
    key: String,
}

pub enum Lookup {
    Found(Box<Precompiled>),
    /// It is not made yet, or a header has changed since.
    Missing(Preamble),
    Unfit,
}

/// Safe from eviction as long as this lives.
pub struct Precompiled {
    pub build: CachedBuild,
    notes: Notes,
    text: Text,
}

#[derive(Serialize, Deserialize)]
struct Notes {
    /// The path by which the compiler knows the header.
    made_as: String,
    /// How many lines stand above the preamble in it.
    lines_above: usize,
    bars_targets: bool,
    /// Quoted names in the user's headers, which a file beside the source would answer.
    open_names: Vec<String>,
}

pub fn look_up(recipe: &Recipe, cache: &Cache) -> Lookup {
    let Some(preamble) = Preamble::of(recipe) else { return Lookup::Unfit };
    let Some(build) = cache.find(&preamble.key) else { return Lookup::Missing(preamble) };
    let notes = fs::read(build.folder.join(OUT).join(NOTES)).unwrap_or_default();
    match serde_json::from_slice::<Notes>(&notes) {
        Ok(notes) if notes.bars_targets && sets_target(recipe) => Lookup::Unfit,
        Ok(notes)
            if preamble.text.is_local
                || !notes.open_names.iter().any(|name| is_beside(recipe, name)) =>
        {
            Lookup::Found(Box::new(Precompiled { build, notes, text: preamble.text }))
        }
        _ => Lookup::Unfit,
    }
}

/// Precompiles now what so many of these programs start with that they are all built sooner.
pub fn make_shared<'a>(
    recipes: impl ExactSizeIterator<Item = &'a Recipe>,
    jobs: usize,
    cache: &Cache,
    cancel: &Cancel,
) {
    // Meanwhile the other jobs wait.
    let enough = PROGRAMS_TO_PAY * jobs;
    if recipes.len() < enough {
        return;
    }
    let mut groups = BTreeMap::<String, Vec<_>>::new();
    for (preamble, recipe) in recipes.filter_map(|recipe| Some((Preamble::of(recipe)?, recipe))) {
        if !cache.has(&compile::key_of(recipe)) {
            groups.entry(preamble.key.clone()).or_default().push((preamble, recipe));
        }
    }
    for group in groups.values().filter(|group| group.len() >= enough) {
        let (preamble, recipe) = &group[0];
        preamble.make(recipe, cache, &mut Runner::new(cancel));
    }
}

impl Preamble {
    fn of(recipe: &Recipe) -> Option<Self> {
        // Every source in the command would be given the header.
        let is_alone = recipe.sources.further_sources.is_empty() && recipe.sources.driver.is_none();
        if recipe.language.precompile.is_empty() || !is_alone {
            return None;
        }
        let source = String::from_utf8_lossy(recipe.sources.text());
        let text = Text::of(&source, |name| is_beside(recipe, name))?;
        // A copy has no lasting path, and GCC prefers the user's own precompiled header.
        let has_own = |name: &str| is_beside(recipe, &format!("{name}.gch"));
        let is_lasting = !text.is_local
            || (recipe.sources.is_in_place
                && recipe.language.precompile.iter().any(|word| word == "{includes}")
                && !text.lines.iter().any(|(_, line)| scan::quoted_names(line).any(has_own)));
        (is_lasting && has_fit_commands(recipe)).then(|| Self::new(recipe, text))
    }

    fn new(recipe: &Recipe, text: Text) -> Self {
        let folder = if text.is_local { recipe.folder() } else { Path::new("") };
        let lines = text.first(text.lines.len());
        let key = recipe.key(
            &command(recipe, &recipe.language.precompile),
            &[lines.as_bytes(), folder.as_os_str().as_encoded_bytes()],
        );
        Self { text, key: format!("{BULKY}{key}") }
    }
}

/// By a pragma or an attribute, in the source or in the user's headers.
fn sets_target(recipe: &Recipe) -> bool {
    static TARGET: LazyLock<Regex> = LazyLock::new(|| regex(r#"target(__|_clones)?[\s(]+\\?""#));
    let searched = recipe.compile_arguments().header_folders();
    let files = mentions::places(slice::from_ref(&recipe.absolute), &searched, Quotes::Included);
    let headers = files.iter().filter_map(|file| read_raw(file, LARGEST_SOURCE).ok());
    let mut texts = recipe.sources.files.values().cloned().chain(headers);
    texts.any(|text| TARGET.is_match(&String::from_utf8_lossy(&text)))
}

fn is_beside(recipe: &Recipe, name: &str) -> bool {
    recipe.sources.files.contains_key(Path::new(name))
        || (!recipe.is_packaged && recipe.folder().join(name).exists())
}

/// Without the paths that differ from source to source.
fn command(recipe: &Recipe, template: &[String]) -> Vec<OsString> {
    recipe.values.clone().with_all("includes", recipe.include_flags()).command(template)
}

fn has_fit_commands(recipe: &Recipe) -> bool {
    let language = &recipe.language;
    let [compile, precompile] = [&language.compile, &language.precompile]
        .map(|template| Arguments::of(&command(recipe, template)));
    let starts = |word: &str, starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
    let header_flags = |arguments: &Arguments| {
        let mut words = arguments.words.clone();
        words.retain(|word| starts(word, HEADER_FLAGS) && !word.starts_with("-fdiagnostics"));
        (words, arguments.header_folders())
    };
    recipe.config.cache_size >= SMALLEST_CACHE
        && language.compile.iter().any(|word| word == "{includes}")
        && compile.words.first() == precompile.words.first()
        && !compile.words[0].contains("clang")
        && header_flags(&compile) == header_flags(&precompile)
        && !compile.words.iter().any(|word| starts(word, UNFIT_FLAGS))
        // With a wrapper or a further source it could not be kept.
        && inputs::texts(&compile).chain(inputs::texts(&precompile)).next().is_none()
}

impl Precompiled {
    fn folder(&self) -> PathBuf {
        self.build.folder.join(OUT)
    }

    pub fn flags(&self) -> impl Iterator<Item = OsString> {
        [HEADER, BRIDGE]
            .into_iter()
            .flat_map(|name| ["-include".into(), self.folder().join(name).into()])
    }

    /// What a plain build of `source` would have said. `None` if the header had a part in `log`.
    pub fn as_plain_log(&self, log: &str, source: &Path) -> Option<String> {
        let log = self.with_places_in(source, log);
        let signs = [HEADER, BRIDGE, "PCH", "precompiled", "internal compiler error"];
        (!signs.iter().any(|sign| log.contains(sign))).then_some(log)
    }

    fn with_places_in(&self, source: &Path, log: &str) -> String {
        let mut pieces = log.split(&self.notes.made_as);
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |log, piece| {
            let rest =
                piece.trim_start_matches(':').trim_start_matches(|c: char| c.is_ascii_digit());
            let number = piece[..piece.len() - rest.len()].trim_start_matches(':').parse::<usize>();
            let index = number.ok().and_then(|it| it.checked_sub(self.notes.lines_above + 1));
            match index.and_then(|index| self.text.lines.get(index)) {
                Some((number, _)) => format!("{log}{}:{number}{rest}", source.display()),
                None => format!("{log}{}{piece}", source.display()),
            }
        })
    }
}
