//! Polygon and TOJ packages, archives of packages, and contests.

use std::os::unix::fs::symlink;

use crate::icpc::{failing, group_scores, package};
use crate::support::{TestDir, has_tools};

/// Test 1 is in the package, and the others come from a generator.
pub fn polygon() -> TestDir {
    let source = |path: &str| format!("<source path='{path}'/>");
    let test =
        |input: &str, group: u8| format!("<test cmd='gen {input}' group='{group}' points='20'/>");
    let xml = format!(
        "<problem><judging input-file='' output-file=''><testset name='tests'>
           <time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
           <test-count>4</test-count><input-path-pattern>tests/%02d</input-path-pattern>
           <tests><test group='1' points='20'/>{}{}{}</tests>
           <groups><group name='1' points-policy='complete-group'/>
             <group name='2' points-policy='each-test'>
               <dependencies><dependency group='1'/></dependencies></group></groups>
         </testset></judging>
         <files><executables><executable>{}</executable></executables></files>
         <assets><checker>{}<testset><test-count>0</test-count></testset></checker>
           <validators><validator>{}</validator></validators>
           <solutions><solution tag='main'>{}</solution>
             <solution tag='wrong-answer'>{}</solution></solutions></assets></problem>",
        test("b", 1),
        test("c", 2),
        test("d", 2),
        source("files/gen.sh"),
        source("check.sh"),
        source("files/val.sh"),
        source("solutions/main.sh"),
        source("solutions/wa.sh"),
    );
    let dir = TestDir::new();
    dir.write("p/problem.xml", xml).write("p/tests/01", "a\r\n");
    dir.script("p/files/gen.sh", "echo $1").script("p/check.sh", "cmp -s $2 $3");
    dir.script("p/files/val.sh", "[ $3 = --group ] && grep -qx '[a-d]'");
    dir.script("p/solutions/main.sh", "cat").script("p/solutions/wa.sh", &failing("d"));
    dir
}

#[test]
fn a_polygon_package_makes_its_tests_and_scores_its_groups() {
    let dir = polygon();
    let judged = dir.judge(&["verify", "p"]);
    judged.has_entries(0, &["AC", "WA"]).says("score 80/80").says("score 60/80").says("4/4 inputs");
    assert_eq!(dir.path("p/tests").read_dir().unwrap().count(), 1);
    assert_eq!(dir.temporary_files(), 0);
    let judged = dir.script("a", &failing("b")).judge(&["test", "p", "--solution", "a"]);
    assert_eq!(group_scores(judged.is(1, &["AC", "WA", "AC", "AC"])), [0.0, 0.0]);
    dir.script("p/solutions/wa.sh", "exit 1").judge(&["verify", "p"]).has_entries(1, &["AC", "RE"]);
}

