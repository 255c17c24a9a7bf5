//! The steps that several operations share.

pub mod case_filter;
pub mod changed;
pub mod environment;
pub mod inference;
pub mod judging;
pub mod prepare;
pub mod search_tools;
pub mod self_test;
pub mod subject;
pub mod targets;
pub mod validate;
