//! The steps that several operations share.

pub mod best_scores;
pub mod case_filter;
pub mod changed;
pub mod contest;
pub mod environment;
mod generation;
pub mod inference;
pub mod judging;
pub mod keeping;
pub mod prepare;
pub mod search_tools;
pub mod self_test;
pub mod subject;
pub mod targets;
pub mod time_margins;
pub mod validate;
