//! `scale`, on programs whose cost is set by their input and not by the machine.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{Judged, PUPPET, TestDir, wait_until};

/// Every shape makes the same input of this.
const ONE_STRING: &str = "n in 1..4096\ns[n] in \"a\"\n";
/// A budget that a busy machine does not use up.
const AMPLE: [&str; 2] = ["--time", "600s"];

/// The solution reads the first line into `n`, and then runs `body`.
fn dir_with(spec: &str, body: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("input.spec", spec).script("solution", &format!("read n\n{body}"));
    dir
}

/// On top of a start-up cost, which the fit must leave out.
fn spinning(milliseconds: &str) -> String {
    format!("exec '{}' \"spin $((30 + {milliseconds}))\"", *PUPPET)
}

/// Memory is the same on a busy machine, so it stands in for time wherever a test names a growth.
fn touching(mebibytes: &str) -> String {
    format!("exec '{}' \"touch $(({mebibytes}))\"", *PUPPET)
}

fn args<'a>(flags: &[&'a str]) -> Vec<&'a str> {
    [&["scale", "--solution", "solution", "--spec", "input.spec"], flags].concat()
}

fn scale(dir: &TestDir, flags: &[&str]) -> Judged {
    dir.judge(&args(flags))
}

fn shape<'a>(judged: &'a Judged, name: &str) -> &'a Value {
    let mut shapes = judged.json["shapes"].as_array().into_iter().flatten();
    shapes.find(|shape| shape["name"] == name).unwrap_or_else(|| panic!("{}", judged.all()))
}

#[test]
fn a_fast_solution_is_measured_on_the_largest_input() {
    let judged = scale(&dir_with(ONE_STRING, &spinning("n / 16")), &AMPLE);
    judged.exits(0).says("fits, measured").says("PASS the largest inputs ran within 2 s");
    let random = shape(&judged, "random");
    assert_eq!(random["same_inputs"], json!(["flat", "long", "crowded", "extreme"]));
    assert_eq!(
        (&random["largest"]["n"], &random["largest"]["measured"]),
        (&json!(4097), &json!(true))
    );
    assert_eq!((&judged.json["passed"], &judged.json["complete"]), (&json!(true), &json!(true)));
    judged.says("CPU time\n       2 s |---").says("memory\n   256 MiB |---");
    assert!(judged.stdout.lines().all(|line| line.is_ascii() && line.len() <= 80));
}

#[test]
fn a_quadratic_solution_is_predicted_to_fail_when_there_is_no_time_to_see_it() {
    let dir = dir_with("n in 1..100000\ns[n] in \"a\"\n", &spinning("n * n / 4000"));
    let judged = scale(&dir, &["--time", "80s", "--time-limit", "90s"]);
    judged.exits(1).says("TLE, predicted").says("gen --seed 1 --size 100000 --shape random");
    let random = shape(&judged, "random");
    assert_eq!(random["time_growth"]["best"], "quadratic", "{}", judged.all());
    let seconds = random["largest"]["cpu_ms"].as_f64().unwrap() / 1e3;
    assert!((2000.0..3000.0).contains(&seconds), "{}", judged.all());
    assert_eq!(random["failure"], Value::Null);
}

#[test]
fn a_prediction_gives_way_to_a_run_on_the_largest_input() {
    let dir = dir_with(ONE_STRING, &spinning("(n < 256 ? n * n / 200 : 330)"));
    scale(&dir, &AMPLE).exits(0).says("fits, measured");
}

#[test]
fn a_small_input_that_is_slow_is_not_excused_by_the_largest() {
    let dir = dir_with(ONE_STRING, &spinning("(n == 4 ? 5000 : 0)"));
    let judged = scale(&dir, &[AMPLE, ["--time-limit", "700ms"]].concat());
    judged.exits(1).says("TLE, seen").says("--size 4 ");
}

#[test]
fn work_for_each_case_shows_although_a_sum_keeps_large_cases_few() {
    let spec = "t in 1..1000\ncases t:\n  n in 1..1000\n  sum n <= 2000\n  s[n] in \"a\"\n";
    let judged =
        scale(&dir_with(spec, &spinning("n * 2")), &[AMPLE, ["--time-limit", "0.6"]].concat());
    judged.exits(1).says("the spec allows 1000 cases").says("--size 1 --shape random --cases 1000");
    let (random, many) = (shape(&judged, "random"), shape(&judged, "many"));
    assert_eq!((&random["largest"]["cases"], &random["verdict"]), (&json!(2), &Value::Null));
    assert_eq!(many["verdict"], "TLE");
}

#[test]
fn a_spec_may_grow_only_by_cases() {
    let judged = scale(&dir_with("t in 1..300\ncases t: x in 7..7\n", &touching("n / 2")), &AMPLE);
    judged.exits(0).says("(cases)").never_says("many").never_says("the spec allows");
    let random = shape(&judged, "random");
    assert_eq!(random["largest"]["cases"], 300);
    assert_eq!(random["memory_growth"]["by_cases"], true, "{}", judged.all());
}

