//! The cases that `generators.yaml` describes.

use crate::icpc::{failing, group_scores, package, submit, test};
use crate::support::TestDir;

const CONFIG: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n";
const RULES: &str = "p/generators/generators.yaml";

/// The accepted solution repeats its input, and the generator `say.sh` its arguments.
fn described(config: &str, rules: &str) -> TestDir {
    let dir = package(&format!("{CONFIG}{config}"), &[]);
    dir.write(RULES, rules);
    program(&dir, "say.sh", "echo \"$@\"");
    submit(&dir, "accepted/echo", "echo $x");
    dir.write("p/submissions/accepted/a.zig.disabled", "");
    dir
}

fn program(dir: &TestDir, name: &str, script: &str) {
    dir.write(&format!("p/generators/{name}"), format!("#!/bin/sh\n{script}\n"));
}

fn secret(cases: &str) -> String {
    format!("data: {{secret: {{data: {cases}}}}}")
}

/// Each case's name and input.
fn cases(dir: &TestDir) -> Vec<String> {
    let judged = test(dir, "tee /dev/stderr");
    let cases = judged.exits(0).cases().iter();
    let text = |value: &serde_json::Value| value.as_str().unwrap().trim().to_owned();
    cases.map(|case| format!("{} {}", text(&case["name"]), text(&case["stderr"]))).collect()
}

#[test]
fn cases_are_numbered_through_the_file_and_groups_within_their_parent() {
    let rules = "
data:
  secret:
    data:
      - small:
          data:
            - ~: say.sh a
            - few: {generate: 'say.sh {count} {{N}}', count: 7}
      - last: {in: '{{N}}'}
      - again: {include: [sample, last], data: {named: {copy: manual/m}}}
  sample:
    data:
      - '': {in: s}
      - shown: {in.statement: x}
";
    let dir = described("constants: {N: 5}", rules);
    dir.write("p/generators/manual/m.in", "m\n");
    let cases = cases(&dir);
    assert_eq!(cases[..3], ["sample/01 s", "secret/1-small/03 a", "secret/1-small/04-few-1 1 5"]);
    let rest = ["11-last {{N}}", "2-again/01 s", "2-again/11-last {{N}}", "2-again/named m"];
    assert_eq!(cases[9..], rest.map(|case| format!("secret/{case}")));
    test(&dir, &failing("7*")).exits(1).says("secret/1-small/10-few-7");
    assert_eq!(dir.names_in("p"), ["generators", "problem.yaml", "submissions"]);
}

#[test]
fn a_generator_that_fails_is_tried_with_the_next_seeds() {
    let rules = secret("{a: 'picky.sh {seed}'}");
    let dir = described("", &format!("random_salt: s\nretries: 3\n{rules}"));
    program(&dir, "picky.sh", "[ $1 = 201460703 ] && echo $1");
    assert_eq!(cases(&dir), ["secret/a 201460703"]);
    dir.write(RULES, format!("random_salt: s\nretries: 2\n{rules}"));
    test(&dir, "cat").has_entries(2, &["JE"]).says("picky.sh");
}

#[test]
fn an_answer_is_written_out_copied_generated_or_solved() {
    let rules = secret(
        "{a: {in: a, ans: given}, b: {copy: b}, c: 'both.sh {name}', d: {in: d}, \
         e: {in: e, solution: /generators/other.sh}, f: {generate: 'both.sh {name}', ans: given}, \
         g: {in: g, solution: }}",
    );
    let dir = described("", &rules);
    dir.write("p/generators/b.in", "b").write("p/generators/b.ans", "copied");
    program(&dir, "both.sh", "echo noise; echo c > $1.in; echo made > $1.ans");
    program(&dir, "other.sh", "echo other");
    let script = "read x; case $x in a) echo given;; b) echo copied;; c) echo made;; e) echo other;; *) echo $x;; esac";
    test(&dir, script).is(2, &["AC", "AC", "AC", "AC", "AC", "WA", "UNCHECKED"]);
}

