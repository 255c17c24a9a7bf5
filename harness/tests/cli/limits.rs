//! Time, memory, stack and output.

use crate::support::{CPJUDGE, TestDir, puppet_args};

#[test]
fn large_input_and_output_pass() {
    let data = "0123456789 abcdefgh\n".repeat(500_000);
    let dir = TestDir::new();
    dir.case("1", format!("cat\n{data}"), &data).case("2", format!("ecat\n{data}"), "");
    let judged = dir.puppet(&[]);
    judged.is(0, &["AC", "AC"]);
    assert!(judged.cases()[1]["stderr"].as_str().unwrap().len() < 5000);
}

#[test]
fn the_end_of_the_input_arrives() {
    let dir = TestDir::new();
    dir.case("1", "count\nabc", "3\n").case("2", "", "");
    dir.puppet(&[]).is(0, &["AC", "AC"]);
}

#[test]
fn endless_output_on_either_stream_is_ole() {
    let dir = TestDir::new();
    dir.case("1", "flood", "y\n").case("2", "eflood", "y\n");
    let judged = dir.puppet(&[]);
    judged.is(1, &["OLE", "OLE"]).says("64 MiB");
    assert!(judged.all().len() + judged.json.to_string().len() < 20_000);
}

#[test]
fn the_output_limit_is_exact_and_leaves_stderr_alone() {
    let dir = TestDir::new();
    dir.case("1", "print 1234\neprint debug text", "1234").case("2", "print 1234|", "1234");
    dir.puppet(&["--output-limit", "4B"]).is(1, &["AC", "OLE"]);
}

#[test]
fn the_default_output_limit_grows_with_the_answer() {
    let data = "x".repeat(65 << 20);
    TestDir::with_case(&format!("cat\n{data}"), &data)
        .puppet(&["--time-limit", "20"])
        .is(0, &["AC"]);
}

#[test]
fn a_sleeper_meets_the_wall_deadline() {
    let judged = TestDir::with_case("sleep 60000", "").puppet(&["--time-limit", "100ms"]);
    judged.is(1, &["TLE"]).says("of wall time");
    assert!(judged.first()["wall_ms"].as_f64() >= Some(1200.0));
    assert!(judged.first()["cpu_ms"].as_f64() < Some(100.0));
}

#[test]
fn there_is_a_time_limit_by_default() {
    TestDir::with_case("spin 2300", "").puppet(&[]).is(1, &["TLE"]).says("the limit is 2 s");
}

#[test]
fn the_verdict_comes_from_the_measured_time() {
    let dir = TestDir::new();
    // The second ends by itself, before the judge would stop it.
    dir.case("1", "spin 350", "").case("2", "spin 520", "").case("3", "spin 30000", "");
    let judged = dir.puppet(&["--time-limit", "500ms"]);
    judged.is(1, &["AC", "TLE", "TLE"]);
    assert!(judged.cases()[2]["cpu_ms"].as_f64() < Some(30_000.0));
    assert_eq!(judged.cases()[2].get("signal"), None, "the judge's own kill is no crash");
}

#[test]
fn time_counts_threads_and_children() {
    let dir = TestDir::new();
    dir.case("1", "spin-in-threads 400", "")
        .case("2", "wait-for spin 200\nwait-for spin 200", "")
        .case("3", "daemon spin 30000\nsleep 60000", "")
        .case("4", "fork-ignoring spin 200\n".repeat(4), "");
    let judged = dir.puppet(&["--time-limit", "300ms"]);
    judged.is(1, &["TLE"; 4]);
    assert!(judged.cases().iter().all(|case| case["cpu_ms"].as_f64() > Some(300.0)));
}

#[test]
fn waiting_is_not_charged_and_a_stall_is_retried_once() {
    let dir = TestDir::new();
    let marker = dir.path("has-run");
    dir.case("1", "sleep 300", "").case(
        "2",
        format!("sleep-unless-exists {}", marker.display()),
        "",
    );
    dir.puppet(&["--time-limit", "200ms", "--jobs", "1", "--sandbox", "off"]).is(0, &["AC", "AC"]);
}

#[test]
fn far_more_jobs_than_cores_give_no_false_tle() {
    let dir = TestDir::new();
    for number in 0..20 {
        dir.case(&number.to_string(), "spin 210", "");
    }
    dir.puppet(&["--time-limit", "300ms", "--jobs", "20"]).is(0, &["AC"; 20]);
}

#[test]
fn memory_is_the_solutions_own() {
    let dir = TestDir::new();
    dir.case("1", "count\n", "314572794").case("2", "", "").case("3", "touch 100", "");
    std::fs::File::options()
        .write(true)
        .open(dir.path("tests/1.in"))
        .unwrap()
        .set_len(300 << 20)
        .unwrap();
    let judged = dir.puppet(&["--memory-limit", "64", "--jobs", "1", "--time-limit", "20"]);
    judged.is(1, &["AC", "AC", "MLE"]);
    // The least that can be measured is the launcher's size, and unoptimised code is far larger.
    let floor_mib = if cfg!(debug_assertions) { 32 } else { 8 };
    assert!(judged.cases()[1]["memory_kib"].as_u64() < Some(floor_mib << 10), "{}", judged.json);

    let judged = dir.puppet(&["--case", "3"]);
    let mebibytes = judged.is(0, &["AC"]).first()["memory_kib"].as_u64().unwrap() >> 10;
    assert!((100..110).contains(&mebibytes), "{mebibytes}");
}

#[test]
fn the_memory_limit_is_on_resident_memory_of_all_processes() {
    let dir = TestDir::new();
    dir.case("1", "reserve 1024", "").case("2", "touch 1024\nsleep 60000", "");
    dir.case("3", "leak touch 40,sleep 60000\ntouch 40\nsleep 60000", "");
    dir.case("4", "in-thread-after-main sleep 50,touch 100,sleep 60000", "");
    let judged = dir.puppet(&["--memory-limit", "64MiB"]);
    judged.is(1, &["AC", "MLE", "MLE", "MLE"]);
    assert!(judged.cases()[3]["wall_ms"].as_f64() < Some(5000.0), "it ran into the wall deadline");
}

#[test]
fn the_stack_may_grow_to_the_memory_limit() {
    TestDir::with_case("recurse 1000000", "1000000").puppet(&[]).is(0, &["AC"]);
}

#[test]
fn endless_recursion_gets_a_hint() {
    let judged = TestDir::with_case("recurse 20000000", "").puppet(&["--memory-limit", "64"]);
    judged.exits(1).says("recursion");
    assert!(["RE", "MLE"].contains(&judged.first()["verdict"].as_str().unwrap()));
}

#[test]
fn a_low_hard_limit_on_the_stack_is_used_in_full_with_a_warning() {
    let dir = TestDir::with_case("recurse 150000", "150000");
    let mut shell = dir.command("sh");
    shell.args(["-c", "ulimit -s 32768 && exec \"$@\"", "sh", CPJUDGE]).args(puppet_args(&[]));
    dir.finish(&mut shell).exits(0).says("warning: the stack is limited to 32 MiB");
}
