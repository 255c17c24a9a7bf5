//! The page in a real browser.

use super::browser::Browser;
use super::report;
use crate::icpc::failing;
use crate::support::{TestDir, has_tools, puppet_args};

/// Fit for a file name, and for one line of a program's output.
const HOSTILE: &str = "\"'><img src=x onerror=alert(1)><script>alert(1)<!--&lt;";
const CLOSERS: &str = "</samp></pre></td></table></style></script>";

#[test]
fn the_keyboard_filters_unfolds_and_follows_links() {
    if !has_tools(&["chromium"]) {
        return;
    }
    let dir = TestDir::new();
    for name in ["a", "b", "c"] {
        dir.case(name, format!("{name}\n"), name);
    }
    dir.script("right", "cat").script("wrong", &failing("b|c"));
    report(&dir, &["test", "--solution", "right", "--solution", "wrong", "--tests", "tests"], 1);
    let mut browser = Browser::new(&dir);
    let page = browser.open("r.html");
    let names = ":is(.heading, .case) .name";
    assert_eq!(page.visible(names), ["right", "wrong", "a", "b", "c"]);
    assert_eq!(page.visible(".matrix td b"), ["AC", "AC", "AC", "WA", "AC", "WA"]);
    assert_eq!(page.visible(".diff .good"), ["b"]);

    page.tab_to("#only-failures").press(" ");
    assert_eq!(page.visible(names), ["wrong", "b", "c"]);
    assert_eq!(page.visible(".matrix tbody th"), ["b", "c"]);
    page.press(" ");
    assert_eq!(page.visible(names).len(), 5);

    page.tab_to(".matrix tr:last-child a").press("Enter");
    assert_eq!(page.visible(".diff .good"), ["b", "c"]);
    page.tab_to(".entry.fine > summary").press("Enter");
    assert_eq!(page.visible(names), ["right", "a", "b", "c", "wrong", "a", "b", "c"]);
    page.tab_to(".case > summary").press(" ");
    assert_eq!(page.visible(".diff .good"), ["c"]);

    report(&dir, &["test", "right", "--tests", "tests"], 0);
    assert!(page.open("r.html").visible(".if-filtered").is_empty());
    page.tab_to("#only-failures").press(" ");
    assert_eq!(page.visible("main > *"), ["Nothing failed."]);
}

#[test]
fn a_failure_far_down_a_long_page_is_within_reach() {
    if !has_tools(&["chromium"]) {
        return;
    }
    let dir = TestDir::new();
    for number in 0..450 {
        dir.case(&number.to_string(), format!("{number}\n"), number.to_string());
    }
    dir.script("right", "exec cat").script("wrong", &failing("7|440"));
    report(&dir, &["test", "--solution", "right", "--solution", "wrong", "--tests", "tests"], 1);
    let mut browser = Browser::new(&dir);
    let page = browser.open("r.html");
    assert_eq!(page.visible(".matrix > p"), ["… 250 more cases; each solution lists them all"]);
    let is_in_sight = "(({top, bottom}) => scrollY > 10000 && top > 0 && bottom <= innerHeight)\
        ([...document.querySelectorAll('.diff')].at(-1).getBoundingClientRect())";
    page.tab_to(".matrix tr:last-child a").press("Enter");
    assert_eq!(page.visible(".diff .good"), ["7", "440"]);
    assert_eq!(page.evaluate(is_in_sight), true);
    page.open("r.html").tab_to("#only-failures").press(" ");
    assert_eq!(page.visible(".case .name"), ["7", "440"]);
}

