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

use crate::statement::Reading;
use sample::Sample;

/// The most bytes that the samples may have together.
pub const MOST_SAMPLE_BYTES: usize = 256 << 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inferred {
    /// An `input.spec` that accepts every sample.
    pub text: String,
    /// Another format explains the samples and the statement about as well.
    pub is_format_in_doubt: bool,
}

/// Why there is no spec.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoSamples,
    TooLarge,
    NoFormat,
}

/// For a problem with no statement, pass `Reading::default()`.
pub fn infer(reading: &Reading, samples: &[&[u8]]) -> Result<Inferred, Refusal> {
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
    format::find(reading, &samples)
        .iter()
        .find_map(|format| {
            let text = assemble::spec(format, reading, &samples)?;
            Some(Inferred { text, is_format_in_doubt: format.is_in_doubt })
        })
        .ok_or(Refusal::NoFormat)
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
