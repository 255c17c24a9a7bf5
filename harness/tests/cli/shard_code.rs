//! `merge` refuses shards that ran different code, and takes the same code from any checkout.

use std::fs;

use crate::support::{TestDir, has_tools};
use crate::workspace::{solver, workspace};

/// Judges one shard in each of three checkouts. `#N` in a file is 1 in two of them, and 2 in the third.
#[track_caller]
fn tells_apart_in(new_desk: impl Fn() -> TestDir, args: &[&str], files: &[(&str, &str)]) {
    let shard = |part: &str, n: &str| {
        let dir = new_desk();
        for (name, text) in files {
            dir.write_executable(name, text.replace("#N", n));
        }
        // No program names these.
        dir.write("notes.txt", dir.label()).write("other.py", dir.label());
        let judged = dir.judge(&[args, &["--shard", part]].concat());
        assert_eq!(judged.json["complete"], true, "{}", judged.all());
        fs::read(dir.report()).unwrap()
    };
    let dir = TestDir::new();
    dir.write("1.json", shard("1/2", "1")).write("2.json", shard("2/2", "1"));
    dir.judge(&["merge", "1.json", "2.json"]).exits(0);
    dir.write("2.json", shard("2/2", "2"));
    dir.judge(&["merge", "1.json", "2.json"]).exits(2).says("they ran different code");
}

#[track_caller]
fn tells_apart(args: &[&str], files: &[(&str, &str)]) {
    let dir = || {
        let dir = TestDir::with_case("", "1");
        dir.case("2", "", "1");
        dir
    };
    tells_apart_in(dir, &[&["test", "--tests", "tests"], args].concat(), files);
}

#[test]
fn a_rust_module_or_a_flag_may_not_differ() {
    let main = ("a.rs", "#[path = \"lib/n.rs\"] mod n; fn main() { print!(\"{}\", n::N) }");
    tells_apart(&["a.rs"], &[main, ("lib/n.rs", "pub const N: u8 = #N;")]);
    let config = ("cpjudge.toml", "language.rust.flags = '-L {config_dir}/none --cfg n#N'");
    tells_apart(&["a.rs"], &[("a.rs", "fn main() { print!(\"1\") }"), config]);
}

#[test]
fn what_a_script_a_command_or_a_checker_draws_on_may_not_differ() {
    let script = ("a.sh", "#!/bin/sh\n. \"$(dirname \"$0\")/lib/n.sh\"");
    tells_apart(&["a.sh"], &[script, ("lib/n.sh", "echo #N")]);
    tells_apart(&["--command", "sh a.sh"], &[("a.sh", "echo #N")]);
    tells_apart(&["--command", "sh a.sh | cat"], &[script, ("lib/n.sh", "echo #N")]);
    let checker =
        [script, ("lib/n.sh", "cmp -s \"$2\" \"$3\" # #N"), ("b.sh", "#!/bin/sh\nprintf 1")];
    tells_apart(&["b.sh", "--checker", "a.sh"], &checker);
}

#[test]
fn a_file_that_a_solver_includes_may_not_differ() {
    let dir = || {
        let dir = workspace();
        solver(&dir, "one", "include!(\"../../../n.rs\")");
        dir
    };
    tells_apart_in(dir, &["test", "one"], &[("n.rs", "shared::say(#N)")]);
}

#[test]
fn a_python_module_may_not_differ() {
    if !has_tools(&["python3"]) {
        return;
    }
    tells_apart(&["a.py"], &[("a.py", "import sys, m;print(m.N)"), ("m.py", "N = #N")]);
    tells_apart(&["a.py"], &[("a.py", "import os, \\\n  m\nprint(m.N)"), ("m.py", "N = #N")]);
    let main = ("a.py", "from pkg import (\n  m,\n)\nprint(m.N)");
    tells_apart(&["a.py"], &[main, ("pkg/m.py", "from deep import N"), ("deep.py", "N = #N")]);
    let main = "import sys, pathlib\nsys.path.append(str(pathlib.Path(__file__).parent.parent / 'lib'))\n\
                import m\nprint(m.N)";
    tells_apart(&["src/a.py"], &[("src/a.py", main), ("lib/m.py", "N = #N")]);
    let main = ("a.py", "import os\nprint(open(os.path.dirname(__file__) + '/table.txt').read())");
    tells_apart(&["a.py"], &[main, ("table.txt", "#N")]);
}