#[test]
fn a_generator_is_built_with_the_files_that_it_lists() {
    let dir = described("", &format!("generators: {{g: [z.sh, a.sh]}}\n{}", secret("{a: g}")));
    program(&dir, "z.sh", ". $(dirname $0)/a.sh; echo $word");
    program(&dir, "a.sh", "word=one");
    assert_eq!(cases(&dir), ["secret/a one"]);
    program(&dir, "a.sh", "word=two");
    assert_eq!(cases(&dir), ["secret/a two"]);
}

#[test]
fn inline_settings_hold_for_groups_and_cases() {
    let rules = secret(
        "{g.1: {test_group.yaml: {max_score: 30, output_validator_args: [case_sensitive]}, data: {a: {in: a}}}, \
         h: {testdata.yaml: {max_score: '{{REST}}'}, data: {b: {in: b}}}}",
    );
    let dir = described("type: scoring\nconstants: {REST: 70}", &rules);
    assert_eq!(group_scores(test(&dir, "tr a-z A-Z").is(1, &["WA", "AC"])), [0., 70., 0., 70.]);
    let rules = secret("{a: {in: a, yaml: {output_validator_args: [case_sensitive]}}, b: {in: b}}");
    test(&described("", &rules), "tr a-z A-Z").is(1, &["WA", "AC"]);
}

#[test]
fn verify_validates_the_inputs_and_the_invalid_ones() {
    let rules = |invalid: &str| {
        format!(
            "data: {{secret: {{data: {{a: say.sh ok}}}}, invalid_input: {{data: {{b: say.sh {invalid}}}}}, \
                 valid_output: {{data: {{c: {{in: x}}}}}}}}"
        )
    };
    let dir = described("", &rules("bad"));
    dir.write("p/input_validators/v.sh", "#!/bin/sh\ngrep -q ok && exit 42");
    dir.judge(&["verify", "p"])
        .exits(0)
        .says("data/valid_output/ is not checked")
        .says("1/1 inputs are refused");
    dir.write(RULES, rules("ok too")).judge(&["verify", "p"]).exits(2).says("should be invalid");
}

#[test]
fn interactive_and_multi_pass_cases_get_empty_answers() {
    for (kind, start) in [("interactive", "cat $1;"), ("multi-pass", "")] {
        let dir = described(&format!("type: {kind}"), &secret("{a: say.sh a}"));
        let script = format!(
            "#!/bin/sh\n{start} read x; [ $x = a -a -f $2 -a ! -s $2 ] && exit 42; exit 43"
        );
        dir.write("p/output_validator/v.sh", script);
        test(&dir, "read x; echo $x").is(0, &["AC"]);
        test(&dir, "read x; echo no").is(1, &["WA"]);
        program(&dir, "say.sh", "echo a; echo not empty > testcase.ans");
        test(&dir, "read x; echo $x").is(1, &["WA"]);
    }
}

#[test]
fn a_folder_that_is_whole_is_used_and_any_other_is_made_again() {
    let dir = described("", &secret("[{a: say.sh new}, {b: {in: b}}]"));
    let hold = |name: &str, text: &str| {
        for extension in ["in", "ans"] {
            dir.write(&format!("p/data/secret/{name}.{extension}"), text);
        }
    };
    hold("1-a", "old\n");
    assert_eq!(cases(&dir), ["secret/1-a new", "secret/2-b b"]);
    hold("2-b", "b\r\n");
    hold("own", "own\n");
    assert_eq!(cases(&dir), ["secret/1-a old", "secret/2-b b", "secret/own own"]);
    hold("2-b", "outdated\n");
    assert_eq!(cases(&dir), ["secret/1-a new", "secret/2-b b", "secret/own own"]);
    assert_eq!(dir.read("p/data/secret/1-a.in"), "old\n");
}

