//! Joins the shards of one run into the run that a single machine would have had.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};

use crate::model::{
    Allowances, CaseResult, Enforcement, EntryRecord, Event, Group, Outcome, Record, Sink, Time,
    Verdict,
};

/// Each record comes with the name of its file.
pub fn run(mut shards: Vec<(String, Record)>, sink: &mut dyn Sink) -> Result<()> {
    shards.sort_by_key(|(_, record)| record.shard.index);
    ensure_one_whole_run(&shards)?;
    let records = || shards.iter().map(|(_, record)| record);
    let first = &shards[0].1;
    let allowances = Allowances { partial: false, ..first.allowances };
    let mut has_stopped = false;
    let mut warned = None;
    let mut outcomes = Vec::new();
    for (index, entry) in first.entries.iter().enumerate() {
        let parts: Vec<&EntryRecord> = records().map(|record| &record.entries[index]).collect();
        if let Some(other) = parts.iter().find(|part| part.time_limit != entry.time_limit)
            && warned.replace(&entry.id) != Some(&entry.id)
        {
            sink.warn(&format!(
                "{}: the shards derived different time limits, {} and {}; give --time-limit",
                entry.id,
                Time(entry.time_limit),
                Time(other.time_limit)
            ));
        }
        // A compiler that only some machines lack must not excuse what failed on the others.
        let errors = || parts.iter().filter_map(|part| part.setup_error.as_ref());
        let error = (errors().find(|error| error.verdict() != Verdict::Skipped))
            .or(errors().next().filter(|_| errors().count() == parts.len()));
        let mut results = results(&parts)?;
        for result in &mut results {
            if has_stopped || error.is_some() {
                *result = CaseResult::skipped();
            }
            has_stopped |= first.fail_fast && result.verdict.is_failure();
        }
        has_stopped |= first.fail_fast && error.is_some();
        // Each shard has looked inside its own first failure.
        let later_failures =
            results.iter_mut().filter(|result| result.verdict.is_failure()).skip(1);
        later_failures.for_each(|result| result.failing_case = None);
        let mut recorded = |group: &Group, _: &_| {
            let grade = parts.iter().find_map(|part| part.grades.get(&group.name).cloned());
            grade.or_else(|| Some(Err("no shard has run the grader".into())))
        };
        let entry = entry.entry(error.cloned());
        outcomes.push(Outcome::graded(entry, results, allowances, &mut recorded));
    }
    sink.emit(Event::Judging(
        &outcomes.iter().map(|outcome| outcome.entry.clone()).collect::<Vec<_>>(),
    ));
    let caveats = outcomes.iter().flat_map(|outcome| &outcome.caveat);
    let warnings = records().flat_map(|record| &record.warnings).chain(caveats);
    let mut said = HashSet::new();
    warnings.filter(|warning| said.insert(*warning)).for_each(|warning| sink.warn(warning));
    for outcome in &outcomes {
        sink.emit(Event::EntryJudged(outcome));
    }
    let sandbox = records().map(|record| record.sandbox.clone()).reduce(Enforcement::weakest);
    if let Some(sandbox) = &sandbox {
        sink.emit(Event::Confined(sandbox));
    }
    first.validations.iter().for_each(|validation| sink.emit(Event::Validated(validation)));
    sink.emit(Event::Merged(records().map(|record| record.elapsed).max().unwrap_or_default()));
    Ok(())
}

fn ensure_one_whole_run(shards: &[(String, Record)]) -> Result<()> {
    let (first_file, first) = shards.first().context("there is no report to merge")?;
    let sizes =
        |record: &Record| record.entries.iter().map(|entry| entry.cases.len()).collect::<Vec<_>>();
    for (file, other) in shards {
        let (ours, theirs) = (&first.fingerprint, &other.fingerprint);
        let differences = [
            (first.shard.count != other.shard.count, "numbers of shards"),
            (ours.problems != theirs.problems, "problems or solutions"),
            (ours.cases != theirs.cases || sizes(first) != sizes(other), "cases"),
            (ours.solutions != theirs.solutions, "solutions"),
            (ours.settings != theirs.settings, "settings"),
        ];
        if let Some((_, what)) = differences.iter().find(|(differs, _)| *differs) {
            bail!(
                "{first_file} and {file} are not shards of one run: they have different {what}, or \
                 come from different versions of cpjudge"
            );
        }
    }
    for (index, entry) in first.entries.iter().enumerate() {
        let mut built = shards
            .iter()
            .filter_map(|(file, record)| Some((file, record.entries[index].code.as_ref()?)));
        if let Some((file, code)) = built.next()
            && let Some((other, _)) = built.find(|other| other.1 != code)
        {
            bail!(
                "{file} and {other} are not shards of one run: they ran different code for {}; a \
                 module, a header, a library or a flag differs",
                entry.id
            );
        }
    }
    if let Some(pair) =
        shards.windows(2).find(|pair| pair[0].1.shard.index == pair[1].1.shard.index)
    {
        bail!("shard {} is repeated: {} and {}", pair[0].1.shard, pair[0].0, pair[1].0);
    }
    let count = first.shard.count;
    let missing =
        (1..=count).filter(|&index| shards.iter().all(|shard| shard.1.shard.index != index));
    let missing: Vec<String> = missing.map(|index| format!("{index}/{count}")).collect();
    ensure!(missing.is_empty(), "the report is missing for shard {}", missing.join(", "));
    Ok(())
}

/// Exactly one shard has judged each case.
fn results(parts: &[&EntryRecord]) -> Result<Vec<CaseResult>> {
    let result = |index: usize| {
        let mut found = parts.iter().filter_map(|part| part.cases[index].result.as_ref());
        let (id, name) = (&parts[0].id, &parts[0].cases[index].name);
        match (found.next(), found.next()) {
            (Some(result), None) => Ok(result.clone()),
            _ => bail!("{id}: case {name} is not in exactly one shard"),
        }
    };
    (0..parts[0].cases.len()).map(result).collect()
}
