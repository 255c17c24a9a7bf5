//! What a checker's or an interactor's ending means under each protocol.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};

use super::score_file::{self, Feedback};
use super::{CheckResult, assertion, number, score_line};
use crate::model::{Award, Protocol, Score, Settings, Status, Stop, Time, Verdict};
use crate::text;
use cpjudge_exec::{Blob, Captured, Conversation, Speaker, describe_status};

const MESSAGE_ENDS: (u64, u64) = (1024, 512);
/// Programs that crash this way exit with 1 or 2, which testlib reads as WA and PE.
const CRASH_SIGNS: &[&str] = &[
    "Traceback (most recent call last)",
    "Exception in thread \"",
    "\ngoroutine ",
    "\n    at ",
    "Sanitizer:",
    ": runtime error: ",
    "Syntax error: ",
    "syntax error near",
];

const REJECTING_WORDS: &[&str] = &["wa", "wrong", "incorrect", "fail"];
const REJECTING_PHRASES: &[&str] = &[
    "wrong answer",
    "translate:wrong",
    "output is not correct",
    "output isn't correct",
    "mismatch",
];

/// Whether an interactor that ended so may still lead to AC, or to points.
pub fn may_accept(protocol: Protocol, run: &Captured) -> bool {
    let execution = &run.execution;
    if protocol == Protocol::Cms {
        let score = read_message(&run.stdout).and_then(|stdout| cms_score(&stdout));
        return execution.succeeded() && score.is_ok_and(|score| score > 0.0);
    }
    execution.stop.is_none()
        && matches!(
            (protocol, execution.status),
            (Protocol::Testlib, Status::Exited(0 | 7))
                | (Protocol::Icpc, Status::Exited(42))
                | (Protocol::Ahc, Status::Exited(0))
        )
}

/// For an interactor whose exit code accepts. A plain "wrong" may be a move of the game.
pub fn ensure_no_rejection(conversation: &Conversation) -> Result<()> {
    let last = conversation.lines.iter().rfind(|(speaker, _)| *speaker == Speaker::Interactor);
    let words = last.map(|(_, line)| text::plain(&line.bytes)).unwrap_or_default();
    ensure!(
        !words.to_lowercase().starts_with("wrong answer"),
        "the interactor's exit code means AC, but it said otherwise: {words}"
    );
    Ok(())
}

/// The line of a checker's message that rejects the output in words.
pub fn rejection_in(message: &str) -> Option<&str> {
    message.lines().map(str::trim).find(|line| {
        let line = line.to_lowercase();
        REJECTING_PHRASES.iter().any(|phrase| line.starts_with(phrase))
            || ["no", "false"].contains(&&*line)
            || REJECTING_WORDS.contains(&line.split([':', '.', '!']).next().unwrap_or_default())
    })
}