#[test]
fn a_whole_folder_that_is_older_than_its_rules_or_generator_gets_a_warning() {
    for changed in [RULES, "p/generators/say.sh"] {
        let dir = described("", &secret("{a: say.sh new}"));
        dir.write("p/data/secret/a.in", "old").write("p/data/secret/a.ans", "old");
        program(&dir, "unused.sh", "");
        test(dir.postdate("p/generators/unused.sh"), "cat").never_says("has changed");
        test(dir.postdate(changed), "cat").says(&format!("{changed}: it has changed since"));
    }
}

#[test]
fn cases_that_were_numbered_in_each_folder_are_not_made_twice() {
    let dir = package(CONFIG, &["sample/1", "secret/1-a", "secret/2-b"]);
    dir.write(RULES, "data: {sample: {data: [{'': }]}, secret: {type: directory, data: [{a: gone}, {b: {input: gone}}]}}");
    test(&dir, "cat").is(0, &["AC"; 3]);
}

#[test]
fn rules_that_cannot_be_followed_never_give_a_pass() {
    let dir = described("", "");
    dir.write("p/data/sample/1.in", "1").write("p/data/sample/1.ans", "1");
    program(&dir, "crash.sh", "echo 1; exit 1");
    program(&dir, "silent.sh", "");
    for (cases, cause) in [
        ("{a: gone.py}", "generators/gone.py is missing"),
        ("{a: crash.sh}", "crash.sh"),
        ("{a: silent.sh}", "silent.sh"),
        ("{a: {copy: gone}}", "generators/gone.in, which is missing"),
        ("{a: {copy: ../../a}}", "leads outside the package"),
        ("{a: {in: 1.50}}", "put it in quotes"),
        ("{a: }", "is not in the package"),
        ("{a: {generat: say.sh}}", "did you mean `generate`"),
        ("{../a: say.sh}", "does not allow the name"),
        ("{g: {include: [b]}}", "no earlier case or group"),
        ("{a: {generate: say.sh, count: 101}}", "from 1 to 100"),
        ("{a-1: say.sh, a: {generate: say.sh, count: 1}}", "two cases are named `a-1`"),
        ("[{a: , generate: say.sh}]", "indent it further"),
        ("{a: [", "generators.yaml"),
    ] {
        test(dir.write(RULES, secret(cases)), "cat").has_entries(2, &["JE"]).says(cause);
    }
    dir.write("p/data/secret/1.in", "2").write("p/data/secret/1.ans", "2");
    test(&dir, "cat").has_entries(2, &["UNCHECKED"]).says("could not be made");
    test(&dir, "echo 1").is(1, &["AC", "WA"]);
}

#[test]
fn samples_alone_are_no_plain_pass() {
    let dir = package(CONFIG, &["sample/1", "sample/2"]);
    let judge = |flags: &[&str]| dir.judge(&[&["test", "p", "--command", "cat"], flags].concat());
    let judged = judge(&["--junit", "r.xml", "--html", "r.html"]);
    judged.is(2, &["AC", "AC"]).has_entries(2, &["UNCHECKED"]).says("--allow-unchecked");
    for report in [judged.json.to_string(), judged.all(), dir.read("r.xml"), dir.read("r.html")] {
        assert!(report.contains("no case failed, but the package has no secret cases"), "{report}");
    }
    judge(&["--allow-unchecked"]).exits(0);
    judge(&["--case", "sample/*"]).has_entries(0, &["AC"]);
    for shard in ["1", "2"] {
        let flags = ["--shard", &format!("{shard}/2"), "--json", &format!("{shard}.json")];
        dir.run(&[&["test", "p", "--command", "cat"], &flags[..]].concat()).exits(2);
    }
    dir.judge(&["merge", "1.json", "2.json"]).has_entries(2, &["UNCHECKED"]);
    test(&dir, "echo 1").is(1, &["AC", "WA"]);
    submit(&dir, "accepted/echo", "echo $x");
    dir.judge(&["verify", "p"]).exits(0).says("some cases are missing");
}
