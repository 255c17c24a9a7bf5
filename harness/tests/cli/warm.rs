//! Searches in interpreters that are kept started.

use std::collections::HashSet;

use crate::searches::saved;
use crate::support::{Judged, TestDir, has_sandbox, has_tools};

const DISAGREED: &str = "but not in ordinary runs";
/// In a warm run, the host's frame lies below the script's.
const PRELUDE: &str = "import os, sys\nwarm = sys._getframe().f_back is not None\n";

/// The input is the seed, and so is the answer. The first three inputs get ordinary runs.
fn echoing(name: &str, source: &str) -> TestDir {
    let dir = TestDir::new();
    dir.script("gen.sh", "echo $1").script("brute.sh", "cat").write(name, source);
    dir
}

fn python(body: &str) -> TestDir {
    echoing("a.py", &format!("{PRELUDE}{body}"))
}

fn stress(dir: &TestDir, file: &str, runs: &str, flags: &[&str]) -> Judged {
    dir.judge(&[&["stress", file, "--jobs", "1", "--runs", runs], flags].concat())
}

/// Fails unless it is warm, and finds nothing of an earlier run. It reads and ends in many ways.
const TIDY: &str = r#"
import __main__, atexit, math, threading
assert __name__ == "__main__" and __main__.warm == warm and sys.argv == [__file__]
assert sys.path[0] == os.path.dirname(__file__) and os.listdir(".") == []
assert not hasattr(math, "mark") and sys.getrecursionlimit() == 1000
math.mark = open("mark", "w").close()
sys.setrecursionlimit(5000)
n = int(os.pread(0, 9, 0))
assert warm == (n > 3)
read = [input, lambda: open(0).read(), sys.stdin.buffer.read, lambda: open("/dev/stdin").read(),
        lambda: os.read(0, os.fstat(0).st_size)]
assert int(read[n % 5]()) == n
if n % 4 == 0:
    atexit.register(print, n)
elif n % 4 == 1:
    threading.Timer(0.01, print, [n]).start()
elif n % 4 == 2:
    out = open(1, "w")
    print(n, file=out)
else:
    print(n)
    sys.exit()
"#;

#[test]
fn each_python_run_starts_clean_and_ends_as_usual() {
    for (tool, language) in [("python3", "python"), ("pypy3", "pypy")] {
        if has_tools(&[tool]) {
            stress(&python(TIDY), "a.py", "12", &["--language", language]).is(0, &["AC"]);
        }
    }
}

#[test]
fn a_fork_is_confined_and_cannot_reach_its_interpreter() {
    if !has_tools(&["python3"]) || !has_sandbox() {
        return;
    }
    let dir = python(
        r#"
n = int(input())
assert warm == (n > 3) and len(os.listdir("/proc/self/fd")) == 4
open("own", "w").close()
for act in [lambda: os.kill(os.getppid(), 0), lambda: open("../outside", "w")]:
    try:
        act()
        sys.exit(1)
    except PermissionError:
        pass
print(n)
"#,
    );
    for mode in ["standard", "strict"] {
        stress(&dir, "a.py", "6", &["--sandbox", mode]).is(0, &["AC"]);
    }
}

#[test]
fn limits_hold_and_leftovers_are_ended() {
    if !has_tools(&["python3"]) {
        return;
    }
    for (fault, verdict) in [
        ("import time\n    while time.process_time() < 20: pass", "TLE"),
        ("block = b'x' * (100 << 20)", "MLE"),
        ("raise KeyError", "RE"),
    ] {
        let dir = python(&format!("n = int(input())\nif n == 5:\n    {fault}\nprint(n)\n"));
        let judged =
            stress(&dir, "a.py", "5", &["--time-limit", "300ms", "--memory-limit", "64MiB"]);
        assert_eq!(saved(&dir, judged.is(1, &[verdict])).0, "5\n");
    }
    // The lock is free only if the last run's child has gone.
    let dir = python(
        "import fcntl, time\nown = open(__file__)\nfcntl.flock(own, fcntl.LOCK_EX | fcntl.LOCK_NB)\n\
         if os.fork() == 0:\n    time.sleep(10)\n    os._exit(0)\nprint(input())\n",
    );
    stress(&dir, "a.py", "6", &[]).is(0, &["AC"]).never_says(DISAGREED);
}

