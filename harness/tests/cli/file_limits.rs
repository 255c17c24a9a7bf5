//! Each file that is parsed, past the limits of `docs/reference/limits.md`.

use std::fmt::Write;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::symlink;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use rustix::fs::{CWD, FileType, Mode};
use walkdir::WalkDir;

use crate::icpc::package;
use crate::support::{Judged, TestDir};

const ON_PACKAGE: &str = "test p --solution a";
const NEW_FORMAT: &str = "problem_format_version: 2025-09\n";

/// A solution `a` that passes both `tests/` and the package `p`.
fn dir() -> TestDir {
    let dir = package(&format!("{NEW_FORMAT}limits: {{time_limit: 9}}"), &["secret/1"]);
    dir.case("1", "x", "x").script("a", "cat").write("input.spec", "n in 1..9");
    dir
}

fn run(dir: &TestDir, command: &str) -> Judged {
    dir.run(&command.split(' ').collect::<Vec<_>>())
}

fn make_pipe(path: &Path) {
    rustix::fs::mknodat(CWD, path, FileType::Fifo, Mode::RWXU, 0).unwrap();
}

#[test]
fn a_file_that_is_too_large_or_has_no_end_is_refused() {
    for (name, command, limit) in [
        ("tests/problem.toml", "test a", "1 MiB"),
        ("cpjudge.toml", "test a", "1 MiB"),
        ("input.spec", "gen --spec input.spec", "64 KiB"),
        ("big.in", "shrink --solution a --reference a --spec input.spec --input big.in", "64 MiB"),
        ("p/problem.yaml", ON_PACKAGE, "4 MiB"),
        ("p/data/secret/test_group.yaml", ON_PACKAGE, "4 MiB"),
        ("p/data/secret/1.yaml", ON_PACKAGE, "4 MiB"),
        ("p/submissions/submissions.yaml", ON_PACKAGE, "4 MiB"),
        ("p/domjudge-problem.ini", ON_PACKAGE, "4 MiB"),
        ("p/.timelimit", ON_PACKAGE, "4 MiB"),
        ("p/problem.xml", ON_PACKAGE, "4 MiB"),
        ("toj/conf.json", "test toj --solution a", "4 MiB"),
        ("a.prob", "test a --tests a.prob", "256 MiB"),
        ("shard.json", "merge shard.json", "256 MiB"),
        ("a.c", "bundle a.c", "16 MiB"),
        ("a.java", "test a.java --tests tests", "64 MiB"),
    ] {
        let dir = dir();
        let path = dir.write("toj/res/x", "").write(name, "").path(name);
        let (number, unit) = limit.split_once(' ').unwrap();
        let bytes = number.parse::<u64>().unwrap() << if unit == "KiB" { 10 } else { 20 };
        File::create(&path).unwrap().set_len(bytes + 1).unwrap();
        run(&dir, command).exits(2).says(&format!("{name}: larger than the limit of {limit}"));
        for make in [make_pipe, |path: &Path| symlink("/dev/zero", path).unwrap()] {
            fs::remove_file(&path).unwrap();
            make(&path);
            run(&dir, command).exits(2).says(&format!("{name}: not a"));
        }
    }
}

#[test]
fn an_oversized_source_is_refused_unread() {
    let dir = dir();
    // Reading a terabyte, even of a hole, would never end.
    File::create(dir.path("big.rs")).unwrap().set_len(1 << 40).unwrap();
    for command in [
        "test big.rs --tests tests",
        "test big.rs --tests tests --language c",
        "test big.rs --tests tests --shard 1/2",
        "test a --checker big.rs --shard 1/2",
        "test p --solution big.rs",
        "run big.rs",
        "bundle big.rs",
        "stress --solution big.rs --reference a --spec input.spec",
        "stress --solution a --reference big.rs --spec input.spec",
        "scale --solution big.rs --spec input.spec",
    ] {
        run(&dir, command).exits(2).says("big.rs: larger than the limit of 64 MiB");
    }
    fs::create_dir_all(dir.path("p/submissions/accepted")).unwrap();
    fs::rename(dir.path("big.rs"), dir.path("p/submissions/accepted/big.rs")).unwrap();
    run(&dir, "verify p --shard 1/1").exits(2).says("larger than the limit of 64 MiB");
}