/// `who` is the program's role, and `feedback` the folder that ICPC programs write to. An error is
/// the program's own fault.
pub fn interpret(
    who: &str,
    run: &Captured,
    feedback: &Path,
    settings: &Settings,
) -> Result<CheckResult> {
    let stderr = read_message(&run.stderr)?;
    let stdout = read_message(&run.stdout)?;
    let limits = settings.checker_limits();
    let protocol = settings.checking.protocol;
    // As under `oj`. In a package's checker, an assertion guards against the judges' own mistakes.
    let may_assert =
        matches!(protocol, Protocol::Testlib | Protocol::Cph) && !settings.checking.is_official;
    if may_assert && let Some(claim) = assertion::failed_in(run) {
        return Ok(said(
            Verdict::WrongAnswer,
            &format!("the {who}'s assertion failed: {claim}"),
            None,
        ));
    }
    let decided = match (run.execution.stop, run.execution.status) {
        (Some(Stop::Memory | Stop::Stack), _) => Err(anyhow!("used more than {}", limits.memory)),
        (Some(Stop::Stdout | Stop::Stderr), _) => Err(anyhow!("wrote more than {}", limits.output)),
        (Some(Stop::Scratch), _) => Err(anyhow!("made too many files, or too large ones")),
        (Some(Stop::Processes), _) => Err(anyhow!("started too many processes or threads")),
        (Some(_), _) => {
            Err(anyhow!("did not end in time; `checker_time_limit` is {}", Time(limits.cpu)))
        }
        (None, status @ Status::Crashed(_)) => Err(anyhow!("was {}", describe_status(status))),
        (None, Status::Exited(0)) if assertion::has_lost_thread(run) => Err(anyhow!("crashed")),
        (None, Status::Exited(code)) => match protocol {
            Protocol::Testlib => testlib(code, &stdout, &stderr, settings.full_marks()),
            Protocol::Icpc => icpc(code, &stderr, feedback, settings),
            Protocol::Cms => cms(code, &stdout, &stderr, settings.case_settings.threshold),
            Protocol::Ahc => ahc(code, run, format!("{stdout}\n{stderr}").trim()),
            Protocol::Toj => toj(code, &stdout, &stderr, settings.full_marks()),
            Protocol::Cph => {
                let verdict = if code == 0 { Verdict::Accepted } else { Verdict::WrongAnswer };
                Ok(said(verdict, format!("{stdout}\n{stderr}").trim(), None))
            }
        },
    };
    let decided = match settings.checking.objective {
        Some(_) => decided.and_then(|checked| {
            let mut scored = for_objective(checked, run, protocol)?;
            // A score drops the message, but words against it must be heard. A tester's stdout is
            // the solution's.
            let own_stdout = Some(&stdout).filter(|_| settings.checking.interactor.is_none());
            let objection = own_stdout.into_iter().chain([&stderr]).find_map(|it| rejection_in(it));
            scored.message = scored.message.or(objection.map(Into::into));
            Ok(scored)
        }),
        None => decided,
    };
    decided.map_err(|fault| anyhow!(format!("the {who} {fault}\n{stderr}").trim_end().to_owned()))
}

/// No score is a full one, so any that is given accepts the output.
fn for_objective(checked: CheckResult, run: &Captured, protocol: Protocol) -> Result<CheckResult> {
    Ok(match (checked.score, protocol) {
        (Some(score), Protocol::Testlib | Protocol::Cms)
            if protocol == Protocol::Testlib || score.value() > 0.0 =>
        {
            said(Verdict::Accepted, "", Some(score))
        }
        (None, _) if checked.verdict == Verdict::Accepted => {
            printed_score(run, checked.message.as_deref().unwrap_or_default())?.unwrap_or(checked)
        }
        _ => checked,
    })
}

/// A rejection stands, even if a score for the earlier part follows it.
fn printed_score(run: &Captured, message: &str) -> Result<Option<CheckResult>> {
    let scores =
        [score_line::scores_in(&run.stderr)?, score_line::scores_in(&run.stdout)?].concat();
    let score = scores.iter().find(|score| **score <= 0.0).or(scores.last());
    Ok(score.map(|score| score_line::judged(*score, message)))
}

fn ahc(code: i32, run: &Captured, message: &str) -> Result<CheckResult> {
    match (code, printed_score(run, message)?) {
        (0, Some(checked)) => Ok(checked),
        (0, None) => bail!("printed no line `Score = N`"),
        (1, _) if !CRASH_SIGNS.iter().any(|sign| message.contains(sign)) => {
            Ok(said(Verdict::WrongAnswer, message, None))
        }
        _ => bail!("exited with code {code}"),
    }
}

