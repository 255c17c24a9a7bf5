//! `test`, `add` and `stress` agree on which tests and settings are a solution's.

use crate::support::{CPJUDGE, TestDir};

/// Each source is a script that echoes its input, whatever its extension.
fn dir_with(sources: &str, cases: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "cpjudge.toml",
        "[language.python]\nruntime = ['sh']\nlocate = ''\ncompile = ''\nrun = 'sh {source}'",
    );
    for source in sources.split_whitespace() {
        dir.write(source, "cat");
    }
    for case in cases.split_whitespace() {
        dir.write(&format!("{case}.in"), case).write(&format!("{case}.out"), case);
    }
    dir
}

fn cases_of(dir: &TestDir, source: &str) -> String {
    let judged = dir.judge(&["test", source]);
    if judged.all().contains("found no tests") { String::new() } else { judged.names().join(" ") }
}

fn add(dir: &TestDir, source: &str, flags: &str) {
    let script = format!("echo 1 | '{CPJUDGE}' add {source} --answer ../stdin {flags}");
    let added = dir.shell(&script, "1");
    dir.follow(added.exits(0).never_says("warning"), "next", "").exits(0).says("1/1 passed");
}

#[test]
fn an_attempt_gets_its_own_problems_tests() {
    for (sources, cases, expected) in [
        ("a2.py a.py b.py", "a1 a2 a3 b1", "a1 a2 a3"),
        ("a2.py a.py", "a1_1 a2_1", "a1_1 a2_1"),
        ("a_segtree.py b.py", "a/1 b/2", "1"),
        ("src/bin/a_dfs.py", "testcases/a/1 testcases/b/2", "1"),
        ("brute_a.py a.py b.py", "a1 b1", "a1"),
        ("maze2.py maze.py coins.py", "tests/maze/1 tests/coins/2", "1"),
        ("c2.py c1.py", "c1_1 c2_1", "c2_1"),
        ("p2.py p1.py", "p1 p2", "p2"),
        ("two_sum.py two.py", "two1 two_sum1", "two_sum1"),
        ("1068.py 1069.py", "1068_1 1069_1", "1068_1"),
        ("dijkstra.py maze.py", "maze1", "maze1"),
        ("max_flow.py", "tests/max/1 tests/small/1", "max/1 small/1"),
        ("flow.py small.py large.py", "large1 sample1 small1", "large1 sample1 small1"),
        ("1.py 2.py", "1 2", "1 2"),
        ("c2.py c1.py", "c1_1", "c1_1"),
        ("c.py a.py", "tests/a/1 tests/b/1", ""),
        ("rooms.py maze.py coins.py", "maze1 coins1", ""),
        ("brute.py a.py b.py", "a1 b1", ""),
    ] {
        let source = sources.split(' ').next().unwrap();
        assert_eq!(cases_of(&dir_with(sources, cases), source), expected, "{sources}");
    }
}

#[test]
fn the_problems_of_one_folder_keep_their_new_cases_apart() {
    for [first, second] in [["a", "b"], ["maze", "coins"], ["1068", "1069"]] {
        let [one, two] = [first, second].map(|it| format!("{it}.py"));
        let dir = dir_with(&format!("{one} {two}"), "");
        add(&dir, &one, "");
        assert_eq!(cases_of(&dir, &two), "");
        add(&dir, &two, "--name big");
        assert_eq!(cases_of(&dir, &one), format!("{first}-case-1"));
        assert_eq!(cases_of(&dir, &two), format!("{second}-big"));

        let dir = dir_with(&format!("{one} {two}"), &format!("{first}_1"));
        add(&dir, &two, "");
        assert_eq!(cases_of(&dir, &one), format!("{first}_1"));
        assert_eq!(cases_of(&dir, &two), format!("{second}-case-1"));
    }
}

#[test]
fn attempts_at_one_problem_share_a_new_case() {
    for (sources, cases) in
        [("a2.py a.py b.py", "a1 b1"), ("main.py fast.py", ""), ("x.py y.py", "1")]
    {
        let dir = dir_with(sources, cases);
        let sources: Vec<&str> = sources.split(' ').collect();
        add(&dir, sources[0], "");
        assert!(cases_of(&dir, sources[1]).contains("case-1"), "{sources:?}");
    }
}

