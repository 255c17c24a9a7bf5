//! The build cache: never stale, safe to share and to kill, and bounded.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use walkdir::WalkDir;

use crate::support::{TestDir, has_tools, wait_until};

/// A language whose compiler counts its runs. A source is a shell script that prints the program.
fn desk_with_counting_compiler(settings: &str) -> TestDir {
    let dir = TestDir::with_case("", "1");
    dir.script("compiler", "echo >>\"$(dirname \"$0\")/count\"; sh \"$1\" >\"$2\"");
    let language = "[language.toy]\nextensions = 'toy'\ncompile = './compiler {source} {binary}'\n\
                    run = 'sh {binary}'\nself_contained = true";
    // The count is kept outside the compiler's scratch folder.
    dir.write("../config/cpjudge/cpjudge.toml", "sandbox = 'off'");
    dir.write("cpjudge.toml", format!("{settings}\n{language}")).write("a.toy", "echo echo 1");
    dir
}

fn compilations(dir: &TestDir) -> usize {
    dir.read("count").len()
}

fn cached(dir: &TestDir, name: &str) -> Vec<PathBuf> {
    let files = WalkDir::new(dir.path("../cache")).into_iter().flatten();
    files.filter(|file| file.file_name() == name).map(walkdir::DirEntry::into_path).collect()
}

#[test]
fn a_source_is_compiled_once_also_after_an_edit_is_undone() {
    let dir = desk_with_counting_compiler("");
    for (source, verdict, count) in [("1", "AC", 1), ("1", "AC", 1), ("2", "WA", 2), ("1", "AC", 2)]
    {
        dir.write("a.toy", format!("echo echo {source}"));
        dir.judge(&["test", "a.toy"]).has_entries(i32::from(verdict != "AC"), &[verdict]);
        assert_eq!(compilations(&dir), count);
    }
}

#[test]
fn a_new_compiler_or_a_damaged_build_means_compiling_again() {
    let dir = desk_with_counting_compiler("");
    dir.judge(&["test", "a.toy"]).exits(0);
    dir.write("compiler", dir.read("compiler") + "# version 2");
    dir.judge(&["test", "a.toy"]).exits(0);
    assert_eq!(compilations(&dir), 2);
    for (name, count) in [("solution", 3), ("record.json", 4)] {
        for file in cached(&dir, name) {
            fs::write(file, "exit").unwrap();
        }
        dir.judge(&["test", "a.toy"]).exits(0);
        assert_eq!(compilations(&dir), count);
    }
}

#[test]
fn a_language_whose_inputs_are_unknown_is_never_cached() {
    let dir = desk_with_counting_compiler("");
    dir.write("cpjudge.toml", dir.read("cpjudge.toml").replace("true", "false"));
    dir.judge(&["test", "a.toy"]).exits(0);
    dir.judge(&["test", "a.toy"]).exits(0);
    assert_eq!(compilations(&dir), 2);
}

#[test]
fn runs_at_the_same_time_share_one_compilation() {
    let dir = desk_with_counting_compiler("");
    dir.write("a.toy", "sleep 0.3; echo echo 1");
    let start = || {
        dir.command(crate::support::CPJUDGE)
            .args(["test", "a.toy"])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut run in [start(), start(), start(), start()] {
        assert!(run.wait().unwrap().success());
    }
    assert_eq!(compilations(&dir), 1);
}

#[test]
fn a_kill_while_compiling_leaves_nothing_that_is_used() {
    let dir = desk_with_counting_compiler("");
    let marker = dir.path("killed-once");
    dir.write(
        "a.toy",
        format!("printf ech; [ -e {0} ] || {{ touch {0}; sleep 30; }}; echo o 1", marker.display()),
    );
    let mut run = dir.judge_command(&["test", "a.toy"]).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the compiler is half done", || marker.exists());
    run.kill().and_then(|()| run.wait()).unwrap();
    dir.judge(&["test", "a.toy"]).is(0, &["AC"]);
    assert_eq!(cached(&dir, "solution").len(), 1);
}

#[test]
fn the_cache_stays_within_its_size() {
    let dir = desk_with_counting_compiler("cache_size = '250KiB'");
    for number in 0..6 {
        dir.write("a.toy", format!("echo 'echo 1; exit'; head -c 100000 /dev/zero # {number}"));
        dir.judge(&["test", "a.toy"]).is(0, &["AC"]);
    }
    assert_eq!(cached(&dir, "solution").len(), 2);
}

#[test]
fn without_a_cache_folder_it_still_works() {
    let dir = desk_with_counting_compiler("");
    dir.write("../cache", "a file")
        .judge(&["test", "a.toy"])
        .is(0, &["AC"])
        .says("builds are not kept");
    assert_eq!(dir.temporary_files(), 0);
}

#[test]
fn compiling_has_its_own_limits() {
    let dir = desk_with_counting_compiler("compile_time_limit = '300ms'");
    dir.write("a.toy", "sleep 1.2; echo echo 1");
    dir.judge(&["test", "a.toy", "--time-limit", "50ms"]).is(0, &["AC"]);
    dir.write("a.toy", "sleep 30");
    dir.judge(&["test", "a.toy"]).has_entries(1, &["CE"]).says("compile_time_limit");
}

#[test]
fn headers_flags_and_include_paths_are_part_of_the_key() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = TestDir::with_case("", "1");
    let gives = |flags: &[&str], verdict| {
        let judged = dir.judge(&[&["test", "a.c"], flags].concat());
        judged.has_entries(i32::from(verdict != "AC"), &[verdict]);
    };
    dir.write("cpjudge.toml", "include_paths = ['my lib']")
        .write("a.c", "#include <stdio.h>\n#include \"lib.h\"\nint main() { printf(\"%d\", X); }")
        .write("my lib/lib.h", "#include \"inner.h\"");
    for (value, verdict) in [("1", "AC"), ("2", "WA"), ("1", "AC")] {
        dir.write("my lib/inner.h", format!("#ifndef X\n#define X {value}\n#endif"));
        gives(&[], verdict);
    }
    gives(&["-D", "X=2"], "WA");
    dir.write("lib.h", "#define X 3");
    gives(&[], "WA");
}

