//! The flags of the default output validator.

use anyhow::{Context, Result, bail};

use crate::model::{CompareMode, Comparison, Margin, Tolerance};

pub fn comparison(flags: &[String]) -> Result<Comparison> {
    let mut comparison = Comparison {
        mode: CompareMode::Tokens,
        ignore_case: true,
        margin: None,
        is_layout_wrong: true,
    };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        match flag.as_str() {
            "case_sensitive" => comparison.ignore_case = false,
            "space_change_sensitive" => comparison.mode = CompareMode::Exact,
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                let error = flags.next().and_then(|value| value.parse::<Tolerance>().ok());
                let Tolerance(error) = error.with_context(|| format!("`{flag}` needs a number"))?;
                let margin = comparison.margin.get_or_insert(Margin {
                    absolute: 0.0,
                    relative: 0.0,
                    covers_integers: true,
                });
                if !flag.contains("relative") {
                    margin.absolute = error;
                }
                if !flag.contains("absolute") {
                    margin.relative = error;
                }
            }
            _ => bail!("the default output validator has no flag `{flag}`"),
        }
    }
    Ok(comparison)
}
