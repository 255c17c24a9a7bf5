//! The number of test cases, where it has no name.

use super::Rule;
use crate::statement::facts::{Fact, Side};

pub const RULES: &[Rule] = &[(
    r"(of|are|be|contains?|has|\() (?<amount>R )(test cases|testcases|cases|data sets|datasets) ",
    |phrase| match &phrase.bounds()?[..] {
        [bound] if bound.side == Side::Upper && !bound.is_strict => {
            Some(vec![Fact::MostCases(bound.limit.clone())])
        }
        _ => None,
    },
)];
