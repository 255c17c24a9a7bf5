//! Joins the outputs for the parts of an input, and numbers their cases as in the whole.

/// An output is not searched for more ways of numbering than this.
const MOST_LABELS: usize = 4;

pub struct PartOutput {
    pub cases: usize,
    pub text: Vec<u8>,
}

/// What the output for the whole input may be, given those for its parts: they joined as they are,
/// and renumbered for each label, such as `Case #`, that counts the cases in `whole`.
pub fn joinings(whole: &[u8], parts: &[PartOutput]) -> Vec<Vec<u8>> {
    let cases = parts.iter().map(|part| part.cases).sum();
    let mut labels = Vec::new();
    for Numbered { label, .. } in lines(whole).filter_map(numbered).filter(|line| line.number == 1)
    {
        if !labels.contains(&label) && labels.len() < MOST_LABELS {
            labels.push(label);
        }
    }
    labels.retain(|label| renumber(whole, label, cases, 0).is_some());
    let join = |label: Option<&[u8]>| {
        let (mut joined, mut before) = (Vec::new(), 0);
        for PartOutput { cases, text } in parts {
            let renumbered = label.and_then(|label| renumber(text, label, *cases, before));
            joined.extend(renumbered.as_ref().unwrap_or(text));
            joined.extend((!joined.ends_with(b"\n")).then_some(b'\n'));
            before += cases;
        }
        joined
    };
    labels.into_iter().map(Some).chain([None]).map(join).collect()
}

/// A line, taken apart at its first number.
struct Numbered<'a> {
    label: &'a [u8],
    number: usize,
    width: usize,
    rest: &'a [u8],
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// A number that stands alone on its line is an answer: a counter that is never reset looks so.
fn numbered(line: &[u8]) -> Option<Numbered<'_>> {
    let (label, tail) = line.split_at(line.iter().position(u8::is_ascii_digit)?);
    let (digits, rest) =
        tail.split_at(tail.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let number = str::from_utf8(digits).ok()?.parse().ok()?;
    let is_alone = label.trim_ascii().is_empty() && rest.trim_ascii().is_empty();
    (!is_alone).then_some(Numbered { label, number, width: digits.len(), rest })
}

/// Adds `before` to each case's number. `None` unless lines with `label` count from 1 to `cases`.
fn renumber(text: &[u8], label: &[u8], cases: usize, before: usize) -> Option<Vec<u8>> {
    let (mut renumbered, mut next) = (Vec::new(), 1);
    for line in lines(text) {
        match numbered(line).filter(|line| line.label == label && line.number == next) {
            Some(Numbered { width, rest, .. }) if next <= cases => {
                let number = format!("{:0width$}", before + next);
                renumbered.extend([label, number.as_bytes(), rest].concat());
                next += 1;
            }
            _ => renumbered.extend(line),
        }
    }
    (next > cases).then_some(renumbered)
}

#[test]
fn only_labelled_numbers_are_renumbered() {
    let fits = |whole: &str, first: &str, rest: &str| {
        let parts =
            [(1, first), (2, rest)].map(|(cases, text)| PartOutput { cases, text: text.into() });
        joinings(whole.as_bytes(), &parts).contains(&whole.into())
    };
    assert!(fits("Case #1: 1\nCase #2: 1\nCase #3: 2\n", "Case #1: 1", "Case #1: 1\nCase #2: 2\n"));
    assert!(fits("Set 01\n1 2\nSet 02\nSet 03\n", "Set 01\n1 2\n", "Set 01\nSet 02\n"));
    assert!(fits("1. a\n2. b\n3. c\n", "1. a\n", "1. b\n2. c\n"));
    assert!(fits("1 5\n2 5\n3 5\n", "1 5\n", "2 5\n3 5\n"));
    assert!(!fits("#1 1\n#2 2\n#3 3\n", "#1 1\n", "#1 1\n#2 2\n"));
    assert!(!fits("1\n2\n3\n", "1\n", "1\n2\n"));
}