fn testlib(code: i32, stdout: &str, stderr: &str, full: Option<Score>) -> Result<CheckResult> {
    // Checkers written for other tools print their message on stdout.
    let message = if stderr.is_empty() { stdout } else { stderr };
    let own_words = if code == 0 { stderr } else { assertion::before_rejection(stderr) };
    let after = |prefix: &str| own_words.lines().rev().find_map(|line| line.strip_prefix(prefix));
    let has_crashed = CRASH_SIGNS.iter().any(|sign| own_words.contains(sign));
    ensure!(code == 0 || !has_crashed, "crashed");
    // A partial score is also the exit code, so it can look like any other verdict.
    if let Some((points, _)) = after("partially correct (").and_then(|rest| rest.split_once(')')) {
        let points = parse_score(points)?;
        let is_full = full == Some(Score(points));
        let verdict = if is_full { Verdict::Accepted } else { Verdict::WrongAnswer };
        return Ok(said(verdict, message, Some(Award::Points(points))));
    }
    let verdict = match code {
        0 => {
            let word = first_word(stdout);
            let is_score =
                number::parse(word.as_bytes()).is_some_and(|score| (0.0..1.0).contains(&score));
            ensure!(!is_score, "exited with 0 but printed the score {word}; is it --protocol cms?");
            let rejects = |text| REJECTING_WORDS.contains(&&*first_word(text));
            let last_line = stderr.lines().next_back().unwrap_or_default();
            ensure!(
                !rejects(stdout) && !rejects(last_line),
                "exited with 0, which means AC, but said otherwise: {stdout}"
            );
            Verdict::Accepted
        }
        1 => Verdict::WrongAnswer,
        2 | 4 | 8 => Verdict::PresentationError,
        3 => bail!("reported a failure of its own"),
        7 => {
            let points = after("points ").unwrap_or(message).split_whitespace().next();
            return Ok(scored(parse_score(points.unwrap_or_default())?, full, message));
        }
        42 | 43 => bail!("exited with code {code}; is it --protocol icpc?"),
        _ => bail!("exited with code {code}, which is not a verdict under the testlib protocol"),
    };
    Ok(said(verdict, message, None))
}

fn first_word(text: &str) -> String {
    let word = text.split_whitespace().next().unwrap_or_default();
    word.trim_end_matches([':', '.', ',', '!']).to_lowercase()
}

/// Points have no fixed scale, so above 1 nobody can tell full marks without being told.
fn scored(points: f64, full: Option<Score>, message: &str) -> CheckResult {
    if full.is_none() && points > 1.0 {
        let message = format!(
            "{message}; set --full-score to tell whether that is full marks, or --objective"
        );
        return said(Verdict::Unchecked, &message, Some(Award::Points(points)));
    }
    let is_full = points >= full.map_or(1.0, |full| full.0);
    said(
        if is_full { Verdict::Accepted } else { Verdict::WrongAnswer },
        message,
        Some(Award::Points(points)),
    )
}

fn icpc(code: i32, stderr: &str, feedback: &Path, settings: &Settings) -> Result<CheckResult> {
    let read = |name: &str| {
        let path = feedback.join(name);
        let file = Blob::open_made(&path)?;
        // To pass over a score file would give full marks.
        let is_odd = file.is_none() && path.symlink_metadata().is_ok();
        ensure!(!is_odd, "left a {name} that is not a regular file");
        file.map(|blob| read_message(&blob)).transpose()
    };
    let message = read("judgemessage.txt")?.or(read("teammessage.txt")?).unwrap_or(stderr.into());
    let verdict = match code {
        42 => Verdict::Accepted,
        43 => Verdict::WrongAnswer,
        _ => bail!("exited with code {code}; under the icpc protocol only 42 and 43 are verdicts"),
    };
    let wants_next_pass = read("nextpass.in")?.is_some();
    if wants_next_pass {
        ensure!(
            settings.checking.passes.is_some(),
            "asked for another pass, but the problem has only one"
        );
        ensure!(code == 42, "rejected the output, yet asked for another pass");
    }
    let (points, share) = (read("score.txt")?, read("score_multiplier.txt")?);
    let feedback = Feedback { has_accepted: code == 42, wants_next_pass, points, share };
    let award = score_file::award(&feedback, settings)?;
    Ok(said(verdict, &message, award))
}

