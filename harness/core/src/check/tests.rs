//! The streaming comparison against the definitions, written the plain way.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::cursor::is_space;
use crate::model::{CompareMode, Comparison, Verdict};
use cpjudge_exec::Blob;

fn tokens(text: &[u8]) -> Vec<&[u8]> {
    text.split(|&byte| is_space(byte)).filter(|token| !token.is_empty()).collect()
}

fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1)]
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    trim_end(text).split(|&byte| byte == b'\n').map(trim_end).collect()
}

fn by_definition(answer: &[u8], output: &[u8], mode: CompareMode) -> Verdict {
    let has_right_layout = match mode {
        CompareMode::Lines => lines(answer) == lines(output),
        CompareMode::Words => {
            lines(answer).into_iter().map(tokens).eq(lines(output).into_iter().map(tokens))
        }
        CompareMode::Tokens => true,
        CompareMode::Exact => answer == output,
    };
    match (tokens(answer) == tokens(output), has_right_layout) {
        (false, _) => Verdict::WrongAnswer,
        (true, false) => Verdict::PresentationError,
        (true, true) => Verdict::Accepted,
    }
}

/// A text and a slightly changed copy: two random texts would hardly ever be close.
fn near_pair() -> impl Strategy<Value = (Vec<u8>, Vec<u8>)> {
    let text = |most| {
        prop::collection::vec(prop::sample::select(&b"aA1\xc3\xa9\0  \t\r\n\n\n"[..]), 0..=most)
    };
    let edits = prop::collection::vec((any::<prop::sample::Index>(), 0..2usize, text(2)), 0..3);
    (text(12), edits).prop_map(|(answer, edits)| {
        let mut output = answer.clone();
        for (place, removed, added) in edits {
            let start = place.index(output.len() + 1);
            output.splice(start..output.len().min(start + removed), added);
        }
        (answer, output)
    })
}

fn agrees(answer: &[u8], output: &[u8], ignore_case: bool) -> Result<(), TestCaseError> {
    let fold = |text: &[u8]| if ignore_case { text.to_ascii_lowercase() } else { text.to_vec() };
    let blobs = [answer, output].map(|text| Blob::from_bytes(text).unwrap());
    for mode in [CompareMode::Lines, CompareMode::Words, CompareMode::Tokens, CompareMode::Exact] {
        let comparison = Comparison { mode, ignore_case, ..Comparison::default() };
        let checked = super::compare(&blobs[0], &blobs[1], comparison).unwrap();
        prop_assert_eq!(checked.verdict, by_definition(&fold(answer), &fold(output), mode));
    }
    Ok(())
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(10_000))]
    #[test]
    fn short_texts((answer, output) in near_pair(), ignore_case: bool) {
        agrees(&answer, &output, ignore_case)?;
    }
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn texts_that_differ_at_the_edge_of_a_chunk((answer, output) in near_pair(), gap in 0..14usize) {
        let mut common = vec![b'x'; Blob::CHUNK - gap];
        common[Blob::CHUNK - 20] = b'\n';
        agrees(&[&common[..], &answer].concat(), &[&common[..], &output].concat(), false)?;
    }
}
