//! The table of `cpjudge list`.

use anstyle::Style;

use super::style::STRONG;
use super::table;
use cpjudge_core::model::{Loaded, Problem, Settings, Time};
use cpjudge_core::text::escape;

pub fn rows(problems: &[Loaded]) -> Vec<String> {
    let heading = ["problem", "cases", "time", "memory", "title", "link"];
    let mut cells = vec![heading.map(|title| (STRONG, title.into())).to_vec()];
    cells.extend(problems.iter().map(Problem::known).map(|problem| {
        let limits = Settings::of(problem).limits(0);
        [
            escape(&problem.id),
            problem.cases.len().to_string(),
            Time(limits.cpu).to_string(),
            limits.memory.to_string(),
            escape(problem.title.as_deref().unwrap_or_default()),
            escape(problem.url.as_deref().unwrap_or_default()),
        ]
        .map(|text| (Style::new(), text))
        .to_vec()
    }));
    table::rows(&cells)
}
