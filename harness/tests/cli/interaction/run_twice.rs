//! Polygon's problems that run a solution twice.

use crate::support::{Judged, TestDir};

/// In either run, it sends its input and takes a number. The first number must be below 100.
const INTERACTOR: &str = "read kind n <\"$1\"; echo $kind $n; read reply || exit 1
[ $kind = decode ] && echo $reply >\"$2\" && exit
[ $reply -lt 100 ] || { echo 'too long a code' >&2; exit 1; }; echo decode $reply >\"$2\"";

/// It needs the test's own input.
const CHECKER: &str = "read kind n <\"$1\"; read got <\"$2\"
[ \"$kind $got\" = \"encode $n\" ] || { echo \"decoded $got\" >&2; exit 1; }";

const BOTH_RUNS: &str = "<runs><run>1</run><run>2</run></runs>";

fn coder(encode: &str, decode: &str) -> String {
    format!("read kind n; if [ $kind = encode ]; then {encode}; else {decode}; fi")
}

fn package(count: &str, runs: &str) -> TestDir {
    let xml = format!(
        "<problem><judging run-count='{count}'><testset name='tests'>
           <time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
           <test-count>1</test-count></testset></judging>
         <assets><checker><source path='check.sh'/></checker>
           <interactor><source path='interactor.sh'/>{runs}</interactor>
           <solutions><solution tag='main'><source path='main.sh'/></solution></solutions>
         </assets></problem>"
    );
    let dir = TestDir::new();
    dir.write("p/problem.xml", xml).write("p/tests/01", "encode 7\n");
    dir.script("p/interactor.sh", INTERACTOR).script("p/check.sh", CHECKER);
    dir.script("p/main.sh", &coder("echo $((n + 3))", "echo $((n - 3))"));
    dir
}

fn test(dir: &TestDir, encode: &str, decode: &str) -> Judged {
    dir.script("a", &coder(encode, decode)).judge(&["test", "p", "--solution", "a"])
}

#[test]
fn the_second_run_gets_what_the_interactor_wrote_and_nothing_else() {
    for runs in ["", BOTH_RUNS] {
        let dir = package("2", runs);
        dir.judge(&["verify", "p"]).has_entries(0, &["AC"]);
        let judged = test(&dir, "echo $((n + 1))", "echo $n");
        judged.is(1, &["WA"]).says("pass 2: decoded 8").says("decode 8");
        assert_eq!(judged.all().contains("conversation"), runs == BOTH_RUNS);
        test(&dir, "echo 100", "echo 7").is(1, &["WA"]).says("too long").never_says("pass 2");
        test(&dir, "echo $n; exit 3", "echo $n").is(1, &["RE"]).never_says("pass 2");
        test(&dir, "echo $n", "echo $n; exit 3").is(1, &["RE"]).says("pass 2");
        test(&dir, "echo $n >note; echo 1", "cat note || echo 0").is(1, &["WA"]);
    }
}

#[test]
fn runs_of_an_unknown_kind_are_refused() {
    let verify = |dir: TestDir| dir.judge(&["verify", "p"]);
    verify(package("3", "")).exits(2).says("run-count is `3`");
    verify(package("2", "<runs><run>2</run></runs>")).exits(2).says("neither 1, nor 1 and 2");
    let dir = package("2", "");
    dir.write("p/problem.xml", dir.read("p/problem.xml").replace("interactor", "other"));
    verify(dir).exits(2).says("two runs per test with no interactor");
}
