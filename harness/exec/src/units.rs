//! Times and sizes as users write and read them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A span of time. As text, a bare number is seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub Duration);

/// A number of bytes. As text, a bare number is MiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Size(pub u64);

impl Size {
    pub const fn mib(mebibytes: u64) -> Self {
        Self(mebibytes << 20)
    }
}

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let seconds = quantity(text, |unit| match unit {
            "" | "s" | "sec" | "second" | "seconds" => Some(1.0),
            "ms" => Some(1e-3),
            _ => None,
        })
        .ok_or("expected a time such as 2s, 500ms or 2")?;
        if !(0.001..=86_400.0).contains(&seconds) {
            return Err("a time must lie between 1 ms and 24 hours".into());
        }
        Ok(Self(Duration::from_micros((seconds * 1e6).round() as u64)))
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // Statements say MB and mean MiB, so both are powers of two.
        let bytes = quantity(text, |unit| match unit {
            "b" => Some(1.0),
            "k" | "kb" | "kib" => Some(1024.0),
            "" | "m" | "mb" | "mib" | "megabytes" => Some(1024.0 * 1024.0),
            "g" | "gb" | "gib" => Some(1024.0 * 1024.0 * 1024.0),
            _ => None,
        })
        .ok_or("expected a size such as 256MiB, 64KiB or 256")?;
        if !(1.0..=Self::mib(1 << 20).0 as f64).contains(&bytes) {
            return Err("a size must lie between 1 byte and 1024 GiB".into());
        }
        Ok(Self(bytes.round() as u64))
    }
}

/// A number times the value of the unit after it.
fn quantity(text: &str, unit_value: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let text = text.trim();
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = text[number.len()..].to_ascii_lowercase();
    Some(number.trim().parse::<f64>().ok()? * unit_value(&unit)?)
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let milliseconds = self.0.as_secs_f64() * 1e3;
        formatter.pad(&match milliseconds {
            ..10.0 => format!("{} ms", rounded(milliseconds, 1)),
            ..999.5 => format!("{milliseconds:.0} ms"),
            _ => format!("{} s", rounded(milliseconds / 1e3, 2)),
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kibibytes = self.0 as f64 / 1024.0;
        formatter.pad(&match kibibytes {
            ..1.0 => format!("{} B", self.0),
            ..1024.0 => format!("{} KiB", rounded(kibibytes, 1)),
            _ => format!("{} MiB", rounded(kibibytes / 1024.0, 1)),
        })
    }
}

fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (value * scale).round() / scale
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_read_as_people_write_them() {
        for (text, milliseconds) in [("2", 2000), ("2s", 2000), ("500ms", 500), (" 1.5 S", 1500)] {
            assert_eq!(text.parse(), Ok(Time(Duration::from_millis(milliseconds))));
        }
        for (text, kib) in [("256", 262_144), ("256 MB", 262_144), ("64KiB", 64), ("1g", 1 << 20)] {
            assert_eq!(text.parse(), Ok(Size(kib << 10)));
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "0", "-1", "nan", "inf", "1e400", "2 weeks", "1,5", "ms"] {
            assert!(text.parse::<Time>().is_err(), "{text}");
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }
}