#[test]
fn a_diff_sets_lines_side_by_side_and_gauges_go_by_the_limits() {
    if !has_tools(&["chromium"]) {
        return;
    }
    let dir = TestDir::with_case("touch 100\nprint 1|2 x 4|extra|5|", "1\n2 3 4\n5\n");
    report(&dir, &puppet_args(&["--memory-limit", "400", "--time-limit", "50"]), 1);
    let mut browser = Browser::new(&dir);
    let page = browser.open("r.html");
    let rows = "[...document.querySelectorAll('.diff tbody tr')]\
        .map(row => [...row.cells].map(it => it.textContent).join('|')).join(' / ')";
    assert_eq!(page.evaluate(rows), "1|1|1|1 / 2|2 3 4|2|2 x 4 / |3|extra / 3|5|4|5");
    assert_eq!(page.visible("mark"), ["3", "x"]);
    let share = "parseInt(getComputedStyle(document.querySelector('.case .gauge + .gauge'))\
        .getPropertyValue('--share'))";
    assert!((26..=32).contains(&page.evaluate(share).as_u64().unwrap()));

    let colours = "['backgroundColor', 'color'].map(it => getComputedStyle(document.body)[it])\
        .map(it => parseInt(it.slice(4)) > 128).join()";
    assert_eq!(page.prefer("light").evaluate(colours), "true,false");
    assert_eq!(page.prefer("dark").evaluate(colours), "false,true");
}

#[test]
fn hostile_text_stays_text_and_fits_a_phone() {
    if !has_tools(&["chromium"]) {
        return;
    }
    let dir = TestDir::new();
    let name = format!("{HOSTILE}{}", "W".repeat(100));
    let line = format!("{CLOSERS}{HOSTILE}");
    dir.case(&format!("{name}\u{202e}"), format!("\n{line}\n{}\n", "9".repeat(900)), "\nright\n");
    dir.script(&name, "tee /dev/stderr; printf '\\033[2J\\000\\377' >&2").script("silent", "");
    dir.write("tests/problem.toml", format!("title = '''{line}'''"));
    let mut browser = Browser::new(&dir);

    report(&dir, &["test", "--solution", &name, "--solution", "silent", "--tests", "tests"], 1);
    let page = inspect(&mut browser);
    assert_eq!(page.visible(".heading .name"), [&name, "silent"]);
    assert_eq!(page.visible(".case .name")[0], format!("{name}\\u{{202e}}"));
    assert_eq!(page.visible("h2 .note"), [line.as_str()]);
    assert_eq!(page.visible(".diff .bad")[0], line);
    let text = format!("\n{line}\n{}\n", "9".repeat(900));
    assert_eq!(page.visible("samp")[..2], [text.clone(), format!("{text}\\0\\xff")]);

    dir.script("judge", "sed -n 2p \"$1\"; read -r reply; echo \"$reply\" >&2; exit 1");
    dir.script("echo", "read -r line; echo \"$line\"");
    report(&dir, &["test", "echo", "--tests", "tests", "--interactor", "judge"], 1);
    let page = inspect(&mut browser);
    assert_eq!(page.visible(".conversation td"), [line.as_str(); 2]);
    assert!(page.visible(".message")[0].contains(&line));

    report(&dir, &["test", &format!("{line}.cpp"), "--tests", "tests"], 2);
    let page = inspect(&mut browser);
    assert!(page.visible("samp")[0].contains(&line));

    // Even markup that did get in could not run.
    let planted = "<script>document.title = 'ran'</script><p id=planted style='color: red'>";
    page.evaluate(&format!(
        "document.body.append(document.createRange().createContextualFragment(`{planted}`))"
    ));
    assert_ne!(page.evaluate("document.title"), "ran");
    assert_ne!(page.evaluate("getComputedStyle(planted).color"), "rgb(255, 0, 0)");
}

/// Opens everything on the page, and checks that it has no foreign element and is not too wide.
fn inspect<'a, 'b>(browser: &'a mut Browser<'b>) -> &'a mut Browser<'b> {
    let page = browser.open("r.html").unfold_all();
    assert_eq!(page.evaluate("document.querySelectorAll('script, img, [onerror]').length"), 0);
    for width in [320, 390, 800, 1200] {
        assert_eq!(page.resize(width).evaluate("document.documentElement.scrollWidth"), width);
        let cut_off = "[...document.querySelectorAll('.card, .row, .heading, figure')]\
            .filter(it => it.scrollWidth > it.clientWidth).map(it => it.outerHTML).join()";
        assert_eq!(page.evaluate(cut_off), "", "at {width} pixels");
    }
    page
}