#[test]
fn a_saved_case_joins_the_tests_that_were_there() {
    let zipped = |dir: &TestDir| {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(dir.path("tests.zip")).unwrap());
        for name in ["1.in", "1.out"] {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        }
        zip.finish().unwrap();
    };
    let layouts: [&dyn Fn(&TestDir); 6] = [
        &zipped,
        &|it| _ = it.write(".cph/.a.py_0.prob", r#"{"tests": [{"input": "", "output": ""}]}"#),
        &|it| _ = it.write("input.txt", "").write("output.txt", ""),
        &|it| _ = it.write("in/1.txt", "").write("out/1.txt", ""),
        &|it| _ = it.write("a/1.in", "").write("a/1.out", ""),
        &|it| _ = it.write("test/a1.in", "").write("test/a1.out", "").write("test/b1.in", ""),
    ];
    for lay_out in layouts {
        let dir = dir_with("a.py brute.py", "");
        lay_out(dir.write("input.spec", "n in 1..9").write("a.py", "tr 5 6"));
        let found = dir.run(&["stress", "a.py"]);
        dir.follow(found.exits(1), "rerun", "").exits(1).says("expected 5, got 6");
        add(&dir, "a.py", "--name mine");
        dir.run(&["test", "a.py"]).exits(1).says("2/3 passed");
    }
    let dir = dir_with("a.py", "tests/1");
    zipped(dir.write("tests/1.in", "").write("tests/1.out", ""));
    assert_eq!(cases_of(&dir, "a.py"), "1", "an unpacked copy stands for its archive");
}

#[test]
fn a_saved_case_is_still_run_when_other_tests_arrive() {
    for cases in ["test/1", "a/1", "1"] {
        let dir = dir_with("a.py", &format!("tests/case-1 {cases}"));
        assert_eq!(cases_of(&dir, "a.py"), "1 case-1");
    }
}

#[test]
fn a_case_saved_beside_a_package_joins_its_cases() {
    let dir = crate::icpc::package(crate::icpc::NEW, &["secret/1"]);
    dir.script("p/a", "tr 5 6").script("right", "cat").write("spec", "n in 1..9");
    dir.run(&["stress", "p/a", "--reference", "right", "--spec", "spec"]).exits(1);
    dir.judge(&["test", "p/a"]).is(1, &["AC", "WA"]);
}

#[test]
fn tests_that_are_passed_over_are_named() {
    let dir = dir_with("a.py other/main.py", "tests/a/1 tests/big/1 mine/1 other/1 b/1");
    let judged = dir.write("tests.tar.gz", "").judge(&["test", "a.py"]);
    judged.is(0, &["AC"]).says("also tests in tests/;").says("also tests in mine/");
    judged.says("also tests in tests.tar.gz").never_says("other/").never_says("b/");
}

#[test]
fn tests_deep_in_a_folder_of_another_name_are_named() {
    let sources = "a.py maze/src/main.rs old/coins/main.py";
    let dir = dir_with(sources, "tests/1 extra/a/3 v2/tests/big/1 maze/tests/1 old/coins/1 x/b/1");
    let judged = dir.judge(&["test", "a.py"]);
    judged.is(0, &["AC"]).says("also tests in extra/a/;").says("also tests in v2/tests/big/;");
    judged.never_says("maze/").never_says("old/").never_says("x/b");
}

#[test]
fn the_settings_do_not_depend_on_how_a_path_is_typed() {
    let dir = dir_with("p/a.py elsewhere.py", "p/tests/big/1 downloads/1");
    dir.write("p/problem.toml", "title = 'a'\nchecker = 'no'").script("p/no", "exit 1");
    std::os::unix::fs::symlink("p/tests", dir.path("link")).unwrap();
    std::os::unix::fs::symlink("../p/tests", dir.write("linked/a.py", "cat").path("linked/tests"))
        .unwrap();
    for (folder, arguments) in [
        (".", "p/a.py"),
        (".", "p/a.py --tests downloads"),
        (".", "elsewhere.py --tests p/tests/big"),
        (".", "elsewhere.py --tests link"),
        ("linked", "a.py"),
        ("p/tests", "../../elsewhere.py --tests ."),
        ("p/tests/big", "../../../elsewhere.py --tests .."),
        ("p/tests/big", "../../a.py"),
    ] {
        let judged = dir.shell(&format!("cd {folder}; '{CPJUDGE}' test {arguments}"), "");
        judged.exits(1).says("using the settings in");
    }
}

