//! The lines for editors, and the recipes of docs/guide/editors.md that read them.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};

use crate::events::parse;
use crate::support::{CPJUDGE, Judged, TestDir, has_tools};

const GUIDE: &str = include_str!("../../../docs/guide/editors.md");
/// Shells, and patterns that stop at a space, get such a name wrong.
const FOLDER: &str = "it's (a) $b %c";
const BROKEN: &str = "fn main() {\n    let n: u8 = m;\n}\n";
const OVERFLOWING: &str = "fn main() {\n    eprintln!(\"b.rs:1:1: error: only output\");\n    \
                           println!(\"{}\", std::hint::black_box(255u8) + 1);\n}\n";

/// The lines that start at the margin with a place.
pub fn places(judged: &Judged) -> Vec<String> {
    let is_place = |line: &&str| !line.starts_with([' ', '{']) && line.contains(": error: ");
    judged.all().lines().filter(is_place).map(Into::into).collect()
}

/// Asserts that the one place is `place`, in the terminal and in the events alike.
#[track_caller]
fn assert_place(dir: &TestDir, file: &str, place: &str, words: &str) {
    let judged = dir.run(&["test", file, "--debug", "--events", "-"]);
    let lines = places(judged.exits(1));
    let is_right =
        |line: &String| line.starts_with(&format!("{place}: error: ")) && line.contains(words);
    assert!(lines.len() == 1 && is_right(&lines[0]), "{place}, {words}\n{}", judged.stderr);
    let events = parse(&judged.stdout);
    let mut found = events.iter().flat_map(|event| [&event["crash"], &event["errors"][0]]);
    let found = found.find(|place| !place.is_null()).unwrap();
    let file = found["file"].as_str().unwrap();
    assert_eq!(format!("{file}:{}:{}", found["line"], found["column"]), place);
}

#[test]
fn a_compile_error_has_its_line_and_column() {
    for (tool, name, source, place, words) in [
        ("gcc", "a.c", "int main() {\n  int unused;\n  return m;\n}", "3:10", "undeclared"),
        ("rustc", "a.rs", BROKEN, "2:17", "cannot find value `m`"),
        ("python3", "a.py", "if 1:\r\n\tx = (1 +* 2)\r\n", "2:10", "SyntaxError: invalid"),
        ("node", "a.js", "let x;\n\tlet y = );\n", "2:10", "SyntaxError: Unexpected"),
        ("javac", "a.java", "class A {\n\tint n = m;\n}", "2:10", "cannot find symbol"),
        ("go", "a.go", "package main\nfunc main() { m() }", "2:15", "undefined: m"),
    ] {
        if has_tools(&[tool]) {
            let (dir, file) = (TestDir::new(), format!("{FOLDER}/{name}"));
            dir.write(&file, source).write(&format!("{FOLDER}/1.in"), "");
            assert_place(&dir, &file, &format!("{file}:{place}"), words);
        }
    }
}

#[test]
fn a_crash_has_its_column_or_else_that_of_its_lines_start() {
    for (tool, file, source, place, words) in [
        ("rustc", "a.rs", OVERFLOWING, "3:20", "RE on case 1: attempt to add with overflow"),
        ("node", "a.js", "let x;\n  x.y.z;\n", "2:5", "TypeError"),
        ("python3", "a.py", "if 1:\n    raise KeyError\n", "2:5", "KeyError"),
    ] {
        if has_tools(&[tool]) {
            let dir = TestDir::with_case("", "");
            dir.case("2", "", "").write(file, source);
            assert_place(&dir, file, &format!("{file}:{place}"), words);
        }
    }
}

#[test]
fn a_place_in_another_file_is_right_from_the_current_folder() {
    let dir = TestDir::new();
    dir.write("p/1.in", "").write("p/a.rs", "mod m;\nfn main() { m::f() }");
    assert_place(dir.write("p/m.rs", "\npub fn f() { g() }"), "p/a.rs", "p/m.rs:2:14", "`g`");
    let judged = dir.write("p/m.rs", "\npub fn f() { panic!() }").run(&["test", "p/a.rs"]);
    assert_eq!(places(&judged), ["p/m.rs:2:14: error: RE on case 1: explicit panic"]);
    if has_tools(&["python3"]) {
        dir.write("p/b.py", "import n\nn.f()")
            .write("p/n.py", "import json\ndef f():\n  json.loads('')");
        assert_place(&dir, "p/b.py", "p/n.py:3:3", "JSONDecodeError");
    }
}

#[test]
fn an_error_in_a_library_or_the_linker_is_placed_in_the_solution() {
    for compiler in ["g++", "clang++"].into_iter().filter(|name| has_tools(&[name])) {
        let dir = TestDir::with_case("", "");
        dir.write("cpjudge.toml", format!("language.cpp.compiler = '{compiler}'"));
        dir.write(
            "a.cpp",
            "#include <functional>\nstruct S {};\n\nbool b = std::less<S>()({}, {});",
        );
        let lines = places(&dir.run(&["test", "a.cpp"]));
        assert!(lines.len() == 1 && lines[0].starts_with("a.cpp:4:"), "{lines:?}");
        let lines = places(&dir.write("a.cpp", "int mian;").run(&["run", "a.cpp"]));
        assert_eq!(lines, ["a.cpp:1:1: error: a.cpp does not compile"]);
    }
}

fn recipes(language: &str) -> Vec<&'static str> {
    let blocks = GUIDE.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// With `cpjudge` on PATH.
