//! `count`, which makes several cases of one rule.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const MOST: usize = 100;

/// The values of `{count}`, each with what it adds to the case's name. A rule without `count` is one case.
pub fn values(rule: &Value) -> Result<Vec<(Option<i64>, String)>> {
    let count = &rule["count"];
    if count.is_null() {
        return Ok(vec![(None, String::new())]);
    }
    let values = listed(count).context("`count` must be like `3`, `[1, 5]` or `2..=4`")?;
    ensure!((1..=MOST).contains(&values.len()), "`count` must give from 1 to {MOST} cases");
    let sorted: BTreeSet<i64> = values.iter().copied().collect();
    ensure!(sorted.len() == values.len(), "`count` has a number twice");
    let has_gap = sorted.iter().zip(sorted.iter().skip(1)).any(|(low, high)| low + 1 != *high);
    let widths = values.iter().map(|value| value.to_string().len());
    let width = widths.max().filter(|_| !has_gap).unwrap_or(0);
    Ok(values.into_iter().map(|value| (Some(value), format!("-{value:0width$}"))).collect())
}

/// A range is cut short once it is too long.
fn listed(count: &Value) -> Option<Vec<i64>> {
    let range = match count {
        Value::Array(items) => return items.iter().map(Value::as_i64).collect(),
        Value::String(text) => {
            let (first, last) = text.split_once("..=")?;
            first.parse().ok()?..=last.parse().ok()?
        }
        number => 1..=number.as_i64()?,
    };
    Some(range.take(MOST + 1).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn endings(count: &Value) -> Result<Vec<String>> {
        Ok(values(&json!({"count": count}))?.into_iter().map(|(_, ending)| ending).collect())
    }

    #[test]
    fn only_consecutive_numbers_are_padded() {
        assert_eq!(endings(&json!(10)).unwrap()[8..], ["-09", "-10"]);
        assert_eq!(endings(&json!("-1..=1")).unwrap(), ["--1", "-00", "-01"]);
        assert_eq!(endings(&json!([10, 1])).unwrap(), ["-10", "-1"]);
    }

    #[test]
    fn a_count_that_is_empty_huge_or_misspelt_is_refused() {
        for count in [json!(0), json!(i64::MAX), json!("2..=1"), json!("1..3"), json!([1, 1])] {
            assert!(endings(&count).is_err(), "{count}");
        }
    }
}