#[test]
fn deep_nesting_is_refused() {
    let deep = |start: &str, level: &str| format!("{start}{}", level.repeat(20_000));
    let xml = |open: &str, levels| open.repeat(levels) + &"</a>".repeat(levels);
    let too_deep = "it is nested more than 64 deep";
    for (name, command, text, cause) in [
        ("tests/problem.toml", "test a", deep("a = ", "["), "recursion"),
        ("cpjudge.toml", "test a", deep("a = ", "{a = "), "recursion"),
        ("cpjudge.toml", "test a", deep("", "a.") + "a = 1", "recursion"),
        ("input.spec", "gen --spec input.spec", format!("n in {}", "(".repeat(400)), "deep"),
        ("input.spec", "gen --spec input.spec", "repeat 1: ".repeat(40), "nested too deep"),
        ("p/problem.yaml", ON_PACKAGE, deep("a: ", "["), too_deep),
        ("p/problem.yaml", ON_PACKAGE, deep("a:\n ", "- "), too_deep),
        ("p/problem.xml", ON_PACKAGE, xml("<a>", 65), too_deep),
        ("p/problem.xml", ON_PACKAGE, xml("<a>", 64), "there is no <judging>"),
        ("p/problem.xml", ON_PACKAGE, xml("<a b='/>'><!-- </a> -->", 100_000), too_deep),
        ("toj/conf.json", "test toj --solution a", deep("{\"a\": ", "["), "recursion limit"),
        ("a.prob", "test a --tests a.prob", deep("{\"a\": ", "["), "not a CPH problem"),
        ("shard.json", "merge shard.json", deep("{\"a\": ", "["), "not a report"),
    ] {
        run(dir().write("toj/res/x", "").write(name, text), command)
            .exits(2)
            .says(name)
            .says(cause);
    }
}

/// Lines of YAML, of which each mentions the one before it.
fn ladder(line: impl Fn(u32, u32) -> String) -> String {
    (0..40).map(|level| line(level + 1, level) + "\n").collect()
}

#[test]
fn aliases_and_entities_cannot_multiply() {
    let aliases = ladder(|own, last| format!("a{own}: &a{own} [*a{last}, *a{last}]"));
    for (first, cause) in [("x".into(), "250000 values"), ("x".repeat(9999), "limit of 4 MiB")] {
        run(dir().write("p/problem.yaml", format!("a0: &a0 {first}\n{aliases}")), ON_PACKAGE)
            .exits(2)
            .says("p/problem.yaml: with its aliases")
            .says(cause);
    }
    let entities = "<!DOCTYPE a [<!ENTITY b 'c'><!ENTITY d '&b;&b;'>]><a>&d;</a>";
    run(dir().write("p/problem.xml", entities), ON_PACKAGE)
        .exits(2)
        .says("p/problem.xml: XML with DTD");
}

#[test]
fn constants_cannot_multiply() {
    let doubling =
        ladder(|next, own| format!("  c{own:02}: '{}'", format!("{{{{c{next:02}}}}}").repeat(2)));
    let large = "x".repeat(1 << 20);
    let config =
        format!("{NEW_FORMAT}limits: {{time_limit: 9}}\nconstants:\n{doubling}  large: {large}");
    let dir = dir();
    dir.write("p/problem.yaml", config).write("p/data/secret/1.yaml", "args: ['{{{c00}}}']");
    dir.script("b", "[ $1 = '{{{c01}}{{c01}}}' ] && cat");
    run(&dir, "test p --solution b").exits(0);

    dir.script("p/output_validator/run", &"# {{large}}\n".repeat(1000));
    run(&dir, ON_PACKAGE)
        .exits(2)
        .says("run: with its constants, it is larger than the limit of 64");
    dir.write("p/data/secret/1.yaml", "# {{large}}\n".repeat(1000));
    run(&dir, ON_PACKAGE)
        .exits(2)
        .says("1.yaml: with its constants, it is larger than the limit of 4");
    dir.write("p/problem.yaml", format!("{NEW_FORMAT}constants: {{{}: 1}}", "x".repeat(257)));
    run(&dir, ON_PACKAGE).exits(2).says("p/problem.yaml: a constant's name is over 256 bytes");
}

