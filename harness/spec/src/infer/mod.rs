//! Infers a spec from a problem's samples, and from what its statement says.
//!
//! `format/` searches for the [`Layout`](layout::Layout) of lines that fits the samples, and gives
//! its fields the statement's names. `assemble/` then lays the constraints on it one by one, and
//! keeps each only if the spec still accepts every sample.

mod assemble;
mod fit;
mod format;
mod formula;
mod layout;
mod sample;
#[cfg(test)]
mod tests;

use std::fmt;

use crate::Spec;
use crate::statement::Reading;
use format::Format;
use sample::Sample;

/// The most bytes that the samples may have together.
pub const MOST_SAMPLE_BYTES: usize = 256 << 10;
/// All the tokens of an input are held in memory while its format is checked.
const LARGEST_SPLIT_INPUT: usize = 8 << 20;

/// Why there is no spec.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoSamples,
    TooLarge,
    NoFormat,
}

/// An `input.spec` that accepts every sample. With no statement, pass `Reading::default()`.
pub fn infer(reading: &Reading, samples: &[&[u8]]) -> Result<String, Refusal> {
    let samples = read(samples)?;
    let formats = format::find(reading, &samples);
    (formats.iter())
        .find_map(|format| assemble::spec(format, reading, &samples))
        .ok_or(Refusal::NoFormat)
}

/// A spec that serves only to take `input` apart into its cases. `None` if it may have none, or if
/// they could end elsewhere. With no statement, any rows after a lone count are taken for cases.
pub fn cases_of(input: &[u8], reading: &Reading, samples: &[&[u8]]) -> Option<Spec> {
    let mut samples = read(samples).ok().filter(|_| input.len() <= LARGEST_SPLIT_INPUT)?;
    let formats = format::find(reading, &samples);
    let input = Sample::new(input)?;
    let fits = |format: &&Format| fit::read(&format.layout, &input, |_| {}).is_ok();
    let fitting: Vec<_> = formats.iter().filter(fits).collect();
    let is_settled = match (&formats[..], &fitting[..]) {
        ([only], _) => !only.is_in_doubt,
        (_, [_]) => true,
        // They read a line differently, but end the cases at the same places.
        _ => fitting.iter().all(|format| format.layout.is_counted_lines()),
    };
    let format = fitting.first().filter(|_| is_settled)?;
    samples.push(input);
    Spec::parse(&assemble::bare_cases(format, reading, &samples)?).ok()
}

fn read<'a>(samples: &[&'a [u8]]) -> Result<Vec<Sample<'a>>, Refusal> {
    if samples.iter().map(|text| text.len()).sum::<usize>() > MOST_SAMPLE_BYTES {
        return Err(Refusal::TooLarge);
    }
    let mut samples: Vec<_> = samples
        .iter()
        .map(|text| Sample::new(text).ok_or(Refusal::NoFormat))
        .collect::<Result<_, _>>()?;
    if samples.iter().all(|sample| sample.lines.is_empty()) {
        return Err(Refusal::NoSamples);
    }
    // A wrong guess then fails early, and the order in which the samples came does not matter.
    samples.sort_by_key(|sample| (sample.text.len(), sample.text));
    samples.dedup_by_key(|sample| sample.text);
    Ok(samples)
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoSamples => write!(out, "there is no sample input to infer a spec from"),
            Self::TooLarge => {
                write!(
                    out,
                    "the samples are larger than the limit of {} KiB",
                    MOST_SAMPLE_BYTES >> 10
                )
            }
            Self::NoFormat => write!(out, "found no format that fits all the samples"),
        }
    }
}

impl std::error::Error for Refusal {}
