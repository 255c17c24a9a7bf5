//! Bundles of Python scripts.

use super::{bundle, is_refused};
use crate::support::{CPJUDGE, Judged, TestDir, has_tools};

/// Checks that `p/a.py` and its bundle both print `expected`, and that the judge accepts the bundle.
#[track_caller]
fn both_print(dir: &TestDir, expected: &str) -> Judged {
    let bundled = bundle(dir, "p/a.py", "a.py");
    dir.case("1", "", expected);
    for (runtime, language) in [("python3", "python"), ("pypy3", "pypy")] {
        if has_tools(&[runtime]) {
            let source = dir.finish(dir.command(runtime).args(["-B", "-X", "utf8", "p/a.py"]));
            assert_eq!(source.exits(0).stdout, expected);
            let flags = ["--language", language, "--compare", "exact", "--time-limit", "20"];
            dir.judge(&[&["test", "alone/a.py", "--tests", "tests"], &flags[..]].concat())
                .is(0, &["AC"]);
        }
    }
    bundled
}

#[test]
fn modules_keep_their_names_their_order_and_their_text() {
    let script = r#"#!/usr/bin/env python
"""Its own docstring."""
from __future__ import annotations
print("start")
import first, second as other
from quotes import *
def late(x: Missing) -> None:
    import third
late(1)
print(first.NAME, other.NAME, first.second is other, __doc__, __name__, A, B, C)
print(first.f.__annotations__, [name for name in dir() if "bundle" in name])
"#;
    let first = "import second\nNAME = __name__\ndef f(x: int): pass\nprint('first')\n\
                 if __name__ == '__main__':\n    print('never')";
    let quotes = "# coding: utf-8\nA = '''é\\t\n  x'''\nB = \"\"\"\\\\\"\"\"\nC = r'\\n'\n";
    let dir = TestDir::new();
    dir.write("p/a.py", script)
        .write("p/first.py", first)
        .write("p/second.py", "\u{feff}import first\r\nNAME = '''2'''\r\nprint('second')\r\n")
        .write("p/third.py", r"print(r'third\n')")
        .write("p/quotes.py", quotes)
        .write("p/unused.py", "GONE = 1");
    let expected = "start\nsecond\nfirst\nthird\\n\nfirst 2 True Its own docstring. __main__ \
                    é\t\n  x \\ \\n\n{'x': <class 'int'>} []\n";
    let bundled = both_print(&dir, expected);
    bundled.says(&format!("\"first.py\": r'''\n{first}\n"));
    assert!(bundled.never_says("GONE").stdout.starts_with("#!/usr/bin/env python\n\"\"\"Its own"));
    assert_eq!(bundled.stderr, "");
}

#[test]
fn packages_and_added_folders_are_followed() {
    let script = "import os, sys\n\
                  sys.path.append(os.path.join(os.path.dirname(__file__), '..', 'shared'))\n\
                  import far, bisect, colorsys\nfrom lib import *\nimport bare.inner.leaf\n\
                  from math import gcd\n\
                  print(far.N, dsu.N, ONE, bare.inner.leaf.N, gcd(4, 6), colorsys.N, \
                  bisect.bisect([1], 1), __import__('named').N)\n";
    let dir = TestDir::new();
    dir.write("p/a.py", script)
        .write("shared/far.py", "N = 'far'")
        .write("shared/bisect.py", "GONE")
        .write("p/colorsys.py", "N = 'own'")
        .write("p/named.py", "N = 'named'")
        .write("p/math/gcd.py", "GONE")
        .write("p/lib.py", "GONE")
        .write("p/lib/__init__.py", "from .base import ONE\n__all__ = ['ONE', 'dsu']")
        .write("p/lib/base.py", "ONE = 1")
        .write("p/lib/unused.py", "GONE")
        .write("p/lib/dsu/__init__.py", "from .. import base\nfrom .more import N")
        .write("p/lib/dsu/more.py", "from ..base import ONE\nN = ONE + 1")
        .write("p/bare/inner/leaf.py", "N = __package__");
    let bundled = both_print(&dir, "far 2 1 bare.inner 2 own 1 named\n");
    assert_eq!(bundled.never_says("GONE").stderr, "");
}

#[test]
fn a_script_with_no_modules_of_its_own_is_unchanged() {
    let script = "import sys, numpy.linalg\nfrom atcoder.dsu import DSU\n__import__(sys.argv[1])\n";
    let dir = TestDir::new();
    dir.write("a.py", script).write("numpy/notes.txt", "").write("atcoder/dsu.py", "DSU = 1");
    let bundled = dir.run(&["bundle", "a.py", "--keep", "atcoder"]);
    bundled.exits(0).says("the judge must have: atcoder, numpy");
    assert_eq!(bundled.says("a.py:3: a module whose name is computed").stdout, script);
    bundle(&dir, "a.py", "a.py").says("DSU = 1").says("the judge must have: numpy");
}

#[test]
fn the_folders_of_pythonpath_are_searched() {
    let dir = TestDir::new();
    dir.write("a.py", "import far").write("shared/far.py", "FAR = 1");
    let mut command = dir.command(CPJUDGE);
    command.args(["bundle", "a.py"]).env("PYTHONPATH", dir.path("shared"));
    dir.finish(&mut command).exits(0).says("FAR = 1");
}

#[test]
fn a_module_that_cannot_be_held_is_an_error() {
    let dir = TestDir::new();
    dir.write("a.py", "import lib").write("lib.py", "\n'''open");
    is_refused(&dir, "a.py", "lib.py:2: this string does not end");
    dir.write("lib.py", b"# coding: latin-1\nA = '\xe9'");
    is_refused(&dir, "a.py", "lib.py: a bundle is in UTF-8");
    dir.write("a.py", "# coding: latin-1\nimport lib").write("lib.py", "A = 'é'");
    is_refused(&dir, "a.py", "a.py: a bundle is in UTF-8");
}
