//! Unpacks a zip or a tar into a temporary folder, and nowhere else.

use std::cell::Cell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tar::EntryType;
use zip::ZipArchive;

use super::naming::{self, Role};
use crate::model::{Case, Sink, Size, Unpacked};
use cpjudge_exec::{self as exec, RealPath};

const LARGEST_UNPACKED: Size = Size::mib(2048);
const MOST_FILES: usize = 250_000;
const DEEPEST_PATH: usize = 64;
const LARGEST_HEADER: Size = Size::mib(1);
/// A larger file with the name and the size of another is taken for its copy.
const LARGEST_COMPARED: Size = Size(64 << 10);
const LONGEST_LINK: u64 = 4096;
const LONGEST_LINK_CHAIN: usize = 16;
/// How much is unpacked between two looks for an interrupt.
const PIECE: Size = Size::mib(1);
const XZ_MEMORY_KIB: u32 = 256 << 10;

#[derive(Clone, Copy)]
enum Format {
    Zip,
    Tar,
    TarGz,
    TarXz,
}

const ENDINGS: &[(&str, Format)] = &[
    (".zip", Format::Zip),
    (".kpp", Format::Zip),
    (".tar", Format::Tar),
    (".tar.gz", Format::TarGz),
    (".tgz", Format::TarGz),
    (".tar.xz", Format::TarXz),
    (".txz", Format::TarXz),
];

/// The name of an archive without its ending; `None` for any other file.
pub fn stem(file: &Path) -> Option<String> {
    split_name(file).map(|(stem, _)| stem)
}

fn split_name(file: &Path) -> Option<(String, Format)> {
    let name = file.file_name()?.to_string_lossy();
    let (ending, format) =
        ENDINGS.iter().find(|(ending, _)| name.to_ascii_lowercase().ends_with(ending))?;
    Some((name[..name.len() - ending.len()].into(), *format))
}

pub fn unpack(archive: &Path, sink: &mut dyn Sink) -> Result<Unpacked> {
    let unpacked = empty_for(archive)?;
    let mut target = Target {
        folder: unpacked.folder.path().real_path()?,
        files: 0,
        bytes: 0,
        links: Vec::new(),
    };
    let mut extract = || {
        let file = BufReader::new(File::open(archive)?);
        match split_name(archive).context("not an archive")?.1 {
            Format::Zip => target.zip(file),
            Format::Tar => target.tar(file),
            Format::TarGz => target.tar(flate2::read::MultiGzDecoder::new(file)),
            Format::TarXz => {
                target.tar(lzma_rust2::XzReader::new_mem_limit(file, true, XZ_MEMORY_KIB))
            }
        }?;
        target.make_links()
    };
    for name in extract().with_context(|| archive.display().to_string())? {
        sink.warn(&format!(
            "{}: `{name}` is a link to nothing inside the archive, and is skipped",
            archive.display()
        ));
    }
    Ok(unpacked)
}

/// Whether a zip holds an input of which these cases are no unpacked copy.
pub fn holds_other_tests<'a>(zip: &Path, cases: impl IntoIterator<Item = &'a Case>) -> bool {
    let mut alike = HashMap::<_, Vec<&Path>>::new();
    for Case { input, .. } in cases {
        let size = input.metadata().ok().map(|data| data.len());
        alike.entry((input.file_name(), size)).or_default().push(input);
    }
    let checksum = |file: &Path| {
        let mut crc = flate2::Crc::new();
        crc.update(&fs::read(file).ok()?);
        Some(crc.sum())
    };
    holds_input(zip, |path, size, crc| {
        let mut files = alike.get(&(path.file_name(), Some(size))).into_iter().flatten();
        !files.any(|file| size > LARGEST_COMPARED.0 || checksum(file) == Some(crc))
    })
}

/// Whether a whole contest's zip has inputs in a folder with the name of this problem.
pub fn holds_tests_of(zip: &Path, problem: &str) -> bool {
    holds_input(zip, |path, _, _| path.iter().any(|folder| folder.eq_ignore_ascii_case(problem)))
}

