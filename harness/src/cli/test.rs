//! `cpjudge test`.

use anyhow::{Result, ensure};
use clap::ArgMatches;

use super::hunting;
use super::options::{self, Building, Jobs, Judging};
use super::reports::Reports;
use super::sharding::{Sharding, Work};
use super::targets::Targets;
use super::watch::Watch;
use crate::report::{Rerun, Terminal};
use cpjudge_core::build::{self, Builder};
use cpjudge_core::hunt::{self, Duel};
use cpjudge_core::judge::{self, Bless};
use cpjudge_core::load::spec;
use cpjudge_core::model::{Allowances, Case, Entry, Outcome, Plan, Run, Settings, Sink, Verdict};
use cpjudge_exec as exec;

const EXAMPLES: &str = "Examples:
  cpjudge test a.cpp                           your solution on the tests beside it
  cpjudge test a.cpp --watch                   the same, on every save
  cpjudge test a.cpp b.py --tests tests.zip    two solutions on any tests
  cpjudge test maze --solution a.cpp           your solution on a problem of the workspace
  cpjudge test                                 every solver of the workspace";

/// Judge solutions on their tests
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    #[command(flatten)]
    targets: Targets,
    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    /// Judge again whenever the solution, a file that it includes, or a test changes
    #[arg(long, short, conflicts_with_all = ["bless", "shard"])]
    watch: bool,
    /// Let a case that has no answer pass if the solution runs well
    #[arg(long)]
    allow_unchecked: bool,
    /// Trust the solution: save its output where an answer is missing
    #[arg(long, conflicts_with = "shard")]
    bless: bool,
    /// With --bless, replace the answers that exist too
    #[arg(long, requires = "bless")]
    overwrite: bool,
    #[command(flatten)]
    sharding: Sharding,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    building: Building,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: &Args, given: &ArgMatches, terminal: &mut Terminal) -> Result<u8> {
    let _launcher = exec::HeadStart::take();
    let mut rerun = Rerun { options: options::as_typed(given) };
    rerun.options.extend(args.allow_unchecked.then(|| "--allow-unchecked".into()));
    // Kept from run to run, as finding a compiler can take longer than all the rest.
    let mut builder = None;
    let mut once = |watch: Option<&mut Watch>, terminal: &mut Terminal| {
        let cancel = watch.as_ref().map(|it| it.token()).unwrap_or_default();
        args.reports.write_for(&rerun, &cancel, terminal, |terminal| {
            let builder = match &mut builder {
                Some(builder) => builder,
                none => {
                    let sandbox = args.judging.confining.enforcement(terminal)?;
                    none.insert(Builder::new(args.building.options(), sandbox, args.jobs.count()))
                }
            };
            builder.start_over(&cancel);
            judge(args, &rerun, builder, watch, terminal)
        })
    };
    if !args.watch {
        return once(None, terminal);
    }
    let watch = Watch::new(&args.targets, &args.reports.files())?;
    watch.repeat(terminal, |watch, terminal| once(Some(watch), terminal))
}

fn judge(
    args: &Args,
    rerun: &Rerun,
    builder: &mut Builder,
    mut watch: Option<&mut Watch>,
    terminal: &mut Terminal,
) -> Result<Run> {
    let flags = Settings { debug: args.building.debug, ..args.judging.settings(terminal) };
    let jobs = args.jobs.count();
    let plans = args.targets.plans(&flags, &args.reports.files(), builder, jobs, terminal)?;
    if let Some(watch) = &mut watch {
        watch.add_plans(&plans)?;
        let built = builder.build(build::source_sets(&plans), terminal);
        watch.add_sources(builder).and(built)?;
    }
    let options = judge::Options {
        cancel: builder.cancel().clone(),
        jobs,
        fail_fast: args.fail_fast,
        allowances: Allowances { unchecked: args.allow_unchecked, ..Allowances::default() },
        bless: args.bless(&plans)?,
        suspects: watch.as_ref().map(|it| it.failed.clone()).unwrap_or_default(),
    };
    let work = Work { plans, flags: &flags, options, rerun };
    let run = args.sharding.judge(work, builder, terminal, |outcome, builder, sink| {
        if let Err(error) = name_failing_case(outcome, builder, sink)
            && !builder.cancel().is_cancelled()
        {
            sink.warn(&format!("cannot tell which of the input's cases fails: {error:#}"));
        }
    })?;
    if let Some(watch) = watch {
        watch.remember(&run.outcomes);
    }
    Ok(Run { may_be_empty: run.may_be_empty || args.targets.changed.is_given(), ..run })
}

/// Looks inside the first failing input, if a spec says where its cases are. Time and memory add
/// up over the cases, so no single one is blamed for those.
fn name_failing_case(
    outcome: &mut Outcome,
    builder: &mut Builder,
    sink: &mut dyn Sink,
) -> Result<()> {
    let Entry { problem, programs, .. } = &outcome.entry;
    let failing =
        problem.cases.iter().zip(&mut outcome.results).find(|it| it.1.verdict.is_failure());
    let (Some((case, result)), Some(file), Ok(programs)) = (failing, &problem.spec, programs)
    else {
        return Ok(());
    };
    let is_of_one_case = matches!(
        result.verdict,
        Verdict::WrongAnswer | Verdict::PresentationError | Verdict::RuntimeError
    );
    let spec = spec::read(file)?;
    if is_of_one_case && spec.most_cases() > Some(1) && !builder.cancel().is_cancelled() {
        let reference = match programs.interactor {
            None => hunting::reference(problem, None, builder, sink)?,
            Some(_) => None,
        };
        let duel = Duel {
            cancel: builder.cancel().clone(),
            settings: problem.settings.clone(),
            programs,
            reference: reference.as_ref(),
        };
        result.culprit = hunt::first_failing_case(&duel, &spec, case, result)?.map(Box::new);
    }
    Ok(())
}

impl Args {
    fn bless(&self, plans: &[Plan]) -> Result<Bless> {
        if !self.bless {
            return Ok(Bless::Nothing);
        }
        let bless = if self.overwrite { Bless::Everything } else { Bless::Missing };
        for Plan { problem, solution, .. } in plans {
            ensure!(problem.package.root.is_none(), "--bless never writes into a package");
            ensure!(*solution == plans[0].solution, "--bless needs one solution, not several");
            let (packed, loose): (Vec<&Case>, Vec<&Case>) =
                problem.cases.iter().partition(|case| problem.is_unpacked(&case.input));
            ensure!(
                packed.iter().all(|case| !loose.is_empty() && !bless.covers(&case.answer)),
                "--bless cannot write into {}; unpack it",
                problem.id
            );
            ensure!(
                problem.settings.interactor.is_none(),
                "--bless is not for interactive problems"
            );
        }
        Ok(bless)
    }
}
