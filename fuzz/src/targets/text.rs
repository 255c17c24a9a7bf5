//! Cleaning a file, showing bytes, and reading units.

use std::time::Duration;

use super::{assert_printable, blob};
use cpjudge_core::load::clean;
use cpjudge_core::model::{Score, Size, Time, Tolerance};
use cpjudge_core::text;

pub fn run(data: &[u8]) {
    show(data);
    cleaned(data);
    let mut copy = Vec::new();
    clean::copy_with_lf(&blob(data), &mut copy).unwrap();
    assert_eq!(copy.len(), data.len() - memchr::memmem::find_iter(data, b"\r\n").count());
    if let Ok(text) = str::from_utf8(data) {
        save_in_every_way(text);
        text.lines().take(4).for_each(units);
    }
}

fn show(data: &[u8]) {
    let line = text::escape(data);
    assert_printable(&line);
    assert!(!line.contains('\n'));
    let plain = text::plain(data);
    assert_printable(&plain);
    assert_eq!(text::plain(text::with_colour(data)), plain);
    let word = cpjudge_core::shell::word(data);
    assert_printable(&word);
    if !word.starts_with('$') {
        assert_eq!(shlex::bytes::split(word.as_bytes()).unwrap(), [data]);
    }
}

fn cleaned(data: &[u8]) -> Option<Vec<u8>> {
    let (file, flaw) = clean::clean(blob(data)).ok()?;
    let bytes = file.read(0..u64::MAX).unwrap();
    assert!(!bytes.contains(&b'\r'));
    assert_eq!(flaw.is_none(), bytes == data);
    Some(bytes)
}

fn save_in_every_way(text: &str) {
    // The decoder drops a second mark from UTF-16.
    if text.contains('\r') || text.starts_with('\u{feff}') {
        return;
    }
    for ending in ["\r\n", "\r"] {
        let marked = format!("\u{feff}{}", text.replace('\n', ending));
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for saved in [marked.as_bytes(), &little, &big] {
            assert_eq!(cleaned(saved).unwrap(), text.as_bytes());
        }
    }
}

/// What is accepted is in range, and is shown in a form that is accepted.
fn units(text: &str) {
    if let Ok(time) = text.parse::<Time>() {
        assert!((Duration::from_millis(1)..=Duration::from_hours(24)).contains(&time.0));
        time.to_string().parse::<Time>().unwrap();
    }
    if let Ok(size) = text.parse::<Size>() {
        assert!((1..=1 << 40).contains(&size.0));
        size.to_string().parse::<Size>().unwrap();
    }
    let numbers = [text.parse().map(|Score(it)| it), text.parse().map(|Tolerance(it)| it)];
    assert!(numbers.into_iter().flatten().all(|it| it.is_finite() && it >= 0.0));
}