#[test]
fn rust_modules_are_part_of_the_key() {
    let dir = TestDir::with_case("", "1");
    dir.write("a.rs", "mod lib;\nfn main() { println!(\"{}\", lib::X) }");
    dir.write("lib.rs", "pub const X: u8 = 1;").judge(&["test", "a.rs"]).is(0, &["AC"]);
    dir.write("lib.rs", "pub const X: u8 = 2;").judge(&["test", "a.rs"]).is(1, &["WA"]);
}

#[test]
fn an_outdated_precompiled_header_is_named() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = TestDir::with_case("", "");
    dir.write("a.c", "#include \"l.h\"\nint main() { return V; }").write("l.h", "#define V 0");
    dir.shell("gcc l.h", "").exits(0);
    dir.judge(&["test", "a.c"]).exits(0).never_says("out of date");
    dir.shell("touch -t 200001010000 l.h.gch", "").exits(0);
    dir.judge(&["test", "a.c"]).says("l.h.gch is out of date");
    dir.shell("cp l.h backup && gcc l.h && sleep 1 && mv backup l.h", "").exits(0);
    dir.judge(&["test", "a.c"]).says("l.h.gch is out of date");
}

#[test]
fn a_command_that_ignores_the_source_is_named() {
    let dir = TestDir::with_case("", "1");
    dir.script("old", "echo 1").write("a.toy", "#!/bin/sh\necho 2");
    let judge = |setting: &str| {
        dir.write("cpjudge.toml", format!("[language.toy]\nextensions = ['toy']\n{setting}"));
        dir.judge(&["test", "a.toy"])
    };
    judge("run = 'sh {source}'").is(1, &["WA"]).never_says("in place of");
    judge("run = '{config_dir}/old'").says("in place of a.toy: in language.toy, `run` has none of");
    judge("compile = 'cp {config_dir}/old {binary}'").says("`compile` has no {source}");
}

#[test]
fn a_header_that_appears_later_is_noticed() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = TestDir::with_case("", "1");
    let main = "#include <stdio.h>\n#include <x/m.h>\n#if __has_include(\"debug.h\")\n#error\n#endif\n\
                int main() { printf(\"%d\", V); }";
    dir.write("cpjudge.toml", "include_paths = ['one', 'two']").write("a.c", main);
    dir.write("one/x/m.h", "#include \"v.h\"").write("two/v.h", "#define V 1");
    dir.judge(&["test", "a.c"]).has_entries(0, &["AC"]);
    dir.write("one/x/v.h", "#define V 2").judge(&["test", "a.c"]).has_entries(1, &["WA"]);
    dir.write("debug.h", "").judge(&["test", "a.c"]).has_entries(1, &["CE"]);
}

#[test]
fn a_source_that_is_saved_during_the_run_is_named() {
    let dir = TestDir::with_case("", "1");
    dir.script("a.sh", &format!("echo 1; echo '#' >> '{}'", dir.path("a.sh").display()));
    let judged = dir.judge(&["test", "a.sh", "--sandbox", "off"]);
    judged.says("a.sh changed during the run");
    dir.script("a.sh", "echo 1").judge(&["test", "a.sh"]).never_says("changed during");
}
