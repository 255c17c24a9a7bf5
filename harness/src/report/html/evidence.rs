//! What explains a verdict: inputs, outputs, diffs, conversations and logs.

use maud::{Markup, html};

use crate::report::Rerun;
use crate::report::alignment::{self, Shown};
use crate::report::failure::{self, Part};
use cpjudge_core::model::{CaseResult, Conversation, Entry, Excerpt, Mismatch, SetupError, Size};
use cpjudge_core::text::{count, escape, plain};

/// The most that one panel holds. Only a build's log or a validator's complaints come near it.
const PANEL_BYTES: usize = 32 << 10;
/// A panel with more than this scrolls.
const SHORT_LINES: usize = 14;
const SHORT_BYTES: usize = 600;

pub fn of_case(entry: &Entry, name: &str, result: &CaseResult, rerun: &Rerun) -> Markup {
    html! {
        @for part in failure::parts(result) { (of_part(part)) }
        @if result.is_trouble() {
            @for (purpose, command) in rerun.commands(entry, name, result.verdict) {
                p.command { span.note { (purpose) } " " code { (command) } }
            }
        }
    }
}

pub fn of_setup_error(error: &SetupError) -> Markup {
    html! {
        p.message { (plain(&error.message)) }
        @if !error.log.is_empty() { (panel("log", &plain(error.log.joined()), None)) }
        @for row in error.next_step.iter().flat_map(|step| failure::next_step(step)) {
            (of_part(Part::Remark(row)))
        }
    }
}

/// Lines that are safe to show, under a title and a remark on what is missing.
pub fn panel(title: &str, lines: &str, remark: Option<&str>) -> Markup {
    html! { figure { (captioned(title, lines, remark)) } }
}

fn captioned(title: &str, lines: &str, remark: Option<&str>) -> Markup {
    let (shown, hidden) = lines.split_at(lines.floor_char_boundary(PANEL_BYTES));
    let cut = (!hidden.is_empty()).then(|| more(hidden.len() as u64));
    let is_long = shown.len() > SHORT_BYTES || shown.lines().count() > SHORT_LINES;
    html! {
        figcaption {
            (title)
            @for remark in cut.as_deref().into_iter().chain(remark) { " " span.note { (remark) } }
        }
        // A browser drops a newline that comes straight after `<pre>`.
        pre.scroller[is_long] tabindex=[is_long.then_some(0)] { samp { (shown) } }
    }
}

fn of_part(part: Part) -> Markup {
    match part {
        Part::Message(message) => {
            html! { p.message { (failure::message_rows(message).join("\n")) } }
        }
        Part::Remark(row) => html! { p.message { (plain(row)) } },
        Part::Source(location) => panel(&failure::place(location), &plain(&location.text), None),
        Part::Data(title, excerpt) => data(title, excerpt),
        Part::Conversation(lines) => conversation(lines),
        Part::Mismatch { mismatch, show_spaces } => diff(mismatch, show_spaces),
        Part::Stderr(stderr) => panel("stderr", &plain(stderr.joined()), None),
    }
}

fn data(title: &str, excerpt: &Excerpt) -> Markup {
    let lines: Vec<String> = excerpt.head.split(|&byte| byte == b'\n').map(escape).collect();
    let remark = match excerpt.size() - excerpt.head.len() as u64 {
        0 => excerpt.is_empty().then(|| "(empty)".into()),
        hidden => Some(more(hidden)),
    };
    html! { figure.data { (captioned(title, &lines.join("\n"), remark.as_deref())) } }
}

fn more(bytes: u64) -> String {
    format!("({} more is not shown)", Size(bytes))
}

fn conversation(conversation: &Conversation) -> Markup {
    html! {
        figure.data {
            figcaption {
                "conversation"
                span.note {
                    @if conversation.lines.is_empty() { " (neither side sent anything)" }
                    @if conversation.hidden_lines > 0 {
                        " (after " (count(conversation.hidden_lines, "earlier line")) ")"
                    }
                }
            }
            table.conversation {
                @for (speaker, line) in &conversation.lines {
                    tr.(if speaker.is_solution() { "solution" } else { "interactor" }) {
                        th scope="row" { (speaker.name()) }
                        td { (escape(&line.bytes)) (aside(failure::ending(line))) }
                    }
                }
            }
        }
    }
}

fn diff(mismatch: &Mismatch, show_spaces: bool) -> Markup {
    let alignment = alignment::of(mismatch, show_spaces);
    let gap = |text: Option<&String>| {
        html! {
            @if let Some(text) = text { tr { td.note colspan="4" { (text) } } }
        }
    };
    html! {
        figure {
            figcaption {
                "first difference "
                span.note { "at line " (mismatch.actual.line) ", column " (mismatch.actual.column) }
            }
            table.diff {
                thead {
                    tr { @for name in ["expected", "output"] { td {} th scope="col" { (name) } } }
                }
                (gap(alignment.above.as_ref()))
                @for block in &alignment.blocks {
                    @for index in 0..block.expected.len().max(block.actual.len()) {
                        tr {
                            (side(block.expected.get(index), block.differs.then_some("good")))
                            (side(block.actual.get(index), block.differs.then_some("bad")))
                        }
                    }
                }
                (gap(alignment.below.as_ref()))
            }
        }
    }
}

/// A line's number and its text, with the rest of the word at the mismatch marked.
fn side(line: Option<&Shown>, tone: Option<&str>) -> Markup {
    let Some(line) = line else { return html! { td.absent colspan="2" {} } };
    let word = line.after.char_indices().skip(1).find(|(_, character)| " ·".contains(*character));
    let marked = if line.has_focus { word.map_or(line.after.len(), |(end, _)| end) } else { 0 };
    let (marked, rest) = line.after.split_at(marked);
    html! {
        td.number { (line.number) }
        td class=[tone] {
            (aside(&line.start)) (line.before)
            @if !marked.is_empty() { mark { (marked) } }
            (rest) (aside(&line.end))
        }
    }
}

/// Our own words inside a program's line.
fn aside(text: &str) -> Markup {
    html! { @if !text.is_empty() { i.note { (text) } } }
}