#[test]
fn a_file_cannot_list_too_many_tests() {
    let list = |item| vec![item; 100_001].join(",");
    let testset = "<testset name='tests'><test-count>100001</test-count></testset>";
    for (name, command, text) in [
        (
            "a.prob",
            "test a --tests a.prob",
            format!(r#"{{"tests":[{}]}}"#, list(r#"{"input":""}"#)),
        ),
        (
            "toj/conf.json",
            "test toj --solution a",
            format!(r#"{{"test":[{{"weight":1,"data":[{}]}}]}}"#, list("1")),
        ),
        ("p/problem.xml", ON_PACKAGE, format!("<problem><judging>{testset}</judging></problem>")),
    ] {
        let judged = run(dir().write("toj/res/x", "").write(name, text), command);
        judged.exits(2).says(name).says("more than the limit of 100000 tests");
    }
}

#[test]
fn xml_cannot_have_too_many_attributes_or_groups() {
    let numbered = |pattern: &str, count: u32| -> String {
        (0..count).map(|number| pattern.replace('#', &number.to_string())).collect()
    };
    let tests = numbered("<test group='#'/>", 1001);
    for (inside, limit) in [
        (format!("<a {}/>", numbered("a# = '' ", 257)), "256 attributes"),
        (numbered("<a xmlns:a#='b'/>", 257), "256 attributes or namespaces"),
        (format!("<testset name='tests'><tests>{tests}</tests></testset>"), "1000 groups"),
    ] {
        let xml = format!("<problem><judging>{inside}</judging></problem>");
        let judged = run(dir().write("p/problem.xml", xml), ON_PACKAGE);
        judged.exits(2).says("p/problem.xml: ").says(&format!("more than the limit of {limit}"));
    }
}

#[test]
fn an_archive_cannot_have_huge_names_or_deep_folders() {
    let judge = |name: &str, size: u64| {
        let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
        for ending in ["in", "out"] {
            let mut header = tar::Header::new_gnu();
            header.set_size(size);
            let contents = io::repeat(b'x').take(size);
            tar.append_data(&mut header, format!("{name}.{ending}"), contents).unwrap();
        }
        let dir = dir();
        dir.write("t.tgz", tar.into_inner().unwrap().finish().unwrap());
        let judged = run(&dir, "test a --tests t.tgz");
        assert_eq!(dir.temporary_files(), 0);
        judged
    };
    judge(&format!("{}1", "d/".repeat(63)), 2 << 20).exits(0);
    judge(&format!("{}1", "d/".repeat(64)), 1)
        .exits(2)
        .says("t.tgz: its folders are nested more than 64");
    judge(&"x".repeat(2 << 20), 1)
        .exits(2)
        .says("t.tgz: a header is larger than the limit of 1 MiB");
}

#[test]
fn a_checkers_files_cannot_hang_the_judge_or_hide_a_score() {
    let judge = |script: &str| {
        let dir = dir();
        dir.script("check", &format!("grep -q x || exit 43; cd $3; {script}; exit 42"));
        dir.judge(&["test", "a", "--checker", "check", "--protocol", "icpc"])
    };
    for script in ["mkfifo score.txt", "ln -s /dev/zero score.txt", "mkdir score.txt"] {
        judge(script).is(2, &["JE"]).says("left a score.txt that is not a regular file");
    }
    judge("yes 1 | head -c 9000000 >score.txt").is(2, &["JE"]).says("in place of a score");
    let judged = judge("yes | head -c 9000000 >judgemessage.txt");
    assert!(judged.is(0, &["AC"]).first()["message"].as_str().unwrap().len() < 2000);
}

/// A language for `a.x`, whose compiler runs `script` on its list of files, and logs that it ran.
fn compiled_by(script: &str) -> TestDir {
    let dir = dir();
    // A log that the script named would be an input of the build, and one that always changes.
    let count = "echo >>\"$(dirname \"$0\")/log\"";
    dir.script("cc", &format!("{count}; echo \"a: $2\" >$1; {script}")).write("a.x", "");
    let mut config =
        String::from("[language.x]\nextensions = ['x']\nrun = 'cat'\nself_contained = true\n");
    writeln!(config, "compile = '{} {{deps}} {{source}}'", dir.path("cc").display()).unwrap();
    dir.write("cpjudge.toml", config);
    dir
}

#[test]
fn a_build_whose_files_cannot_be_read_is_made_again() {
    let builds = |dir: &TestDir| {
        run(dir, "test a.x --sandbox off").exits(0);
        dir.read("log").len()
    };
    for script in ["rm $1; mkfifo $1", "ln -sf /dev/zero $1", "truncate -s 65M $1"] {
        let dir = compiled_by(script);
        assert_eq!([builds(&dir), builds(&dir)], [1, 2], "{script}");
    }
    let dir = compiled_by("");
    assert_eq!([builds(&dir), builds(&dir)], [1, 1]);
    for entry in WalkDir::new(dir.path("../cache")).into_iter().flatten().collect::<Vec<_>>() {
        if entry.file_name() == "record.json" {
            fs::remove_file(entry.path()).unwrap();
            make_pipe(entry.path());
        }
    }
    assert_eq!(builds(&dir), 2);
}
