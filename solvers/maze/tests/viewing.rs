//! Runs `maze` with `--trace` and `--svg`, whose code all grid solvers share.

use std::fs;

use solver_testkit::Solver;

const SOLVER: Solver = Solver(env!("CARGO_BIN_EXE_maze"));

const SMALLEST: &str = "1 2\nSE\n";

fn corridor(steps: usize) -> String {
    format!("1 {}\nS{}E\n", steps + 1, ".".repeat(steps - 1))
}

fn open_room(side: usize) -> String {
    let (row, rest) = (format!("{}\n", ".".repeat(side)), ".".repeat(side - 1));
    format!("{side} {side}\nS{rest}\n{}{rest}E\n", row.repeat(side - 2))
}

fn trace(maze: &str) -> String {
    SOLVER.prints(&["--trace"], maze)
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[test]
fn traces_every_layer_of_a_maze_with_no_path() {
    assert_eq!(
        trace("2 3\nS#E\n.#.\n"),
        "Case 1: 2 x 3, cells as (row, column)\n\n\
         Layer 0: (0, 0)\n0#?\n.#.\n\n\
         Layer 1: (1, 0)\n0#?\n1#.\n\n\
         No path: the queue ran empty before it held a goal.\n\n\
         -1\n"
    );
}

#[test]
fn says_when_the_labels_start_again() {
    let labels = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    assert!(!trace(&corridor(35)).contains("start again"));
    assert_has(
        &trace(&corridor(37)),
        &format!("start again: 0 stands for 36, 72 and so on.\n\nLayer 36: (0, 36)\n{labels}0?\n"),
    );
}

#[test]
fn leaves_out_the_layers_between_the_hundredth_and_the_last() {
    assert!(!trace(&corridor(100)).contains("Left out"));
    let text = trace(&corridor(500));
    assert_eq!(text.matches("\nLayer ").count(), 101);
    assert_has(&text, "\nLeft out: 400 layers.\n\nLayer 500: (0, 500)\n");
    assert_has(&text, &format!("(0, 99), and 401 more\n{}\n\n500\n", "*".repeat(501)));
}

#[test]
fn draws_no_large_grid_in_a_trace() {
    assert_has(&trace(&open_room(100)), &format!("\n0{}\n", ".".repeat(99)));
    let text = trace(&open_room(101));
    assert_has(&text, "The grid is not drawn: it has over 10000 cells.\n");
    assert_has(&text, "\nLayer 1: (0, 1), (1, 0)\n\nLayer 2: ");
}

#[test]
fn animates_each_layer_and_then_the_path() {
    let picture = SOLVER.draws(&corridor(3));
    assert_eq!(picture.matches("fill='hsl(").count(), 4);
    assert_eq!(picture.matches("<circle ").count(), 4);
    let appears_at = |rule: &str| rule.split(['}', '%']).nth(2).unwrap().parse::<f64>().unwrap();
    let times: Vec<_> = picture.split("@keyframes").skip(1).map(appears_at).collect();
    assert_eq!(times.len(), 5);
    assert!(times.windows(2).all(|pair| pair[0] < pair[1]) && times[4] < 100.0, "{times:?}");
    let (_, still) = picture.split_once("</style>").unwrap();
    assert!(!still.contains("opacity"), "the still picture hides nothing");
}

#[test]
fn shrinks_a_large_grid_in_a_picture() {
    let picture = SOLVER.draws(&open_room(401));
    assert_has(&picture, "Path of 800 steps.");
    assert_has(&picture, "A square shows the first reached of 3 x 3 cells.");
    assert_has(&picture, "A colour stands for 7 layers.");
    assert!(picture.len() < 1 << 20, "{} bytes", picture.len());
}

#[test]
fn takes_both_flags_and_replaces_an_old_picture() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let svg = format!("--svg={}", file.display());
    assert_eq!(SOLVER.prints(&[&svg, "--trace"], SMALLEST), trace(SMALLEST));
    assert_eq!(fs::read_to_string(&file).unwrap(), SOLVER.draws(SMALLEST));
}

#[test]
fn keeps_an_old_picture_when_the_input_is_bad() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    fs::write(&file, "old").unwrap();
    let (_, stderr) = SOLVER.exits(2, &["--svg", file.to_str().unwrap()], "1 2\nS\n");
    assert_has(&stderr, "error: line 2: ");
    assert_eq!(fs::read_to_string(&file).unwrap(), "old");
}

#[test]
fn leaves_nothing_behind_when_a_picture_cannot_be_written() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("folder")).unwrap();
    // The overlong name fails only at the last step, when the draft is complete.
    for name in ["missing/maze.svg", "folder", &"x".repeat(300)] {
        let file = folder.path().join(name);
        let (stdout, stderr) = SOLVER.exits(1, &["--svg", file.to_str().unwrap()], SMALLEST);
        assert_eq!(stdout, "");
        assert!(stderr.starts_with("error: cannot write \""), "{stderr}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1, "{name}");
    }
}

#[test]
#[cfg(unix)]
fn writes_through_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    assert_eq!(SOLVER.prints(&["--svg", link.to_str().unwrap()], SMALLEST), "1\n");
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), SOLVER.draws(SMALLEST));
}

#[test]
fn lists_its_flags() {
    for flag in ["--help", "-h"] {
        let help = SOLVER.prints(&[flag], "");
        for part in ["Usage: maze", "  --trace  ", "  --svg FILE  "] {
            assert_has(&help, part);
        }
    }
}

#[test]
fn rejects_bad_flags() {
    for (arguments, message) in [
        (&["--tarce"][..], "unexpected argument \"--tarce\"; try --help"),
        (&["--trace=yes"], "--trace takes no value, found \"yes\""),
        (&["--svg"], "--svg takes a file name, found nothing"),
        (&["--svg="], "--svg takes a file name, found \"\""),
        (&["--svg", "--trace"], "--svg takes a file name, found \"--trace\""),
    ] {
        let expected = (String::new(), format!("error: {message}\n"));
        assert_eq!(SOLVER.exits(2, arguments, SMALLEST), expected);
    }
}
