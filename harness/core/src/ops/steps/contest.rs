//! The problems of a contest's folder, each with its own solution.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::load::contest::{self, Contents, Member};
use crate::load::{self, Workspace};
use crate::model::{Event, Layer, Loaded, Problem, ProblemError, Sink, Solution};

/// Where each problem's tests lie would drown the results.
struct WithoutNotes<'a>(&'a mut dyn Sink);

impl Sink for WithoutNotes<'_> {
    fn emit(&mut self, event: Event<'_>) {
        if !matches!(event, Event::Note(_)) {
            self.0.emit(event);
        }
    }
}

/// What these folders and short names hold. `None` if any name is something else.
pub fn contents(names: &[PathBuf]) -> Result<Option<Contents>> {
    let here = [PathBuf::from(".")];
    let names = if names.is_empty() && !contest::is_workspace_meant() { &here } else { names };
    let workspace = Workspace::find();
    let is_id =
        |name: &Path| workspace.as_ref().is_some_and(|it| it.has_problem(&name.to_string_lossy()));
    if names.iter().any(|name| is_id(name) || (name.exists() && !name.is_dir())) {
        return Ok(None);
    }
    let mut all = Contents { is_contest: names.len() > 1, ..Contents::default() };
    for name in names {
        if let Some(member) = contest::member_named(name)? {
            all.members.push(member);
        } else if name.is_dir() {
            let Contents { members, is_contest, left_out } = Contents::of(name)?.nonempty(name)?;
            let is_prefixed = is_contest && names.len() > 1;
            all.members.extend(members.into_iter().map(|mut member| {
                if is_prefixed {
                    member.name = load::with_slashes(&name.join(&member.name));
                }
                member
            }));
            all.is_contest |= is_contest;
            all.left_out.extend(left_out);
        } else {
            return Ok(None);
        }
    }
    Ok((!names.is_empty()).then_some(all))
}

/// Each problem that is started. One that cannot be judged does not keep the others back.
pub fn load(contest: Contents, flags: &Layer, sink: &mut dyn Sink) -> Vec<(Loaded, Solution)> {
    contest.warn_of_left_out(sink);
    let (started, unstarted): (Vec<_>, Vec<_>) =
        contest.members.into_iter().partition(Member::is_started);
    let unstarted: Vec<String> = unstarted.into_iter().map(|member| member.name).collect();
    sink.emit(Event::Unstarted(&unstarted));
    let load = |member: Member| {
        let solution = member.solution();
        let file = solution.as_deref().unwrap_or(&member.place);
        let named = Solution::File(file.into());
        let near = |file: &Path| load::tests_near(Some(file), flags, &mut WithoutNotes(sink));
        let mut loaded = solution
            .and_then(near)
            .unwrap_or_else(|error| Err(ProblemError::new(Problem::default(), error)));
        let problem = loaded.as_mut().unwrap_or_else(|error| &mut error.partial);
        problem.id.clone_from(&member.name);
        (loaded, named)
    };
    started.into_iter().map(load).collect()
}
