//! How much longer a browser takes over a huge HTML report than over a small one.

use std::process::Stdio;

use crate::race::{Bench, race, time};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --screenshot=page.png";

pub fn all_failing(bench: &Bench) -> bool {
    if bench.command("chromium").arg("--version").stderr(Stdio::null()).status().is_err() {
        println!("  chromium is missing");
        return false;
    }
    for count in [10, 10_000] {
        for number in 0..count {
            bench.write(&format!("{count}/{number}.in"), format!("{number} 1\n").repeat(400));
            bench.write(&format!("{count}/{number}.out"), "0\n".repeat(400));
        }
        let (tests, page) = (count.to_string(), format!("{count}.html"));
        let mut judge = bench.cpjudge();
        judge.args(["test", "--command", "cat", "--tests", &tests, "--html", &page]);
        assert_eq!(judge.status().unwrap().code(), Some(1));
    }
    let draw = |page: &str| {
        let mut chromium = bench.command("chromium");
        chromium.args(FLAGS.split(' ')).arg("--host-resolver-rules=MAP * ~NOTFOUND");
        chromium.arg(format!("--user-data-dir={}", bench.empty_folder("profile").display()));
        // As root, it starts in no other way.
        #[cfg(target_os = "linux")]
        chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        time(chromium.arg(bench.path(page)).stderr(Stdio::null()))
    };
    race(5, 2.0, || draw("10000.html"), ("10 cases", || draw("10.html")))
}