#[test]
fn what_only_a_warm_run_shows_is_no_failure() {
    if !has_tools(&["python3"]) {
        return;
    }
    let dir = python("print(int(input()) + warm)\n");
    stress(&dir, "a.py", "5", &[]).is(0, &["AC"]).says(DISAGREED);
    dir.script("b.sh", "cat");
    stress(&dir, "b.sh", "5", &["--reference", "a.py"]).is(0, &["AC"]).says(DISAGREED);
    let three = ["--reference", "a.py", "--reference", "brute.sh", "--reference", "c.sh"];
    let judged = stress(dir.script("c.sh", "cat"), "b.sh", "5", &three);
    assert_eq!(judged.is(0, &["AC"]).json["hunt"].get("outvoted_references"), None);
}

#[test]
fn hash_seeds_and_random_numbers_change() {
    if !has_tools(&["python3"]) {
        return;
    }
    // The nine warm runs take interpreters that last for two, three and four.
    let dir = TestDir::new();
    let generator = "import random\nprint(hash('a'), random.random()) if warm else print(0)\n";
    dir.write("gen.py", format!("{PRELUDE}{generator}")).script("brute.sh", "cat");
    dir.script("a.sh", &format!("tee -a {}", dir.path("seen").display()));
    stress(&dir, "a.sh", "12", &["--sandbox", "off"]).is(0, &["AC"]);
    let seen = dir.read("seen");
    let (hashes, numbers): (HashSet<_>, HashSet<_>) =
        seen.lines().filter_map(|line| line.split_once(' ')).unzip();
    assert_eq!((hashes.len(), numbers.len()), (3, 9), "{seen}");
}

#[test]
fn a_file_that_hides_a_standard_module_is_the_one_imported() {
    if has_tools(&["python3"]) {
        let dir = python("import graphlib\nprint(graphlib.own(input()))\n");
        dir.write("graphlib.py", "own = int\n");
        stress(&dir, "a.py", "6", &[]).is(0, &["AC"]).never_says(DISAGREED);
    }
}

/// Seed 7 ends the JVM, and seed 10 is the bug.
const JAVA: &str = r#"
public class A {
    static int runs;
    public static void main(String[] args) {
        boolean warm = new Throwable().getStackTrace().length > 1;
        int n = new java.util.Scanner(System.in).nextInt();
        if (warm != n > 3 && n != 10 || ++runs > 1 || System.setProperty("mark", "") != null) return;
        if (n == 7) {
            System.out.println(n);
            System.exit(0);
        }
        new Thread(() -> {
            System.out.println(n);
            System.out.close();
        }).start();
        if (n == 10) throw new IllegalStateException();
    }
}
"#;

#[test]
fn a_jvm_loads_the_classes_afresh_for_each_run() {
    if has_tools(&["javac", "java"]) {
        let dir = echoing("A.java", JAVA);
        let judged = stress(&dir, "A.java", "10", &[]);
        judged.is(1, &["RE"]).says("IllegalStateException").never_says("WarmHost");
        assert_eq!(saved(&dir, &judged), ("10\n".into(), Some("10\n".into())));
    }
}

/// The hook spoils the output of seed 4, which is the first that could get a warm run.
#[test]
fn a_shutdown_hook_runs_in_every_run() {
    let source = "public class A { public static void main(String[] args) {
        int n = new java.util.Scanner(System.in).nextInt();
        System.out.println(n);
        if (n == 4) Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(0)));
    } }";
    if has_tools(&["javac", "java"]) {
        let dir = echoing("A.java", source);
        assert_eq!(saved(&dir, stress(&dir, "A.java", "4", &[]).is(1, &["WA"])).0, "4\n");
    }
}
