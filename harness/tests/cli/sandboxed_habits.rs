//! What ordinary programs do with temporary files, caches and shared memory, and the sandbox must bear.

use std::fs;
use std::path::Path;

use tempfile::NamedTempFile;

use crate::sandbox::without_listener;
use crate::support::{Judged, SHARER, TestDir, has_sandbox, has_tools};

const CONFINING: [&str; 2] = ["standard", "strict"];

/// The program must print 42 in each mode that confines it.
#[track_caller]
fn passes(tools: &[&str], name: &str, source: &str) {
    let dir = TestDir::with_case("", "42");
    dir.write_executable(name, source);
    for mode in CONFINING.into_iter().filter(|_| has_sandbox() && has_tools(tools)) {
        dir.judge(&["test", name, "--time-limit", "20", "--sandbox", mode]).is(0, &["AC"]);
    }
}

/// A case for the sharer, from its steps and what each must print.
fn add_steps(dir: &TestDir, name: &str, steps: &[(&str, &str)]) {
    let (steps, results): (Vec<_>, Vec<_>) = steps.iter().copied().unzip();
    dir.case(name, steps.join("\n"), results.join("\n"));
}

fn share(dir: &TestDir, mode: &str) -> Judged {
    let flags = ["--sandbox", mode, "--jobs", "1", "--time-limit", "20"];
    dir.judge(&[&["test", &SHARER, "--tests", "tests"][..], &flags].concat())
}

#[test]
fn the_c_librarys_shared_files_work_and_end_with_their_case() {
    let dir = TestDir::new();
    let name = format!("cpjudge-test-{}", std::process::id());
    let steps = [
        ("temporary text", "text"),
        ("read @", "NotFound"),
        ("create @ first", "ok"),
        ("create @ second", "AlreadyExists"),
        ("overwrite @ F", "ok"),
        ("read @", "First"),
        ("unlink @", "ok"),
        ("unlink @", "NotFound"),
        ("create @ left", "ok"),
        ("take @", "NotFound"),
        ("semaphore @ 2", "ok"),
        ("semaphore @ 2", "AlreadyExists"),
        ("take @", "ok"),
        ("take @", "WouldBlock"),
    ]
    .map(|(step, result)| (step.replace('@', &name), result));
    for case in ["1", "2"] {
        add_steps(&dir, case, &steps.each_ref().map(|(step, result)| (&**step, *result)));
    }
    for mode in CONFINING.into_iter().filter(|_| has_sandbox()) {
        share(&dir, mode).is(0, &["AC"; 2]);
        assert!(!Path::new("/dev/shm").join(&name).exists());
    }
}

#[test]
fn real_shared_memory_stays_out_of_reach() {
    let dir = TestDir::new();
    let victim = NamedTempFile::new_in("/dev/shm").unwrap();
    fs::write(&victim, "mine").unwrap();
    let name = victim.path().file_name().unwrap().display();
    let (overwrite, unlink) = (format!("overwrite {name} x"), format!("unlink {name}"));
    add_steps(&dir, "1", &[(&overwrite, "PermissionDenied"), (&unlink, "PermissionDenied")]);
    add_steps(
        &dir,
        "2",
        &[(&format!("create {name} x"), "ok"), (&overwrite, "ok"), (&unlink, "ok")],
    );
    for mode in CONFINING.into_iter().filter(|_| has_sandbox()) {
        share(&dir, mode).is(0, &["AC"; 2]);
        assert_eq!(fs::read_to_string(&victim).unwrap(), "mine");
    }
}

#[test]
fn shared_files_are_bounded_like_the_scratch_folder() {
    let dir = TestDir::new();
    let lines = |count, line: &str| -> String {
        (0..count).map(|number: u32| line.replace('@', &number.to_string()) + "\n").collect()
    };
    dir.case("1", lines(4, "fill cpjudge-@ 60"), lines(4, "ok"));
    dir.case("2", lines(5, "fill cpjudge-@ 60"), lines(5, "ok"));
    dir.case("3", lines(5, "fill-temporary 60") + "linger", "");
    dir.case("4", lines(300, "create cpjudge-@ x"), lines(300, "ok"));
    if has_sandbox() {
        let judged = share(&dir, "standard");
        let message = &judged.is(1, &["AC", "OLE", "OLE", "WA"]).cases()[3]["message"];
        assert!(message.to_string().contains("--sandbox off"), "{message}");
    }
}

