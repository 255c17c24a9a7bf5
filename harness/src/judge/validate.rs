//! Checks a problem's inputs against its spec.

use std::path::Path;

use anyhow::Result;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use crate::exec;
use crate::load::spec;
use crate::model::{Case, Conclusion, Problem, Validation};

pub fn inputs(problems: &[&Problem], jobs: usize) -> Result<Vec<Validation>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    let with_spec = problems.iter().filter_map(|problem| Some((problem, problem.spec.as_ref()?)));
    Ok(pool.install(|| with_spec.map(|(problem, file)| by_spec(problem, file)).collect()))
}

fn by_spec(problem: &Problem, file: &Path) -> Validation {
    let mut validation = Validation {
        problem: problem.id.clone(),
        validator: spec::FILE_NAME.into(),
        checked: 0,
        invalid: Vec::new(),
        fault: None,
        conclusion: Conclusion::Undecided,
    };
    match spec::read(file) {
        Err(error) => validation.fault = Some(format!("{error:#}")),
        Ok(spec) => {
            let complaint = |case: &Case| match spec::read_input(&case.input) {
                Ok(text) => {
                    spec.read(&text).err().map(|it| format!("{}: {it}", problem.shown(&case.input)))
                }
                Err(error) => Some(format!("{error:#}")),
            };
            let cases = problem.cases.par_iter().filter(|_| exec::interruption().is_none());
            let results: Vec<_> =
                cases.map(|case| Some((case.name.clone(), complaint(case)?))).collect();
            validation.checked = results.len();
            validation.invalid = results.into_iter().flatten().collect();
            if validation.invalid.is_empty() {
                let is_whole = validation.checked == problem.cases.len();
                validation.conclusion =
                    if is_whole { Conclusion::Passed } else { Conclusion::Incomplete };
            }
        }
    }
    validation
}
