//! The wait between an edit and its verdict.

use std::cell::Cell;
use std::env;
use std::fs::{self, File};
use std::thread::sleep;
use std::time::Duration;

use crate::race::{Bench, race, tally, time};

/// A usual short solution: a few containers and a sort.
const BODY: &str = "using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    sort(a.begin(), a.end());
    map<long long, int> seen;
    for (auto x : a) seen[x]++;
    cout << seen.size() << endl;
}
";
const BIG_HEADER: &str = "#include <bits/stdc++.h>\n";
const STANDARD_HEADERS: &str = "algorithm array bitset cassert chrono cmath cstring functional \
    iomanip iostream map numeric queue random set string unordered_map vector";
/// The flags that the judge compiles with.
const FLAGS: &[&str] = &["-std=gnu++20", "-O2", "-pthread", "-Wall", "-DONLINE_JUDGE"];

fn write_case(bench: &Bench) {
    bench.write("tests/1.in", "3\n1 2 1\n");
    bench.write("tests/1.out", "2\n");
}

/// We compile and judge; the other side only compiles.
pub fn edit_and_rerun(bench: &Bench) -> bool {
    write_case(bench);
    let pb_ds = "using namespace std;\n#include <ext/pb_ds/assoc_container.hpp>\n\
                 #include <ext/pb_ds/tree_policy.hpp>\n";
    let listed = STANDARD_HEADERS.split(' ').flat_map(|name| ["#include <", name, ">\n"]);
    let mut preambles = vec![
        ("bits/stdc++.h", BIG_HEADER.into()),
        ("a pragma above it", format!("#pragma GCC optimize(\"O3\")\n{BIG_HEADER}")),
        ("pb_ds", format!("{BIG_HEADER}{pb_ds}")),
        ("a list of standard headers", listed.collect()),
    ];
    let folders = env::var_os("CPLUS_INCLUDE_PATH").unwrap_or_default();
    if env::split_paths(&folders).any(|folder| folder.join("atcoder/all").is_file()) {
        preambles.push(("atcoder/all", format!("{BIG_HEADER}#include <atcoder/all>\n")));
    } else {
        println!("  atcoder/all is left out, as CPLUS_INCLUDE_PATH does not lead to it");
    }
    tally(preambles.iter().map(|(name, preamble)| {
        println!("  {name}:");
        let edits = Cell::new(0);
        let edit = || {
            let number = edits.replace(edits.get() + 1);
            bench.write("a.cpp", format!("{preamble}{BODY}// edit {number}\n"));
            let mut command = bench.cpjudge();
            command.args(["test", "a.cpp", "--tests", "tests"]);
            command
        };
        time(edit().env_remove("CI"));
        wait_for_precompiling(bench);
        let gcc = || time(bench.command("g++").args(["-O2", "a.cpp"]));
        race(5, 0.3, || time(&mut edit()), ("g++ -O2", gcc))
    }))
}

/// With an empty cache. The job that starts after the verdict is waited for, but not timed.
pub fn first_verdict(bench: &Bench) -> bool {
    write_case(bench);
    bench.write("a.cpp", format!("{BIG_HEADER}{BODY}"));
    let ours = || {
        _ = fs::remove_dir_all(bench.path("cpjudge"));
        let taken =
            time(bench.cpjudge().args(["test", "a.cpp", "--tests", "tests"]).env_remove("CI"));
        wait_for_precompiling(bench);
        taken
    };
    let gcc = || time(bench.command("g++").args(FLAGS).arg("a.cpp"));
    race(5, 1.1, ours, ("g++ with the same flags", gcc))
}

fn wait_for_precompiling(bench: &Bench) {
    // Time for the job to take its lock.
    sleep(Duration::from_secs(1));
    File::open(bench.path("cpjudge/precompile-now")).unwrap().lock().unwrap();
}
