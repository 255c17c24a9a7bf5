//! Packs the course's files, and turns its references and checkers into modules.

#[allow(dead_code, reason = "only the names of the inputs are needed here")]
#[path = "src/generators/mod.rs"]
mod generators;
#[path = "src/order.rs"]
mod order;

use std::error::Error;
use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::{env, fs};

use flate2::Compression;
use flate2::write::DeflateEncoder;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    // Git on Windows may check a link out as a plain file.
    let has_links = Path::new("repository/problems").is_dir();
    let root = Path::new(if has_links { "repository" } else { "../.." });
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    pack(root, &out)?;
    write_programs(root, &out)
}

/// One compressed stream, and an index of each file's path and length.
fn pack(root: &Path, out: &Path) -> Result<()> {
    let mut paths = vec![order::LESSON.to_owned(), order::PICTURE.to_owned()];
    for id in order::PROBLEMS {
        let described = ["problem.toml", "statement.md", "input.spec"];
        paths.extend(described.map(|name| format!("problems/{id}/{name}")));
        paths.extend(stored_tests(root, id)?);
    }
    let mut stream = DeflateEncoder::new(Vec::new(), Compression::best());
    let mut index = Vec::new();
    for path in paths {
        let bytes = read(&root.join(&path), |file| fs::read(file))?;
        stream.write_all(&bytes)?;
        index.push((path, bytes.len()));
    }
    fs::write(out.join("files.deflate"), stream.finish()?)?;
    Ok(fs::write(out.join("index.rs"), format!("&{index:?}"))?)
}

/// Every answer, and the inputs that no generator makes.
fn stored_tests(root: &Path, id: &str) -> Result<Vec<String>> {
    let folder = format!("fixtures/{id}");
    let mut paths = Vec::new();
    for entry in read(&root.join(&folder), |folder| fs::read_dir(folder))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let is_stored = match name.rsplit_once('.') {
            Some((case, "in")) => generators::of(id).all(|generator| generator.name != case),
            Some((_, extension)) => extension == "out",
            None => false,
        };
        paths.extend(is_stored.then(|| format!("{folder}/{name}")));
    }
    paths.sort();
    Ok(paths)
}

fn write_programs(root: &Path, out: &Path) -> Result<()> {
    let (mut modules, mut table) = (String::new(), String::new());
    for id in order::PROBLEMS {
        let folder = root.join("problems").join(id);
        println!("cargo::rerun-if-changed={}", folder.display());
        let checker = folder.join("checker.rs").exists().then_some("checker");
        for role in ["brute"].into_iter().chain(checker) {
            let source = read(&folder.join(format!("{role}.rs")), |file| fs::read_to_string(file))?;
            let module = format!("{}_{role}", id.replace('-', "_"));
            writeln!(
                modules,
                "mod {module} {{\n{source}\npub fn run() -> std::process::ExitCode {{ \
                 std::process::Termination::report(main()) }}\n}}"
            )?;
            writeln!(table, "(\"{id}/{role}\", {module}::run),")?;
        }
    }
    let text = format!("{modules}pub const ALL: &[(&str, super::Main)] = &[\n{table}];\n");
    Ok(fs::write(out.join("programs.rs"), text)?)
}

fn read<T>(path: &Path, reader: impl FnOnce(&Path) -> io::Result<T>) -> Result<T> {
    println!("cargo::rerun-if-changed={}", path.display());
    Ok(reader(path).map_err(|error| format!("the course needs {}: {error}", path.display()))?)
}
