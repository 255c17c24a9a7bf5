//! A problem as it comes from a browser.

use serde::Deserialize;

use super::{FileName, Size, Time};

#[derive(Clone, Debug, Default)]
pub struct Import {
    pub title: String,
    /// The judge and the contest, as in `Codeforces - Round 900`. It may be empty.
    pub group: String,
    pub url: Option<String>,
    pub time_limit: Option<Time>,
    pub memory_limit: Option<Size>,
    pub is_interactive: bool,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    /// What the judge wants a Java solution's class to be called.
    pub java_class: Option<String>,
    pub samples: Vec<SampleCase>,
    pub batch: Option<Batch>,
    /// What was sent but cannot be used.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct SampleCase {
    pub input: String,
    pub output: Option<String>,
}

/// The problems of one click.
#[derive(Clone, Debug, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}
