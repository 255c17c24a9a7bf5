//! The wait between an edit and its verdict.

use std::cell::Cell;

use crate::race::{Bench, race, time};

/// A usual short solution: the big header, a few containers and a sort.
const SOLUTION: &str = "#include <bits/stdc++.h>
using namespace std;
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

/// We compile and judge; the other side only compiles.
pub fn edit_and_rerun(bench: &Bench) -> bool {
    bench.write("tests/1.in", "3\n1 2 1\n");
    bench.write("tests/1.out", "2\n");
    let edits = Cell::new(0);
    let ours = || {
        bench.write("a.cpp", format!("{SOLUTION}// edit {}\n", edits.replace(edits.get() + 1)));
        time(bench.cpjudge().args(["test", "a.cpp", "--tests", "tests"]))
    };
    let gcc = |standard: &[&str]| time(bench.command("g++").args(["-O2", "a.cpp"]).args(standard));
    race(5, 0.5, ours, ("g++ -O2", || gcc(&[])))
        & race(5, 0.5, ours, ("g++ -O2 -std=gnu++20", || gcc(&["-std=gnu++20"])))
}
