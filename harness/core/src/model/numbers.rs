//! Tolerances and scores as users write them.

use std::str::FromStr;

/// The error allowed in a real number: finite and not negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance(pub f64);

/// A checker's points: finite and not negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score(pub f64);

impl FromStr for Tolerance {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let error = not_negative(text).map(Self);
        Ok(error.ok_or("expected a finite number that is not negative, such as 1e-6")?)
    }
}

impl FromStr for Score {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(not_negative(text).map(Self).ok_or("expected a number of points, such as 100")?)
    }
}

fn not_negative(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}
