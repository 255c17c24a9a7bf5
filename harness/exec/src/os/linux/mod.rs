mod crash;
mod files;
mod paths;

pub use files::*;
pub use paths::*;
