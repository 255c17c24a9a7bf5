//! The small signs that recur all over the page. None relies on colour alone.

use std::fmt::{Display, Write};

use maud::{Markup, html};

use crate::report::style;
use cpjudge_core::model::{Conclusion, Limits, Time, Usage, Verdict};
use cpjudge_core::text::{escape, plain};

/// The lengths that a gauge can have.
const STEPS: u32 = 50;
/// The share of a limit from which a gauge warns.
const NEAR: f64 = 0.8;

/// The class that sets a colour.
pub fn tone(conclusion: Conclusion) -> &'static str {
    match conclusion {
        Conclusion::Passed => "good",
        Conclusion::Excused | Conclusion::Incomplete => "quiet",
        Conclusion::Failed => "bad",
        Conclusion::Undecided => "doubtful",
    }
}

pub fn verdict_tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "good",
        Verdict::Skipped => "quiet",
        Verdict::JudgeError | Verdict::Unchecked => "doubtful",
        _ => "bad",
    }
}

pub fn badge(conclusion: Conclusion) -> Markup {
    html! { b.badge.(tone(conclusion)) { (plain(style::label(conclusion)).trim_end()) } }
}

pub fn verdict(verdict: Verdict) -> Markup {
    html! { b.verdict.(verdict_tone(verdict)) { (verdict) } }
}

/// A name that wraps after a slash before it wraps anywhere else.
pub fn path(name: &str) -> Markup {
    html! {
        @for (index, piece) in escape(name).split('/').enumerate() {
            @if index > 0 { "/" wbr; }
            (piece)
        }
    }
}

/// Time and memory against their limits; nothing, for what did not run.
pub fn gauges(usage: Usage, limits: &Limits) -> Markup {
    html! {
        @if !usage.wall.is_zero() {
            (gauge(Time(usage.cpu), usage.cpu.div_duration_f64(limits.cpu)))
            (gauge(usage.memory, usage.memory.0 as f64 / limits.memory.0 as f64))
        }
    }
}

fn gauge(figure: impl Display, share: f64) -> Markup {
    let length = ((share * f64::from(STEPS)).ceil() as u32).min(STEPS);
    html! {
        span.gauge.{ "g" (length) }.bad[share >= 1.0].doubtful[(NEAR..1.0).contains(&share)] {
            (figure)
        }
    }
}

/// A class for each length, because the page's policy allows no `style` attribute.
pub fn gauge_rules() -> String {
    (0..=STEPS).fold(String::new(), |mut rules, length| {
        let _ = write!(rules, ".g{length}{{--share:{}%}}", length * 100 / STEPS);
        rules
    })
}