/// `counts` is given each input's path, size and checksum.
fn holds_input(zip: &Path, counts: impl Fn(&Path, u64, u32) -> bool) -> bool {
    let opened = File::open(zip).ok().and_then(|file| ZipArchive::new(BufReader::new(file)).ok());
    let Some(mut zip) = opened else { return false };
    let count = zip.len();
    let mut is_counted_input = |index| {
        let member = zip.by_index_raw(index).ok()?;
        let path = member.enclosed_name().filter(|path| !path.starts_with("__MACOSX"))?;
        let naming = naming::of(&path).filter(|_| member.is_file())?;
        let is_input =
            naming.role == Role::Input || (naming.role == Role::Bare && naming.is_numbered());
        Some(is_input && counts(&path, member.size(), member.crc32()))
    };
    (0..MOST_FILES).take(count).any(|index| is_counted_input(index) == Some(true))
}

pub fn empty_for(archive: &Path) -> Result<Unpacked> {
    let folder = tempfile::TempDir::with_prefix("cpjudge-").context("cannot make a folder")?;
    Ok(Unpacked { archive: archive.into(), folder })
}

/// Stops the tar reader, which takes a long name into memory whatever its length.
struct Limited<'a, R> {
    stream: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        let left = self.allowance.get().checked_sub(count as u64).ok_or_else(|| {
            io::Error::other(format!("a header is larger than the limit of {LARGEST_HEADER}"))
        })?;
        self.allowance.set(left);
        Ok(count)
    }
}

struct Target {
    folder: PathBuf,
    files: usize,
    bytes: u64,
    /// Made last, so that no file is ever written through one.
    links: Vec<(String, PathBuf, PathBuf)>,
}

impl Target {
    fn zip(&mut self, file: BufReader<File>) -> Result<()> {
        let mut zip = ZipArchive::new(file)?;
        ensure!(!zip.has_duplicate_names(), "it holds two files of one name");
        for index in 0..zip.len() {
            self.admit(zip.by_index_raw(index)?.size())?;
        }
        for index in 0..zip.len() {
            let mut entry = zip.by_index(index)?;
            let (name, size) = (entry.name()?.into_owned(), entry.size());
            if entry.is_symlink() {
                let leads_to = io::read_to_string((&mut entry).take(LONGEST_LINK))?;
                self.link(name, leads_to.into())?;
            } else if !entry.is_dir() {
                self.file(&name, entry.unix_mode().unwrap_or(0), size, &mut entry)?;
            }
        }
        Ok(())
    }