#[test]
fn a_time_that_depends_on_a_value_is_fitted_and_put_to_the_test() {
    let root = "r=1; while [ $((r * r)) -lt $((n / 10000)) ]; do r=$((r + 1 + r / 50)); done";
    let dir = dir_with("x in 1..1e12\n", &format!("{root}\n{}", spinning("r")));
    let judged = scale(&dir, &[AMPLE, ["--time-limit", "1"]].concat());
    judged.exits(1).says("n is the input's largest number");
    judged.says("gen --seed 1 --size 999999999989 --shape values");
    assert_eq!(shape(&judged, "values")["time_growth"]["best"], "n^0.5", "{}", judged.all());
}

#[test]
fn memory_has_its_own_growth_and_verdict() {
    let dir = dir_with(ONE_STRING, &touching("n / 16"));
    let judged = scale(&dir, &[AMPLE, ["--memory-limit", "200"]].concat());
    judged.exits(1).says("MLE, seen").says("FAIL memory limit exceeded");
    assert_eq!(shape(&judged, "random")["memory_growth"]["best"], "linear", "{}", judged.all());
}

#[test]
fn a_crash_comes_with_the_arguments_that_make_its_input() {
    let dir = dir_with(ONE_STRING, "[ $n -lt 1000 ] || { echo too long >&2; exit 3; }");
    let judged = scale(&dir, &AMPLE);
    let recipe = shape(&judged, "random")["failure"]["gen"].as_str().unwrap();
    judged.exits(1).says("FAIL runtime error").says("too long").says(&format!("gen {recipe}"));
    let input = dir.run(&[vec!["gen"], recipe.split(' ').collect()].concat()).stdout;
    assert!(input.lines().next().unwrap().parse::<u32>().unwrap() >= 1000);
}

#[test]
fn a_spent_budget_is_said_and_is_no_failure() {
    let judged = scale(&dir_with(ONE_STRING, &spinning("0")), &["--time", "5ms"]);
    judged.exits(0).says("--time gives more").says("cannot tell").never_says("PASS");
    assert_eq!(judged.json["complete"], false);
}

#[test]
fn an_interrupt_prints_what_was_measured() {
    let dir = dir_with(ONE_STRING, "");
    let stall = format!("touch '{}'; exec sleep 50", dir.path("stalled").display());
    dir.script("solution", &format!("read n\n[ $n -lt 64 ] || {{ {stall}; }}"));
    let mut command = dir.judge_command(&args(&AMPLE));
    command.args(["--sandbox", "off"]);
    let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the solution stalls", || dir.path("stalled").exists());
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    let judged = dir.collect(&judge.wait_with_output().unwrap());
    judged.exits(130).says("CPU time").says("interrupted").never_says("PASS");
    assert_eq!((&judged.json["passed"], dir.temporary_files()), (&json!(false), 0));
}

#[test]
fn json_on_stdout_stands_alone() {
    let judged = dir_with("n in 1..4\ns[n] in \"a\"\n", "").run(&args(&["--json", "-"]));
    assert_eq!(serde_json::from_str::<Value>(&judged.exits(0).stdout).unwrap()["schema"], 1);
    assert!(judged.stderr.contains("CPU time"));
}

#[test]
fn a_spec_that_cannot_be_scaled_is_an_error() {
    for (spec, complaint) in [
        ("x in 1..3\n", "nothing in this input can grow"),
        ("n in 1..\n", "input.spec:1:"),
        ("n in 1..9\ns[n] in \"a\"\nrequire n > 9\n", "found no input"),
    ] {
        let judged = scale(&dir_with(spec, ""), &AMPLE);
        assert!(
            judged.exits(2).says(complaint).json["error"].as_str().unwrap().contains(complaint)
        );
    }
    let dir = TestDir::new();
    dir.script("solution", "").run(&["scale", "solution"]).exits(2).says("has no input.spec");
}

#[test]
fn one_stalled_run_is_not_taken_for_the_cost_of_its_input() {
    let dir = dir_with(ONE_STRING, "");
    let mark = dir.path("stalled");
    let stall = format!("touch '{}'; {}", mark.display(), spinning("200"));
    let body = format!("[ $n -ne 16 ] || [ -e '{}' ] || {{ {stall}; }}", mark.display());
    dir.script("solution", &format!("read n\n{body}"));
    let judged = scale(&dir, &[AMPLE, ["--sandbox", "off"]].concat());
    let runs = shape(judged.exits(0), "random")["runs"].as_array().unwrap();
    let run = runs.iter().find(|run| run["n"] == 17).unwrap();
    assert!(mark.exists() && run["cpu_ms"].as_f64().unwrap() < 200.0, "{run}");
}
