//! Holds the score that an ICPC output validator gives against what its case allows.

use anyhow::{Result, bail, ensure};

use super::number;
use crate::model::{Award, ScoreFile, Settings};

/// How an output validator ended, with the texts of its two files.
pub struct Feedback {
    pub has_accepted: bool,
    pub wants_next_pass: bool,
    pub points: Option<String>,
    pub share: Option<String>,
}

/// An error is the validator's own fault.
pub fn award(feedback: &Feedback, settings: &Settings) -> Result<Option<Award>> {
    let is_ruled = settings.checking.is_official && settings.checking.objective.is_none();
    let rule = if is_ruled { settings.case_settings.score_file } else { ScoreFile::Unruled };
    let parse = |text: &str| match number::parse(text.as_bytes()) {
        Some(score) if score.is_finite() && (score >= 0.0 || rule == ScoreFile::Signed) => {
            Ok(score)
        }
        _ => bail!("gave `{text}` in place of a score"),
    };
    let award = match (rule, feedback.points.as_deref(), feedback.share.as_deref()) {
        (ScoreFile::Unbounded | ScoreFile::Signed, None, None)
            if feedback.has_accepted && !feedback.wants_next_pass =>
        {
            bail!("accepted the output, but wrote no score.txt")
        }
        (ScoreFile::Ignored, ..) | (_, None, None) => return Ok(None),
        (ScoreFile::Barred(reason), ..) => bail!("gave a score, but {reason}"),
        (_, Some(_), Some(_)) => bail!("wrote both score.txt and score_multiplier.txt"),
        (_, Some(points), None) => Award::Points(parse(points)?),
        (ScoreFile::Unbounded | ScoreFile::Signed, None, Some(_)) => {
            bail!("wrote score_multiplier.txt, but the case has no highest score")
        }
        (_, None, Some(share)) => Award::Fraction(parse(share)?),
    };
    let most = settings.full_marks().map_or(f64::INFINITY, |full| full.0);
    match award {
        Award::Fraction(share) if share > 1.0 => {
            bail!("gave the score multiplier {share}; the most is 1")
        }
        Award::Points(points) if points > most + 1e-6 => {
            bail!("gave the score {points}; the most for this case is {most}")
        }
        _ => {}
    }
    let is_harmless = rule == ScoreFile::Unruled && award.value() == 0.0;
    ensure!(feedback.has_accepted || is_harmless, "rejected the output, yet gave it a score");
    Ok(Some(award))
}
