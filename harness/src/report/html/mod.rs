//! The HTML report: one page that holds no script and makes no request.
//!
//! `html!` escapes all that is spliced in. Text from outside also goes through `text` first, so
//! that controls and direction marks are spelled out.
//!
//! The templates are compiled, so no template engine adds to the launcher's size. Folding is
//! `<details>`, the filter is CSS, and `content-visibility` spares the browser the rows off screen.

mod entry;
mod evidence;
mod marks;
mod problem;
mod scores;

use std::io::Write;

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};

use super::github::{self, command};
use super::{Rerun, search, summary};
use crate::report::Run;
use cpjudge_core::model::Conclusion;
use cpjudge_core::text::plain;
use problem::Section;

const STYLES: [&str; 3] =
    [include_str!("page.css"), include_str!("rows.css"), include_str!("evidence.css")];

pub fn write(run: &Run, rerun: &Rerun, target: &mut dyn Write) -> Result<()> {
    let page = page(run, rerun).into_string();
    let page = if github::is_active() { command::defused_xml(&page) } else { page };
    Ok(writeln!(target, "{page}")?)
}

fn page(run: &Run, rerun: &Rerun) -> Markup {
    let style = STYLES.concat() + &marks::gauge_rules();
    let policy = format!(
        "default-src 'none'; style-src 'sha256-{}'; base-uri 'none'; form-action 'none'",
        BASE64_STANDARD.encode(Sha256::digest(&style))
    );
    let sections = Section::all_of(run);
    let budget = entry::Budget::new(&run.outcomes, rerun);
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(policy);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (headline(run)) " · cpjudge" }
                style { (PreEscaped(style)) }
            }
            body {
                (header(run, &sections))
                @if !sections.is_empty() {
                    .filter { label { input #only-failures type="checkbox"; "Only failures" } }
                }
                main {
                    @for section in &sections { (section.markup(&budget)) }
                    @if !sections.is_empty() && !sections.iter().any(Section::is_trouble) {
                        p.if-filtered.note { "Nothing failed." }
                    }
                }
            }
        }
    }
}

fn headline(run: &Run) -> &'static str {
    match run.conclusion() {
        _ if run.ending.interrupted.is_some() => "Interrupted",
        Conclusion::Passed | Conclusion::Excused => "Passed",
        Conclusion::Failed => "Failed",
        Conclusion::Incomplete | Conclusion::Undecided => "Could not be judged",
    }
}

fn header(run: &Run, sections: &[Section]) -> Markup {
    let summary = match (&run.ending.error, run.search(), &run.outcomes[..]) {
        (Some(_), ..) => String::new(),
        (None, Some(found), [outcome]) => {
            search::summary(found, outcome, run.ending.elapsed).join("\n")
        }
        _ => summary::line(run),
    };
    html! {
        header {
            p.note {
                "cpjudge " (env!("CARGO_PKG_VERSION"))
                @if let Some(record) = run.shard() { " · shard " (record.shard) }
                @if let Some(sandbox) = &run.sandbox { " · sandbox: " (sandbox.mode.name()) }
            }
            h1.(marks::tone(run.conclusion())) { (headline(run)) }
            @for line in plain(summary).lines() { p { (line) } }
            @if let Some(error) = &run.ending.error { (evidence::panel("error", &plain(error), None)) }
            @if run.sandbox.as_ref().is_some_and(cpjudge_exec::Enforcement::is_absent) {
                p.warning { "The system had no sandbox, so nothing confined the programs" }
            } @else {
                @for gap in run.sandbox.iter().flat_map(|sandbox| &sandbox.gaps) {
                    p.warning { "Despite the sandbox, a program could " (gap.description()) }
                }
            }
            @if sections.len() > 1 {
                nav aria-label="Problems" { @for section in sections { (section.link()) } }
            }
        }
    }
}