#[test]
fn polygons_tests_lose_their_crlf_and_its_generators_get_every_argument() {
    let dir = polygon();
    let xml = dir.read("p/problem.xml");
    let xml = xml.replace("gen b", "gen b #. \\n").replace("gen c", "gen c #. \"\\n\"");
    dir.write("p/problem.xml", xml.replace("gen d", "gen d #. &apos;\\n&apos;"));
    dir.script("p/files/gen.sh", r#"[ "$2$3" = '#.\n' ] && echo $1"#);
    dir.judge(&["verify", "p"]).has_entries(0, &["AC", "WA"]);
    for (number, text) in ["a\r\n", "b\r\n", "c\r\n", "d\r\n"].iter().enumerate() {
        let input = format!("p/tests/0{}", number + 1);
        dir.write(&input, text).write(&format!("{input}.a"), text);
    }
    dir.judge(&["verify", "p"]).has_entries(0, &["AC", "WA"]).says("4/4 inputs");
}

#[test]
fn tests_that_a_package_does_not_count_are_named() {
    let icpc = || crate::icpc::package("", &["secret/1", "invalid_output/1"]);
    let of_toj = TestDir::new();
    toj(&of_toj, "p");
    for (dir, input, answer) in [
        (of_toj, "p/res/testdata/4.in", "p/res/testdata/4.out"),
        (polygon(), "p/tests/05", "p/tests/05.a"),
        (icpc(), "p/tests/2.in", "p/tests/2.out"),
        (icpc(), "p/data/mine/2.in", "p/data/mine/2.ans"),
        (icpc(), "p/test/sample-1.in", "p/test/sample-1.out"),
        (icpc(), "p/data/secret/3.in.gz", "p/data/secret/3.ans.gz"),
        (icpc(), "p/data/secret/4.inn", "p/data/secret/4.asn"),
        (icpc(), "p/mine.in", "p/mine.out"),
        (polygon(), "p/att/input0.txt", "p/att/output0.txt"),
        (polygon(), "p/statements/english/example.01", "p/statements/english/example.01.a"),
        (polygon(), "p/in/mine.in", "p/out/mine.out"),
    ] {
        crate::icpc::test(&dir, "cat").exits(0).never_says("no test of the package");
        let judged = crate::icpc::test(dir.write(input, "1").write(answer, "2"), "cat");
        judged.exits(0).says(&format!("{input} is not used: it is no test of the package"));
    }
}

#[test]
fn a_broken_polygon_package_is_je_with_the_cause() {
    let dir = polygon();
    let verify = || dir.judge(&["verify", "p"]);
    dir.script("p/solutions/main.sh", "exit 3");
    verify().has_entries(2, &["JE"]).says("cannot make the answer");
    dir.script("p/solutions/main.sh", "cat");
    dir.script("p/files/gen.sh", "echo no seed >&2; exit 1");
    verify().has_entries(2, &["JE"]).says("gen.sh b failed").says("no seed");
    dir.write("p/problem.xml", dir.read("p/problem.xml").replace("check.sh", "../a"));
    verify().exits(2).says("leads outside the package");
    dir.write("p/problem.xml", "<a>".repeat(100_000) + &"</a>".repeat(100_000));
    verify().exits(2).says("problem.xml: it is nested");
}

pub fn toj(dir: &TestDir, root: &str) {
    let conf = r#"{"timelimit": 1000, "memlimit": 65536, "check": "diff",
        "test": [{"data": [1, "2"], "weight": 30}, {"data": [2, 3], "weight": 70}]}"#;
    dir.write(&format!("{root}/conf.json"), conf);
    for case in ["1.in", "1.out", "2.in", "2.out", "3.in", "3.out"] {
        dir.write(&format!("{root}/res/testdata/{case}"), &case[..1]);
    }
}

#[test]
fn toj_subtasks_are_scored() {
    let dir = TestDir::new();
    toj(&dir, "p");
    let test = |script: &str| dir.script("a", script).judge(&["test", "p", "a"]);
    assert_eq!(group_scores(test(&failing("3")).is(1, &["AC", "AC", "WA"])), [30.0, 0.0]);
    dir.write("p/conf.json", dir.read("p/conf.json").replace("diff", "cms"));
    dir.script("p/res/checker/check.sh", "grep -q 3 $1 && echo 0.5 || echo 1");
    assert_eq!(group_scores(&test("cat")), [30.0, 35.0]);
    dir.write("p/conf.json", dir.read("p/conf.json").replace("cms", "ioredir"));
    test("cat").has_entries(2, &["JE"]).says("not supported");
}

#[test]
fn tojs_checker_of_2024_speaks_by_its_exit_code_or_in_one_line() {
    let dir = TestDir::new();
    toj(&dir, "p");
    dir.write("p/conf.json", dir.read("p/conf.json").replace("diff", "cms"));
    dir.script("p/res/check/check.sh", ". $3");
    for (checker, code, verdict, scores) in [
        ("exit 0", 0, "AC", [30.0, 70.0]),
        ("exit 1", 1, "WA", [0.0, 0.0]),
        ("echo 'CMS;1.0;AC'", 0, "AC", [30.0, 70.0]),
        ("echo 'CMS;0.5;PC'", 1, "WA", [15.0, 35.0]),
        ("echo 'NONE;;WA'", 1, "WA", [0.0, 0.0]),
        ("echo 0.5", 1, "WA", [15.0, 35.0]),
    ] {
        let judged = dir.script("a", &format!("echo \"{checker}\"")).judge(&["test", "p", "a"]);
        assert_eq!(group_scores(judged.is(code, &[verdict; 3])), scores, "{checker}");
    }
    dir.script("a", "echo \"echo 'CMS;1'\"").judge(&["test", "p", "a"]).exits(2).says("CMS;1.0;AC");
}

