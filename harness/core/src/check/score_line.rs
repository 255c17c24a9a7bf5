//! Reads `Score = N`, as the tools of heuristic contests and many solutions print it.

use std::io;

use cpjudge_exec::Blob;

use super::{CheckResult, number};
use crate::model::{Award, Verdict};
use crate::text;

/// Only so many bytes at the end of a stream are searched.
const REACH: u64 = 1 << 20;

/// The scores in a stream, in order.
pub fn scores_in(stream: &Blob) -> io::Result<Vec<f64>> {
    let start = stream.size().saturating_sub(REACH);
    let tail = stream.read(start..stream.size())?;
    let lines = tail.split(|byte| b"\r\n".contains(byte)).skip(usize::from(start > 0));
    Ok(lines.filter_map(score_of).collect())
}

pub fn is_in(message: &str) -> bool {
    message.lines().any(|line| score_of(line.as_bytes()).is_some())
}

/// These tools exit with 0 whatever they find, and give a wrong output 0 or -1. Under `min`, that
/// would be the best score of all.
pub fn judged(score: f64, message: &str) -> CheckResult {
    if score > 0.0 {
        return CheckResult { score: Some(Award::Points(score)), ..CheckResult::accepted() };
    }
    let reason = format!("{message}\na score of {score} stands for a wrong output");
    CheckResult::new(Verdict::WrongAnswer, reason.trim_start())
}

fn score_of(line: &[u8]) -> Option<f64> {
    let line = text::plain(line).to_ascii_lowercase();
    let (name, value) = line.split_once(['=', ':'])?;
    let is_score = name.trim().trim_start_matches("[data]").trim_start() == "score";
    number::parse(value.trim().as_bytes()).filter(|_| is_score)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_line_is_a_score() {
        let text = "Score = 12\r\nbest score = 3\n score:1.5e3 \nScore = 4 in 2 s\n\
                    \x1b[32mScore = 7\x1b[0m\n[DATA] score = 8\nScore = nan\nScore = -1";
        let scores = scores_in(&Blob::from_bytes(text.as_bytes()).unwrap()).unwrap();
        assert_eq!(scores, [12.0, 1500.0, 7.0, 8.0, -1.0]);
    }
}
