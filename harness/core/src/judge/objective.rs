//! What becomes of a case of a problem that has a score to optimise.

use anyhow::Result;
use cpjudge_exec::Blob;

use crate::check::score_line;
use crate::model::{CaseResult, Checking, Protocol, Verdict};

const OWN_SCORE: &str = "no checker gave a score, so this is the solution's own";

/// Takes the last score on the solution's stderr, if it ran well and nobody else gave one.
pub fn take_own_score(result: &mut CaseResult, stderr: &Blob) -> Result<()> {
    if lacks_score(result)
        && let Some(score) = score_line::scores_in(stderr)?.pop()
    {
        let own = score_line::judged(score, "");
        result.verdict = if own.score.is_some() { Verdict::Unchecked } else { own.verdict };
        (result.score, result.message) = (own.score, own.message.or(Some(OWN_SCORE.into())));
    }
    Ok(())
}

/// Only a case that has a score can pass, and only one that has not failed keeps its score.
pub fn settle(result: &mut CaseResult, checking: &Checking, input: &Blob) -> Result<()> {
    if lacks_score(result) {
        let remedy = match (checking.programs().next(), checking.protocol) {
            (None, _) => "give --checker FILE, or have the solution print `Score = N` on stderr",
            (_, Protocol::Icpc) => "the checker or the interactor must write score.txt",
            (_, Protocol::Testlib) => {
                "the checker or the interactor must give points, or print `Score = N`; for \
                 AtCoder's tools, give --protocol ahc"
            }
            _ => "the checker or the interactor must print `Score = N`",
        };
        let said = result.message.take().filter(|_| result.verdict == Verdict::Accepted);
        let message = format!("there is no score: {remedy}\n{}", said.unwrap_or_default());
        (result.verdict, result.message) = (Verdict::JudgeError, Some(message.trim_end().into()));
    }
    if result.verdict.is_failure() {
        result.score = None;
    }
    let mut hasher = blake3::Hasher::new();
    input.copy_to(&mut hasher)?;
    result.input_digest = Some(hasher.finalize().to_string());
    Ok(())
}

fn lacks_score(result: &CaseResult) -> bool {
    matches!(result.verdict, Verdict::Accepted | Verdict::Unchecked) && result.score.is_none()
}