#[test]
fn tojs_limits_are_read_under_each_of_their_names() {
    let dir = TestDir::new();
    toj(&dir, "p");
    let conf = dir.read("p/conf.json");
    let hoard = "head -c 40M /dev/zero | tail > /dev/null";
    for (limits, script, verdict) in [
        (r#""time": 20"#, "head -c 100M /dev/zero | md5sum > /dev/null; cat", "TLE"),
        (r#""memory": 16384"#, hoard, "MLE"),
        (r#""memlimit": 16777216"#, hoard, "MLE"),
        (r#""output": 1"#, "seq 9999", "OLE"),
    ] {
        let limit = format!(r#""limit": {{"default": {{{limits}}}}}, "check""#);
        dir.write("p/conf.json", conf.replace(r#""check""#, &limit)).script("a", script);
        dir.judge(&["test", "p", "a", "--case", "1"]).is(1, &[verdict]);
    }
}

#[test]
fn a_folder_of_packages_and_archives_is_a_contest() {
    if !has_tools(&["tar", "xz", "gzip"]) {
        return;
    }
    let dir = package("limits: {time_limit: 5}", &["secret/1"]);
    symlink("1.in", dir.path("p/data/secret/2.in")).unwrap();
    symlink("../secret/1.ans", dir.path("p/data/secret/2.ans")).unwrap();
    toj(&dir, "contest/c");
    for args in [["czf", "contest/a.tgz", "p"], ["cJf", "contest/b.tar.xz", "p"]] {
        assert!(dir.command("tar").args(args).status().unwrap().success());
    }
    let judged = dir.script("a", &failing("3")).judge(&["test", "contest", "--solution", "a"]);
    judged.has_entries(1, &["AC", "AC", "WA"]).says("PASS  b  AC   2/2");
    toj(&dir, "contest/day2/e");
    dir.judge(&["test", "contest", "a"]).says("contest/day2 is left out");
    dir.write("contest/d.zip", "damaged")
        .judge(&["test", "contest", "a"])
        .has_entries(2, &["AC", "AC", "WA", "JE"]);
    assert_eq!(dir.temporary_files(), 0);
}

#[test]
fn a_link_may_not_leave_its_package() {
    let dir = package("", &["secret/1"]);
    symlink(dir.write("private", "x").path("private"), dir.path("p/data/secret/2.in")).unwrap();
    dir.script("a", "cat").judge(&["test", "p", "a"]).has_entries(2, &["JE"]).says("leads outside");
}

#[test]
fn copies_of_cases_and_tests_of_checkers_are_not_named() {
    let dir = crate::icpc::package("", &["secret/1"]);
    for end in ["in", "ans"] {
        let text = dir.read(&format!("p/data/secret/1.{end}"));
        dir.write(&format!("p/attachments/x.{end}"), text);
        dir.write(&format!("p/files/checker-tests/1.{end}"), "7");
    }
    crate::icpc::test(&dir, "cat").exits(0).never_says("is not used");
}

#[test]
fn a_search_on_a_package_takes_the_reference_and_the_spec_beside_the_solution() {
    let dir = crate::icpc::package("", &["secret/1"]);
    dir.script("brute.sh", "cat").script("a.sh", "sed s/77/0/").write("input.spec", "n in 77..77");
    dir.judge(&["stress", "a.sh", "--tests", "p", "--runs", "3"]).is(1, &["WA"]);
}
