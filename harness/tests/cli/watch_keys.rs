//! The keys of `--watch`, on a real terminal.

use std::fs::File;
use std::io::Write;

use rustix::termios::{LocalModes, tcgetattr};

use crate::support::{CPJUDGE, TestDir, has_tools, open_terminal, wait_until};

const OVERFLOWS: &str = "#include <stdio.h>
int main() { int n; scanf(\"%d\", &n); volatile int big = n * 2000000000; printf(\"%d\\n\", n % 7); }";

#[test]
fn keys_rerun_switch_the_build_start_stress_and_quit() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = TestDir::with_case("2", "2");
    dir.write("a.c", OVERFLOWS).write("input.spec", "n in 7..9").script("brute.sh", "cat");
    let (mut user, terminal) = open_terminal();
    let log = File::create(dir.path("../log")).unwrap();
    let mut command = dir.command(CPJUDGE);
    command.args(["test", "--watch"]).stdin(terminal.try_clone().unwrap());
    let mut judge = command.stderr(log.try_clone().unwrap()).stdout(log).spawn().unwrap();
    let mut seen = 0;
    let mut shown_after = |keys: &str| {
        user.write_all(keys.as_bytes()).unwrap();
        wait_until("a run has ended", || dir.read("../log")[seen..].contains("q quits"));
        let shown = dir.read("../log").split_off(seen);
        seen += shown.len();
        shown
    };
    assert!(shown_after("").contains("PASS"));
    assert!(shown_after("r").contains("PASS"));
    let debugged = shown_after("d");
    assert!(debugged.contains("overflow") && debugged.contains("--debug"), "{debugged}");
    assert!(shown_after("d").contains("PASS"));
    let searched = shown_after("s");
    assert!(searched.contains("saved") && searched.contains("1/2 passed"), "{searched}");
    user.write_all(b"q").unwrap();
    assert_eq!(judge.wait().unwrap().code(), Some(1));
    let modes = tcgetattr(&terminal).unwrap().local_modes;
    assert!(modes.contains(LocalModes::ICANON | LocalModes::ECHO));
}
