//! The variables that a confined program gets. docs/reference/sandbox.md lists them too.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{CString, OsString};
use std::io;
use std::path::Path;

use crate::{Program, Sandbox};

/// They say where programs and libraries are, and which version to use. None holds a secret.
const PASSED_ON: &[&str] = &[
    "PATH",
    "HOME",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "LD_LIBRARY_PATH",
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "DEVELOPER_DIR",
    "SDKROOT",
    "JAVA_HOME",
    "CLASSPATH",
    "GOROOT",
    "GOFLAGS",
    "GOARCH",
    "GOAMD64",
    "PYTHONPATH",
    "PYTHONHOME",
    "PYTHONUSERBASE",
    "NODE_PATH",
    "RUSTUP_HOME",
    "RUSTUP_TOOLCHAIN",
    "PYENV_VERSION",
    "NODENV_VERSION",
];

/// They say where to keep temporary files and caches, and the usual places cannot be written.
const POINTED_AT_SCRATCH: &[&str] = &["TMPDIR", "XDG_CACHE_HOME"];

/// All the variables of `program`, as `execve` takes them.
pub fn of(program: &Program, scratch: &Path) -> io::Result<Vec<CString>> {
    let mode = program.confinement.mode;
    let mut variables = BTreeMap::<OsString, OsString>::new();
    if mode == Sandbox::Off {
        variables.extend(env::vars_os());
    } else {
        variables
            .extend(PASSED_ON.iter().filter_map(|name| Some((name.into(), env::var_os(name)?))));
        variables.extend(POINTED_AT_SCRATCH.iter().map(|name| (name.into(), scratch.into())));
        // It would keep to `~/.ccache`, if that exists.
        variables.insert("CCACHE_DISABLE".into(), "1".into());
    }
    if mode == Sandbox::Strict {
        variables.insert("HOME".into(), scratch.into());
    }
    variables.extend(program.env.iter().map(|(name, value)| (name.into(), value.clone())));
    let assignment = |(name, value): (OsString, OsString)| {
        Ok(CString::new([name.as_encoded_bytes(), b"=", value.as_encoded_bytes()].concat())?)
    };
    variables.into_iter().map(assignment).collect()
}