fn editor(dir: &TestDir, program: &str) -> Command {
    let path = env::var_os("PATH").unwrap();
    let folders = [Path::new(CPJUDGE).parent().unwrap().into()].into_iter();
    let mut command = dir.command(program);
    command.env("PATH", env::join_paths(folders.chain(env::split_paths(&path))).unwrap());
    command
}

/// A solution in [`FOLDER`], on which only a debug build crashes. Returns its whole path.
fn solution(dir: &TestDir, source: &str) -> String {
    let file = format!("{FOLDER}/a.rs");
    dir.write(&file, source).write(&format!("{FOLDER}/1.in"), "");
    dir.write(&format!("{FOLDER}/1.out"), "0\n");
    fs::canonicalize(dir.path(&file)).unwrap().to_str().unwrap().into()
}

/// Does what VS Code does when `key` is pressed, with the same kind of regular expression.
fn problems_in_vs_code(key: &str, source: &str) -> (String, Value) {
    let [tasks, keys] = recipes("json")[..] else { panic!("the guide has other blocks") };
    let dir = TestDir::new();
    let file = solution(&dir, source);
    let folder = file.strip_suffix("/a.rs").unwrap();
    let tasks = tasks.replace("${file}", &file).replace("${fileDirname}", folder);
    let [tasks, keys]: [Value; 2] = [&tasks, keys].map(|text| serde_json::from_str(text).unwrap());
    let with = |list: &Value, field: &str, value: &Value| {
        list.as_array().unwrap().iter().find(|item| item[field] == *value).unwrap().clone()
    };
    let task = with(&tasks["tasks"], "label", &with(&keys, "key", &key.into())["args"]);
    let mut command = editor(&dir, task["command"].as_str().unwrap());
    command.args(task["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()));
    let output = dir.finish(command.current_dir(task["options"]["cwd"].as_str().unwrap())).all();

    let script = "const [pattern, output] = JSON.parse(process.argv[1]);
        const found = output.split('\\n').map(line => RegExp(pattern.regexp).exec(line));
        const parts = ['file', 'line', 'column', 'message'].map(part => pattern[part]);
        JSON.stringify(found.filter(Boolean).map(groups => parts.map(part => groups[part])))";
    let given = json!([task["problemMatcher"]["pattern"], output]).to_string();
    let matched = dir.finish(dir.command("node").args(["-p", script, &given]));
    (file, serde_json::from_str(&matched.exits(0).stdout).unwrap())
}

#[test]
fn the_keys_of_vs_code_find_each_error_once() {
    if has_tools(&["node"]) {
        let (file, problems) = problems_in_vs_code("f6", BROKEN);
        assert_eq!(problems, json!([[file, "2", "17", "cannot find value `m` in this scope"]]));
        assert_eq!(problems_in_vs_code("f6", OVERFLOWING).1, json!([]));
        let (file, problems) = problems_in_vs_code("shift+f6", OVERFLOWING);
        assert_eq!(
            problems,
            json!([[file, "3", "20", "RE on case 1: attempt to add with overflow"]])
        );
    }
}

/// Types `source` into an empty file, presses `key`, and jumps.
fn after_key_in_neovim(key: &str, source: &str) -> Value {
    let dir = TestDir::new();
    let file = solution(&dir, "");
    dir.write("init.lua", recipes("lua").concat()).write("typed", source).write(
        "keys.lua",
        format!(
            "vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.fn.readfile('typed'))
            vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes('{key}', true, false, true), 'x', false)
            vim.wait(120000, function() return #vim.fn.getqflist() > 0 end)
            pcall(vim.cmd, 'cc')
            local errors, report = {{}}, ''
            for _, item in ipairs(vim.fn.getqflist()) do
              report = report .. item.text .. '\\n'
              if item.valid == 1 then table.insert(errors, item.text) end
            end
            local at = {{ vim.fn.expand('%:t'), vim.fn.line('.'), vim.fn.col('.'), vim.fn.line('$') }}
            vim.fn.writefile({{ vim.fn.json_encode({{ errors = errors, at = at, report = report }}) }}, 'seen')"
        ),
    );
    let mut neovim = editor(&dir, "nvim");
    neovim.env("XDG_STATE_HOME", dir.path("../state")).env("XDG_DATA_HOME", dir.path("../data"));
    neovim.args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", &file]);
    dir.finish(neovim.args(["-c", "luafile keys.lua", "-c", "qall!"])).exits(0).never_says("E5");
    serde_json::from_str(&dir.read("seen")).unwrap()
}

#[test]
fn the_keys_of_neovim_save_and_judge_and_an_error_is_a_jump_away() {
    if has_tools(&["nvim"]) {
        let seen = after_key_in_neovim("<F6>", BROKEN);
        assert_eq!(seen["errors"], json!(["cannot find value `m` in this scope"]), "{seen}");
        assert_eq!(seen["at"], json!(["a.rs", 2, 17, 3]));
        let seen = after_key_in_neovim("<F6>", OVERFLOWING);
        assert_eq!(seen["errors"], json!([]));
        assert!(seen["report"].as_str().unwrap().contains("PASS"), "{seen}");
        assert_eq!(after_key_in_neovim("<F7>", OVERFLOWING)["at"], json!(["a.rs", 3, 20, 4]));
    }
}

#[test]
fn the_recipe_for_neovim_passes_its_linter() {
    if has_tools(&["luacheck"]) {
        let (dir, recipe) = (TestDir::new(), recipes("lua").concat());
        dir.feed(dir.command("luacheck").args(["-", "--globals", "vim"]), &recipe).exits(0);
    }
}
