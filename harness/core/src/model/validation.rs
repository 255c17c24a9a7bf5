//! What `verify` says of a problem's inputs.

use serde::{Deserialize, Serialize};

/// One validator's view of one problem's inputs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Validation {
    pub problem: String,
    pub validator: String,
    pub checked: usize,
    /// Each case's name with what is wrong.
    pub invalid: Vec<(String, String)>,
    /// Why the validator could not run.
    pub fault: Option<String>,
    pub conclusion: super::Conclusion,
}

impl Validation {
    /// Stands for the validator where the inputs are those that must be refused.
    pub const INVALID_INPUTS: &str = "data/invalid_input";
}
