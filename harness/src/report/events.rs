//! The event stream. Programs rely on it: types and fields may be added, but never changed or removed.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::github::{self, command};
use super::line_writer::LineWriter;
use super::{Destination, Run, json};
use cpjudge_core::model::{CaseKey, CaseResult, Entry, Event, Outcome, Sink};

const SCHEMA: u32 = 1;

/// The events of one command, which may hold many runs.
pub struct EventStream {
    writer: LineWriter,
    run: u64,
    /// The cases that have had their event while their entry has not. Two problems can share an id.
    sent: BTreeMap<CaseKey, usize>,
}

#[derive(Serialize)]
struct Line<'a> {
    r#type: &'a str,
    run: u64,
    #[serde(flatten)]
    fields: Value,
}

impl EventStream {
    pub fn open(place: &Destination) -> Result<Self> {
        Ok(Self { writer: LineWriter::open(place)?, run: 0, sent: BTreeMap::new() })
    }

    pub fn start(&mut self) {
        self.run += 1;
        self.sent.clear();
        self.send("start", json!({"schema": SCHEMA, "cpjudge": env!("CARGO_PKG_VERSION")}));
    }

    /// `is_outdated` is for a watched run that a change has cut short. `failure` is why some other
    /// report was not written.
    pub fn end(&mut self, run: &Run, is_outdated: bool, failure: Option<String>) -> Result<()> {
        let is_complete = run.is_complete() && !is_outdated && failure.is_none();
        let mut fields =
            json!({"passed": is_complete && run.exit_code() == 0, "complete": is_complete});
        if let Some(error) = run.ending.error.clone().or(failure).filter(|_| !is_outdated) {
            fields["error"] = error.into();
        }
        if !run.unstarted.is_empty() {
            fields["not_started"] = json!(run.unstarted);
        }
        if let Some(search) = run.search() {
            fields["hunt"] = json!(json::search(search));
        }
        self.send("end", fields);
        self.writer.flush()
    }

    /// Fails if its reader has gone away.
    pub fn ensure_read(&self) -> Result<()> {
        self.writer.ensure_read()
    }

    fn case(&self, entry: &Entry, name: &str, result: &CaseResult) {
        let mut fields = json!(json::case(name, result));
        fields["case"] = take(&mut fields, "name");
        self.send_about("case", entry, fields);
    }

    /// Merged cases, found ones and those that never started have had no event yet.
    fn result(&mut self, outcome: &Outcome) {
        for (name, result) in outcome.cases() {
            match self.sent.get_mut(&outcome.entry.key_of(name)) {
                Some(count @ 1..) => *count -= 1,
                _ => self.case(&outcome.entry, name, result),
            }
        }
        let mut fields = json!(json::problem(outcome));
        take(&mut fields, "id");
        take(&mut fields, "cases");
        self.send_about("result", &outcome.entry, fields);
    }

    fn send_about(&self, kind: &str, entry: &Entry, mut fields: Value) {
        fields["problem"] = entry.problem.id.clone().into();
        fields["solution"] = entry.solution_name().into();
        self.send(kind, fields);
    }

    fn send(&self, kind: &str, fields: Value) {
        let line = serde_json::to_string(&Line { r#type: kind, run: self.run, fields });
        let line = line.expect("the fields are an object");
        self.writer.write(if github::is_active() { command::defused_json(&line) } else { line });
    }
}

impl Sink for EventStream {
    fn emit(&mut self, event: Event<'_>) {
        match event {
            Event::Warning(text) => self.send("warning", json!({"message": text})),
            Event::Note(text) => self.send("note", json!({"message": text})),
            Event::Judging(entries) => {
                for entry in entries {
                    let names = entry.problem.tests.cases.iter().map(|case| &case.name);
                    self.send_about("plan", entry, json!({"cases": names.collect::<Vec<_>>()}));
                }
            }
            Event::CaseJudged { entry, case, result, .. } => {
                *self.sent.entry(entry.key_of(case)).or_default() += 1;
                self.case(entry, case, result);
            }
            Event::EntryJudged(outcome) | Event::Searched(_, outcome) => self.result(outcome),
            Event::Validated(validation) => {
                let mut fields = json!(json::validation(validation));
                fields["problem"] = take(&mut fields, "id");
                self.send("validation", fields);
            }
            _ => {}
        }
    }
}

fn take(object: &mut Value, key: &str) -> Value {
    object.as_object_mut().and_then(|fields| fields.remove(key)).unwrap_or_default()
}

/// Whether this is the start of a stream.
pub fn is_start(head: &str) -> bool {
    #[derive(Deserialize)]
    #[allow(dead_code, reason = "the fields only need to be there")]
    struct Start {
        r#type: String,
        schema: u32,
        cpjudge: String,
    }
    let first = head.lines().next().unwrap_or_default();
    serde_json::from_str::<Start>(first).is_ok_and(|start| start.r#type == "start")
}