#[test]
fn tests_inside_src_hide_none_above_it() {
    let dir = dir_with("src/main.py", "tests/1");
    dir.write("src/input.txt", "").write("src/output.txt", "");
    assert_eq!(cases_of(&dir, "src/main.py"), "1");
    assert_eq!(cases_of(&dir_with("src/main.py", "tests/1 src/2"), "src/main.py"), "2 1");
    let dir = dir_with("src/main.py", "");
    add(&dir, "src/main.py", "--name mine");
    dir.case("sample", "", "");
    assert_eq!(cases_of(&dir, "src/main.py"), "mine sample");
}

#[test]
fn a_new_case_does_not_turn_a_folder_into_a_contest() {
    for sources in ["a.py", "a.py b.py"] {
        let dir = dir_with(sources, "tests/1 tests/e1 tests/b-case-1");
        add(&dir, "a.py", "");
        assert!(cases_of(&dir, "a.py").ends_with("case-1 e1"), "{sources}");
    }
}

#[test]
fn a_second_attempt_gets_the_first_ones_cph_file() {
    let dir = dir_with("a.py a2.py b.py", "");
    dir.write(".cph/.a.py_0.prob", r#"{"tests": [{"input": "", "output": ""}]}"#);
    add(&dir, "a.py", "");
    assert_eq!([cases_of(&dir, "a2.py"), cases_of(&dir, "b.py")], ["1 case-1", ""]);
}

#[test]
fn an_archive_adds_what_its_unpacked_copy_lacks() {
    let dir = dir_with("a.py", "tests/1");
    let mut zip = zip::ZipWriter::new(std::fs::File::create(dir.path("tests.zip")).unwrap());
    for name in ["1.in", "1.out", "2.in", "2.out"] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, b"tests/1").unwrap();
    }
    zip.finish().unwrap();
    assert_eq!(cases_of(&dir, "a.py"), "2 1");
}

#[test]
fn a_case_saved_elsewhere_is_rerun_under_the_problems_settings() {
    let dir = dir_with("brute.py", "p/1");
    dir.write("p/problem.toml", "title = 'a'\ncompare = 'exact'\ntime_limit = '1.5s'");
    dir.write("p/input.spec", "n in 1..9").write("a.py", "read n; echo \"$n \"");
    let flags = ["--tests", "p", "--reference", "brute.py", "--save", "found", "--time-limit", "1"];
    let found = dir.run(&[&["stress", "a.py"], &flags[..]].concat());
    dir.follow(found.exits(1), "rerun", "").exits(1).says("PE");
}

#[test]
fn healthy_layouts_get_no_warning() {
    for (files, line) in [
        ("maze.py coins.py tests/maze/1 tests/coins/1", "test maze.py"),
        ("a/main.py a/1 lib/dsu.py tests/dsu/1", "test a/main.py"),
        ("main.py tests/1 done/x/main.py done/x/1", "test done/x/main.py"),
        ("input.txt output.txt cf/x/a.py cf/x/1", "test cf/x/a.py"),
        ("main.py 1 p.sln p.iml settings.gradle.kts", "test"),
    ] {
        let dir = TestDir::new();
        for name in files.split(' ') {
            if name.contains('.') {
                dir.script(name, "");
            } else {
                dir.write(&format!("{name}.in"), "").write(&format!("{name}.out"), "");
            }
        }
        dir.run(&line.split(' ').collect::<Vec<_>>())
            .says("using the 1 case")
            .never_says("warning");
    }
}