#[test]
fn a_javascript_module_may_not_differ() {
    for name in ["./lib/m", "m"].into_iter().filter(|_| has_tools(&["node"])) {
        let main =
            format!("require('fs').readFileSync('/dev/stdin'); console.log(require('{name}'))");
        let module = if name == "m" { "node_modules/m/index.js" } else { "lib/m.js" };
        tells_apart(&["a.js"], &[("a.js", &main), (module, "module.exports = '#N'")]);
        tells_apart(&["a.js"], &[("a.js", &main), (&module.replace(".js", ".json"), "\"#N\"")]);
    }
    if has_tools(&["node"]) {
        let main = ("a.js", "console.log(require(\n  './m'\n))");
        tells_apart(&["a.js"], &[main, ("m.js", "module.exports = '#N'")]);
    }
}

#[test]
fn a_module_on_the_load_path_of_ruby_or_perl_may_not_differ() {
    if has_tools(&["ruby"]) {
        let main = "$LOAD_PATH.unshift File.expand_path('lib', __dir__)\nrequire 'm'\nputs N";
        tells_apart(&["a.rb"], &[("a.rb", main), ("lib/m.rb", "N = #N")]);
    }
    if has_tools(&["perl"]) {
        let main = ("a.pl", "use FindBin; use lib $FindBin::Bin; use M; print $M::N");
        tells_apart(&["--command", "perl a.pl"], &[main, ("M.pm", "package M; our $N = #N;")]);
    }
}

#[test]
fn a_header_or_a_grader_may_not_differ() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let main = "#include <stdio.h>\n#include <n.h>\nint main() { printf(\"%d\", N); }";
    let config = ("cpjudge.toml", "include_paths = ['lib']");
    tells_apart(&["a.c"], &[("a.c", main), config, ("lib/n.h", "#define N #N")]);
    let config = "language.c.flags = '-I{config_dir}/lib {config_dir}/grader.c'";
    let files =
        [("a.c", ""), ("grader.c", main), ("cpjudge.toml", config), ("lib/n.h", "#define N #N")];
    tells_apart(&["a.c"], &files);
}

#[test]
fn a_grader_or_its_header_may_not_differ() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let grader =
        "#include <stdio.h>\n#include \"n.h\"\nint f(); int main() { printf(\"%d\", f(N)); }";
    let files =
        [("a.c", "int f(int n) { return n; }"), ("g/g.c", grader), ("g/n.h", "#define N #N")];
    tells_apart(&["a.c", "--grader", "g/g.c"], &files);
}

#[test]
fn a_module_with_an_indirect_name_may_not_differ() {
    if has_tools(&["node"]) {
        for (name, map) in [
            ("'#n'", r##""imports": {"#n": "./lib/n.js"}"##),
            ("'#lib/n'", r##""imports": {"#lib/*": "./lib/*.js"}"##),
            ("'cp/n'", r#""name": "cp", "exports": {"./n": "./lib/n.js"}"#),
            ("`./lib/n`", ""),
        ] {
            let (main, manifest) = (format!("require({name})"), format!("{{{map}}}"));
            let module = ("lib/n.js", "console.log('#N')");
            tells_apart(&["a.js"], &[("a.js", &main), ("package.json", &manifest), module]);
        }
    }
    if has_tools(&["ruby"]) {
        tells_apart(&["a.rb"], &[("a.rb", "require \"#{__dir__}/lib/n\""), ("lib/n.rb", "p #N")]);
    }
}
