//! Library Checker's problems.

use std::fs;

use sha2::{Digest, Sha256};

use crate::support::{TestDir, has_tools};

const P: &str = "repo/math/double";
const TESTS: &str = "title = 'Double'\ntimelimit = 5.0\nforum = ''
    [[tests]]\nname = 'example.in'\nnumber = 1
    [[tests]]\nname = 'large.cpp'\nnumber = 2
    [params]\nN_MAX = 4_000_000_000\n";
const CASES: [(&str, u64); 3] =
    [("example_00", 1), ("large_00", 4_000_000_000), ("large_01", 3_999_999_999)];

/// The task is to double a number. Its programs use each kind of header.
fn repository() -> TestDir {
    let dir = TestDir::new();
    dir.write("repo/categories.toml", "").write("repo/common/random.h", "#include <cstdlib>");
    let read = "#include <cstdio>\ninline long long number(FILE *file = stdin) {
        long long n = 0; fscanf(file, \"%lld\", &n); return n; }";
    dir.write("repo/common/testlib.h", read);
    let generator = "#include \"random.h\"\n#include \"../params.h\"\n#include \"../lib/put.hpp\"
        int main(int, char **args) { put(N_MAX - atoi(args[1])); }";
    let checker = "#include \"testlib.h\"\nint main(int, char **args) {
        return number(fopen(args[2], \"r\")) != number(fopen(args[3], \"r\")); }";
    let correct = "#include \"testlib.h\"\n#include \"../lib/put.hpp\"
        int main() { put(2 * number()); }";
    for (name, text) in [
        ("info.toml", TESTS),
        ("hash.json", &hashes()),
        ("gen/example_00.in", "1\r\n"),
        ("gen/large.cpp", generator),
        ("lib/put.hpp", "#include <cstdio>\nvoid put(long long n) { printf(\"%lld\\n\", n); }"),
        ("checker.cpp", checker),
        ("sol/correct.cpp", correct),
    ] {
        dir.write(&format!("{P}/{name}"), text);
    }
    dir.script("a", "read n; echo 0$((2 * n))");
    dir
}

fn hashes() -> String {
    let hash = |number: u64| {
        let bytes = Sha256::digest(format!("{number}\n"));
        bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().concat()
    };
    let pairs = CASES
        .map(|(name, n)| format!(r#""{name}.in": "{}", "{name}.out": "{}""#, hash(n), hash(2 * n)));
    format!("{{{}}}", pairs.join(","))
}

#[test]
fn the_tests_are_made_and_held_to_their_hashes() {
    if !has_tools(&["g++"]) {
        return;
    }
    let dir = repository();
    let test = || dir.judge(&["test", P, "--solution", "a"]);
    let before = dir.names_in(P);
    let judged = test();
    judged.is(0, &["AC"; 3]).never_says("warning");
    assert_eq!(judged.names(), CASES.map(|(name, _)| name));
    assert_eq!(dir.names_in(P), before);
    for whole in ["repo/math", "repo"] {
        dir.judge(&["test", whole, "--solution", "a"]).is(0, &["AC"; 3]).never_says("warning");
    }

    dir.write(&format!("{P}/gen/example_01.in"), "2\n");
    test().is(0, &["AC"; 3]).says("example_01.in is not used");

    let hash_file = &format!("{P}/hash.json");
    for (file, what) in [("large_01.in", "input"), ("large_01.out", "answer")] {
        dir.write(hash_file, hashes().replace(&format!("{file}\": \""), &format!("{file}\": \"0")));
        test()
            .has_entries(2, &["JE"])
            .says(&format!("the {what} of large_01 is not the published"));
    }
    dir.write(hash_file, hashes().replace("large_01", "large_02"));
    test().has_entries(2, &["JE"]).says("none of its tests makes large_02.in");
    fs::remove_file(dir.path(hash_file)).unwrap();
    test().is(0, &["AC"; 3]).says("hash.json does not vouch for 3 tests");

    // What `generate.py` has left is used, but only where its hash is right.
    dir.write(hash_file, hashes()).write(&format!("{P}/gen/large.cpp"), "broken");
    for (name, n) in CASES {
        dir.write(&format!("{P}/in/{name}.in"), format!("{n}\n"));
        dir.write(&format!("{P}/out/{name}.out"), format!("{}\n", 2 * n));
    }
    test().is(0, &["AC"; 3]);
    dir.write(&format!("{P}/out/large_00.out"), "1\n");
    test().has_entries(2, &["JE"]).says("generator");
}

#[test]
fn verify_holds_the_solutions_to_their_verdicts_and_runs_the_verifier() {
    if !has_tools(&["g++"]) {
        return;
    }
    let dir = repository();
    let verifier = "#include \"testlib.h\"\n#include \"params.h\"
        int main() { return number() > N_MAX; }";
    let grader = "#include \"testlib.h\"\n#include \"solve.hpp\"
        int main() { printf(\"%lld\", solve(number())); }";
    for (name, text) in [
        ("verifier.cpp", verifier),
        ("grader/grader.cpp", grader),
        ("grader/solve.hpp", "typedef long long N; N solve(N);"),
        ("sol/function.cpp", "#include \"solve.hpp\"\nN solve(N n) { return n + n; }"),
        ("sol/wa.sh", "#!/bin/sh\necho 2"),
        ("sol/re.sh", "#!/bin/sh\nread n; echo 2; [ $n = 1 ]"),
    ] {
        dir.write(&format!("{P}/{name}"), text);
    }
    let verify = |solutions: &str| {
        dir.write(&format!("{P}/info.toml"), format!("solutions = [{solutions}]\n{TESTS}"));
        dir.judge(&["verify", P])
    };
    verify(
        "{name = 'function.cpp', function = true}, {name = 'wa.sh', expect = 'WA'},
         {name = 're.sh', allow_re = true}",
    )
    .has_entries(0, &["AC", "AC", "WA", "RE"])
    .says("verifier.cpp: 3/3 inputs are valid");
    verify("{name = 're.sh', allow_tle = true}").exits(1).says("expected only AC or TLE");
    verify("{name = 'wa.sh', expect = 'TLE', allow_wa = true}").exits(1).says("expected TLE");
    dir.write(&format!("{P}/verifier.cpp"), verifier.replace("> N_MAX", ">= N_MAX"));
    verify("").exits(2).says("large_00");
    // In the problem's folder, the verifier is no attempt at it.
    dir.write(&format!("{P}/mine.py"), "print(2)");
    dir.judge(&["test", P, "--case", "none"]).says("mine.py").never_says("verifier.cpp");
}

#[test]
fn a_broken_problem_is_je_with_the_cause() {
    let dir = repository();
    let test = || dir.judge(&["test", P, "--solution", "a"]);
    for (old, new, cause) in [
        ("5.0", "'soon'", "info.toml:2:13: invalid value `soon`"),
        ("number = 2", "number = 9999999999", "more than the limit of 100000 tests"),
        ("large.cpp", "small.cpp", "there is no file gen/small.cpp"),
        ("large.cpp", "../../../../a", "leads outside the package"),
        ("large.cpp", "example.in", "two tests are named example_00"),
        ("4_000_000_000", "[]", "`N_MAX` is neither a number nor a string"),
        ("forum = ''", "solutions = [{name = 'correct.cpp', expect = 'OK'}]", "`expect` is `OK`"),
    ] {
        dir.write(&format!("{P}/info.toml"), TESTS.replace(old, new));
        test().has_entries(2, &["JE"]).says(cause);
    }
    dir.write(&format!("{P}/info.toml"), TESTS);
    fs::remove_dir_all(dir.path("repo/common")).unwrap();
    test().has_entries(2, &["JE"]).says("checker.cpp needs testlib.h, from the folder common/");
}

#[test]
fn a_spec_is_inferred_from_the_inputs_that_need_no_generator() {
    repository().run(&["spec", P]).exits(0);
}

#[test]
fn with_no_generator_listed_the_cases_are_those_in_in_and_out() {
    let dir = TestDir::new();
    dir.write("p/info.toml", "\u{feff}timelimit = 5\r\n").write("p/gen/example_00.in", "1");
    dir.write("p/in/example_00.in", "1").write("p/out/example_00.out", "1").script("a", "cat");
    dir.judge(&["test", "p", "a"]).is(0, &["AC"]).says("it has no checker.cpp");
    dir.write("p/hash.json", hashes());
    dir.judge(&["test", "p", "a"]).has_entries(2, &["JE"]).says("makes large_00.in");
}