fn cms(code: i32, stdout: &str, stderr: &str, threshold: Option<f64>) -> Result<CheckResult> {
    ensure!(code == 0, "exited with code {code}; under the cms protocol it must exit with 0");
    let score = cms_score(stdout)?;
    if let Some(most) = threshold.filter(|_| score > 0.0) {
        let passes = score <= most;
        let verdict = if passes { Verdict::Accepted } else { Verdict::WrongAnswer };
        let message = format!("the outcome is {score}, and the threshold {most}\n{stderr}");
        return Ok(said(verdict, message.trim_end(), Some(Award::Fraction(passes.into()))));
    }
    ensure!(score <= 1.0, "gave the score {score}; under the cms protocol the most is 1");
    let (first, rest) = stderr.split_at(stderr.find('\n').unwrap_or(stderr.len()));
    let first = match first.trim_end() {
        "translate:success" => "output is correct",
        "translate:wrong" => "output is not correct",
        "translate:partial" => "output is partly correct",
        message => message,
    };
    // CMS reads no further than the score, but the user should see what follows it.
    let unread = stdout.split_once('\n').map_or("", |(_, unread)| unread);
    let checked = scored(score, None, format!("{first}{rest}\n{unread}").trim());
    Ok(CheckResult { score: Some(Award::Fraction(score)), ..checked })
}

/// The exit code decides, unless a line `SCALE;SCORE;VERDICT` says more.
fn toj(code: i32, stdout: &str, stderr: &str, full: Option<Score>) -> Result<CheckResult> {
    ensure!(code == 0 || !CRASH_SIGNS.iter().any(|sign| stderr.contains(sign)), "crashed");
    let (scale, score, word) = match stdout.split(';').collect::<Vec<_>>()[..] {
        [""] => ("", "", ""),
        [_] => return cms(code, stdout, stderr, None),
        [scale, score, word] => (scale, score, word),
        _ => bail!("printed `{stdout}` in place of a line such as `CMS;1.0;AC`"),
    };
    let is_right = match word {
        "AC" | "PC" => true,
        "WA" | "RE" | "RESIG" | "TLE" | "MLE" | "OLE" | "CE" | "CLE" => false,
        "IE" | "SJE" => bail!("reported a failure of its own"),
        _ => code == 0,
    };
    let score = (!score.is_empty()).then(|| parse_score(score)).transpose()?;
    let award = match (scale, score.filter(|_| is_right)) {
        ("CMS", Some(share)) => Some((Award::Fraction(share.min(1.0)), share >= 1.0)),
        ("CF", Some(points)) => Some((Award::Points(points), full.is_none_or(|it| points >= it.0))),
        _ => None,
    };
    let is_full = is_right && word != "PC" && award.is_none_or(|(_, is_full)| is_full);
    let verdict = if is_full { Verdict::Accepted } else { Verdict::WrongAnswer };
    Ok(said(verdict, stderr, award.map(|(award, _)| award)))
}

fn cms_score(stdout: &str) -> Result<f64> {
    parse_score(stdout.lines().next().unwrap_or_default())
}

fn parse_score(text: &str) -> Result<f64> {
    let score = text.parse::<Score>().map_err(|_| anyhow!("gave `{text}` in place of a score"))?;
    Ok(score.0)
}

fn said(verdict: Verdict, message: &str, score: Option<Award>) -> CheckResult {
    let message = match (message, verdict) {
        ("", Verdict::Accepted) => None,
        ("", _) => Some("rejected, with no message".into()),
        _ => Some(message.into()),
    };
    CheckResult { verdict, message, score, mismatch: None }
}

fn read_message(file: &Blob) -> Result<String> {
    Ok(text::plain(file.excerpt(MESSAGE_ENDS.0, MESSAGE_ENDS.1)?.joined()).trim().into())
}