    fn tar(&mut self, stream: impl Read) -> Result<()> {
        let allowance = Cell::new(LARGEST_HEADER.0);
        // Headers count towards the whole too.
        let stream = stream.take(LARGEST_UNPACKED.0 + Size::mib(256).0);
        for entry in tar::Archive::new(Limited { stream, allowance: &allowance }).entries()? {
            let mut entry = entry?;
            let (name, size) =
                (String::from_utf8_lossy(&entry.path_bytes()).into_owned(), entry.size());
            self.admit(size)?;
            allowance.set(size + LARGEST_HEADER.0);
            let leads_to = entry.link_name()?.unwrap_or_default().into_owned();
            match entry.header().entry_type() {
                EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                    self.file(&name, entry.header().mode().unwrap_or(0), size, &mut entry)?;
                }
                EntryType::Symlink => self.link(name, leads_to)?,
                EntryType::Link => self.link(name, self.folder.join(leads_to))?,
                _ => {
                    io::copy(&mut entry, &mut io::sink())?;
                }
            }
            allowance.set(LARGEST_HEADER.0);
        }
        Ok(())
    }

    fn admit(&mut self, size: u64) -> Result<()> {
        (self.files, self.bytes) = (self.files + 1, self.bytes.saturating_add(size));
        ensure!(self.files <= MOST_FILES, "it holds more than the limit of {MOST_FILES} files");
        ensure!(
            self.bytes <= LARGEST_UNPACKED.0,
            "it unpacks to more than the limit of {LARGEST_UNPACKED}"
        );
        Ok(())
    }

    /// The place of an entry, with its folder made. Windows tools write backslashes.
    fn place(&self, name: &str) -> Result<PathBuf> {
        exec::ensure_uninterrupted()?;
        let parts = name.split(['/', '\\']);
        let escapes = name.starts_with(['/', '\\']) || parts.clone().any(|part| part == "..");
        let mut parts = parts.filter(|part| !matches!(*part, "" | "."));
        let relative: PathBuf = parts.clone().collect();
        ensure!(!escapes && relative != Path::new(""), "`{name}` leads outside it");
        ensure!(parts.all(exec::is_file_name), "no file can be named `{name}` on this system");
        ensure!(
            relative.iter().count() <= DEEPEST_PATH,
            "its folders are nested more than {DEEPEST_PATH} deep"
        );
        let place = self.folder.join(relative);
        fs::create_dir_all(place.with_file_name(""))
            .with_context(|| format!("cannot unpack `{name}`"))?;
        Ok(place)
    }

    fn file(&self, name: &str, mode: u32, size: u64, contents: &mut dyn Read) -> Result<()> {
        let place = self.place(name)?;
        let mut write = || {
            let mut file = exec::create_private(&place, mode & 0o100 != 0)?;
            // The sizes that were added up are only the archive's word.
            let (mut contents, mut written) = (contents.take(size + 1), 0);
            while let piece @ 1.. = io::copy(&mut (&mut contents).take(PIECE.0), &mut file)? {
                exec::ensure_uninterrupted()?;
                written += piece;
            }
            ensure!(written == size, "its size is not what the archive says");
            Ok(())
        };
        write().with_context(|| format!("cannot unpack `{name}`"))
    }

    fn link(&mut self, name: String, leads_to: PathBuf) -> Result<()> {
        let place = self.place(&name)?;
        self.links.push((name, place, leads_to));
        Ok(())
    }

    /// Every folder is a real one by now, so a link can land nowhere but in its own place. Returns
    /// the names of those that lead nowhere or outside, which are removed again.
    fn make_links(&self) -> Result<Vec<String>> {
        if exec::IS_WINDOWS {
            return self.make_hard_links();
        }
        let made =
            self.links.iter().map(|(_, place, leads_to)| exec::symlink(leads_to, place).is_ok());
        let made: Vec<bool> = made.collect();
        let stays_inside =
            |place: &Path| place.real_path().is_ok_and(|own| own.starts_with(&self.folder));
        let bad = self
            .links
            .iter()
            .zip(made)
            .filter(|((_, place, _), is_made)| !is_made || !stays_inside(place));
        let mut names = Vec::new();
        for ((name, place, _), is_made) in bad.collect::<Vec<_>>() {
            if is_made {
                fs::remove_file(place)?;
            }
            names.push(name.clone());
        }
        Ok(names)
    }

    /// The same for Windows, where few users may make symbolic links.
    fn make_hard_links(&self) -> Result<Vec<String>> {
        let target = |(_, place, leads_to): &(String, PathBuf, PathBuf)| {
            let real = place.with_file_name("").join(leads_to).real_path().ok();
            real.filter(|real| real.starts_with(&self.folder))
        };
        let mut left: Vec<_> = self.links.iter().collect();
        // A link may lead to a later one.
        for _ in 0..LONGEST_LINK_CHAIN {
            exec::ensure_uninterrupted()?;
            left.retain(|link| {
                target(link).is_none_or(|real| fs::hard_link(real, &link.1).is_err())
            });
        }
        if let Some((name, ..)) = left.iter().find(|link| target(link).is_some()) {
            bail!("cannot unpack `{name}`: this system can only make links to files");
        }
        Ok(left.into_iter().map(|(name, ..)| name.clone()).collect())
    }
}