#[test]
fn where_the_launcher_cannot_listen_they_are_refused_and_the_rest_works() {
    let dir = TestDir::new();
    dir.case("1", "temporary text", "text").case("2", "", "");
    if has_sandbox() {
        without_listener(&dir, &["test", &SHARER, "--tests", "tests"])
            .is(1, &["WA", "AC"])
            .says("--sandbox off");
    }
}

#[test]
fn a_cache_can_be_kept_in_its_usual_place() {
    let script = r#"#!/bin/sh
set -e; cache=${XDG_CACHE_HOME:-$HOME/.cache}/cpjudge-test
mkdir "$cache"; echo 42 >"$cache/a"; cat "$cache/a""#;
    passes(&[], "a", script);
}

#[test]
fn files_can_be_copied_with_their_modes_and_times() {
    let script =
        "#!/bin/sh\nset -e; echo 42 >a; cp -p a b; install b c; tar cf d c; rm c; tar xf d; cat c";
    passes(&[], "a", script);
    let copy = r#"std::fs::write("a", "42").unwrap(); std::fs::copy("a", "b").unwrap();"#;
    let print = r#"print!("{}", std::fs::read_to_string("b").unwrap());"#;
    passes(&[], "a.rs", &format!("fn main() {{ {copy} {print} }}"));
}

#[test]
fn python_copies_files_and_runs_pools() {
    let source = "
import multiprocessing, pathlib, shutil, tempfile
from multiprocessing.shared_memory import SharedMemory
def add(value):
    with value.get_lock():
        value.value += 21
if __name__ == '__main__':
    with tempfile.TemporaryDirectory() as folder:
        pathlib.Path(folder, 'a').touch()
        shutil.copy2(shutil.copy(folder + '/a', 'b'), 'c')
        shutil.copytree(folder, 'd')
    memory = SharedMemory(create=True, size=1)
    for context in map(multiprocessing.get_context, ['fork', 'spawn']):
        value = context.Value('i', 0)
        child = context.Process(target=add, args=[value])
        child.start()
        child.join()
        with context.Pool(2) as pool:
            memory.buf[0] += pool.map(abs, [-value.value])[0]
    print(memory.buf[0])
    memory.unlink()
";
    passes(&["python3"], "a.py", source);
    passes(&["pypy3"], "a.py", &format!("#!/usr/bin/env pypy3{source}"));
}

#[test]
fn pythons_fork_server_is_refused_with_a_way_out() {
    let dir = TestDir::with_case("", "");
    dir.write("a.py", "import multiprocessing\nmultiprocessing.get_context('forkserver').Pool(1)");
    if has_sandbox() && has_tools(&["python3"]) {
        let judged = dir.judge(&["test", "a.py", "--time-limit", "20"]);
        judged.is(1, &["RE"]).says("set_start_method(\"fork\")").says("--sandbox off");
    }
}

#[test]
fn pythons_manager_is_refused_with_a_way_out() {
    let dir = TestDir::with_case("", "");
    dir.write("a.py", "import multiprocessing\nmultiprocessing.get_context('fork').Manager()");
    if has_sandbox() && has_tools(&["python3"]) {
        dir.judge(&["test", "a.py", "--time-limit", "20"]).is(1, &["RE"]).says("--sandbox off");
    }
}

#[test]
fn java_makes_and_copies_temporary_files() {
    let source = r#"import java.nio.file.*;
class A { public static void main(String[] args) throws Exception {
    Path file = Files.write(java.io.File.createTempFile("mine", null).toPath(), new byte[42]);
    System.out.println(Files.size(Files.copy(file, Paths.get("b"), StandardCopyOption.COPY_ATTRIBUTES)));
} }"#;
    passes(&["javac", "java"], "A.java", source);
}

#[test]
fn node_makes_and_copies_temporary_files() {
    let source = "const fs = require('fs'), file = fs.mkdtempSync(require('os').tmpdir() + '/a') + '/a';
fs.writeFileSync(file, '42'); fs.copyFileSync(file, 'b'); console.log(fs.readFileSync('b', 'utf8'));";
    passes(&["node"], "a.js", source);
}
