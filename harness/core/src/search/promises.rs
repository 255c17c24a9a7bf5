//! What a statement promises of its inputs beyond the spec, and the programs that check it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, bail};
use cpjudge_exec::{Blob, Runner};

use crate::judge::validator;
use crate::model::{Program, PromiseDoubt, Settings, Validator};
use crate::text;

const SHOWN: u64 = 200;

#[derive(Default)]
pub struct Promises {
    /// In the words of the spec.
    pub stated: Vec<String>,
    /// Each with its name.
    pub validators: Vec<(String, Validator, Program)>,
    /// Who first refused an input, and how.
    pub first_refusal: OnceLock<String>,
    /// Whether a failure counts only on an input that a reference has answered.
    needs_answer: AtomicBool,
}

impl Promises {
    pub fn new(stated: Vec<String>) -> Self {
        Self { stated, ..Self::default() }
    }

    pub(super) fn needs_answer(&self) -> bool {
        self.needs_answer.load(Relaxed)
    }

    /// For a solution that is known to fail where a promise is broken.
    pub(super) fn insist_on_answer(&self) {
        self.needs_answer.store(true, Relaxed);
    }

    /// Whether a reference that exits with an error has refused its input, and is not broken.
    pub fn may_reference_refuse(&self) -> bool {
        !self.stated.is_empty()
    }

    /// Whether there are promises, and no validator to check them.
    pub(super) fn rest_on_reference(&self) -> bool {
        self.may_reference_refuse() && self.validators.is_empty()
    }

    /// `None` if a failing input is known to keep them.
    pub(super) fn doubt(&self, is_answered: bool) -> Option<PromiseDoubt> {
        let is_checked = is_answered && self.first_refusal.get().is_some();
        (self.rest_on_reference() && !is_checked)
            .then(|| PromiseDoubt { promises: self.stated.clone(), is_answered })
    }

    pub(super) fn note_refusal(&self, account: String) {
        _ = self.first_refusal.set(account);
    }

    /// A validator that crashes or runs out of time is an error.
    pub(super) fn are_broken_by(
        &self,
        input: &Blob,
        settings: &Settings,
        runner: &mut Runner,
    ) -> Result<bool> {
        for (name, validator, program) in &self.validators {
            let fault = || {
                let shown = text::plain(input.excerpt(SHOWN, 0).unwrap_or_default().joined());
                format!("{name} is at fault on the input {:?}", shown.trim_end())
            };
            match validator::ask(validator, program, settings, input, runner).with_context(fault)? {
                Some(objection) if objection.is_crash => {
                    bail!("{}: {}", fault(), objection.message)
                }
                Some(objection) => {
                    self.note_refusal(format!("{name}: {}", objection.message.trim_end()));
                    return Ok(true);
                }
                None => {}
            }
        }
        Ok(false)
    }
}