#[test]
fn the_tests_of_another_attempt_or_of_their_maker_are_named() {
    for (other, cases, is_named) in [
        ("a_big.py", "tests/1 a_big/1", true),
        ("hack.py", "tests/1 hack/1", true),
        ("hack.py", "tests/a/1 tests/hack/1", true),
        ("a_old.py", "tests/a/1 tests/a_old/1", true),
        ("brute_a.py", "a/1 brute_a/1", true),
        ("killer.py", "tests/a/1 tests/killer/1", true),
        ("", "tests/1 d/1", true),
        ("", "a/1 d/1", false),
        ("d.py", "tests/1 d/1", false),
        ("d/main.py", "tests/1 d/1", false),
        ("b.py", "tests/a/1 tests/b/1", false),
        ("a_plus_b.py", "tests/a/1 tests/a_plus_b/1", false),
        ("a_plus_b.py", "a/1 a_plus_b/1", false),
        ("make_it_odd.py", "a/1 make_it_odd/1", false),
    ] {
        let judged = dir_with(&format!("a.py {other}"), cases).judge(&["test", "a.py"]);
        assert_eq!(judged.is(0, &["AC"]).stderr.contains("warning"), is_named, "{cases}");
    }
    let prob = |inputs: &[&str]| {
        let tests = inputs.iter().map(|it| serde_json::json!({"input": it, "output": it}));
        serde_json::json!({"tests": tests.collect::<Vec<_>>()}).to_string()
    };
    for other in
        ["a_brute.py", "brute_a.py", "a2.py", "a_segtree.py", "a copy.py", "brute.py", "b.py"]
    {
        let (dir, file) = (dir_with("a.py", ""), format!(".cph/.{other}_0.prob"));
        dir.write(other, "").write(".cph/.a.py_0.prob", prob(&["1"]));
        dir.write(&file, prob(&["1\n"])).judge(&["test", "a.py"]).never_says("warning");
        let judged = dir.write(&file, prob(&["1", "2"])).judge(&["test", "a.py"]);
        assert_eq!(judged.is(0, &["AC"]).stderr.contains(&file), other != "b.py", "{other}");
    }
}

#[test]
fn an_imported_problem_below_a_solution_with_a_general_name_is_named() {
    for (source, is_named) in [("sol.py", true), ("b.py", false)] {
        let dir = dir_with(source, "1 a-sum/sample-1");
        let judged = dir.write("a-sum/problem.toml", "").judge(&["test", source]);
        assert_eq!(judged.is(0, &["AC"]).stderr.contains("a-sum/"), is_named, "{source}");
        dir.write("a-sum/main.py", "cat").judge(&["test", source]).never_says("a-sum/");
    }
}

#[test]
fn a_pair_with_one_letter_for_each_role_is_named_unless_a_compiler_left_it() {
    let dir = dir_with("a.py", "1");
    dir.write("edge.i", "aba").write("edge.o", "YES").judge(&["test", "a.py"]).says("edge.i");
    dir.write("edge.c", "").judge(&["test", "a.py"]).never_says("edge.i");
}

#[test]
fn a_misnamed_test_with_the_name_of_a_source_is_named() {
    for (files, text, is_named) in [
        ("sum.asn", "3", true),
        ("sum.asn", "YES", true),
        ("sum.hi", "\0\x01", false),
        ("big.tst big.cor", "1 2", true),
        ("main.tst main.cor main.pas", "1 2", true),
        ("paper.aux paper.toc", "\\relax", false),
    ] {
        let dir = dir_with("sum.py", "sum");
        files.split(' ').for_each(|file| _ = dir.write(file, text));
        let judged = dir.judge(&["test", "sum.py"]);
        let first = files.split(' ').next().unwrap();
        assert_eq!(judged.is(0, &["AC"]).stderr.contains(first), is_named, "{files}");
    }
}

#[test]
fn tests_below_a_folder_of_inputs_or_outputs_are_named() {
    let dir = dir_with("a.py", "");
    for (file, text) in [("1.txt", "1"), ("large/2.txt", "2")] {
        dir.write(&format!("input/{file}"), text).write(&format!("output/{file}"), text);
    }
    let judged = dir.judge(&["test", "a.py"]);
    judged
        .is(0, &["AC"])
        .says("input/large/ is not used; --tests . runs")
        .never_says("output/large");
    dir.judge(&["test", "a.py", "--tests", "."]).is(0, &["AC", "AC"]);
    dir_with("a.py", "tests/1 out/found/2")
        .judge(&["test", "a.py"])
        .says("also tests in out/found/");
    let dir = dir_with("a.py", "tests/1");
    dir.write("out/production/a/Main.class", "").judge(&["test", "a.py"]).never_says("warning");
}

#[test]
fn subtasks_with_letters_for_names_are_named_beside_one_problems_settings() {
    let dir = dir_with("a.py", "tests/a/1 tests/b/1");
    dir.judge(&["test", "a.py"]).is(0, &["AC"]).never_says("warning");
    dir.write("problem.toml", "").judge(&["test", "a.py"]).says("such as b/1");
}
