use super::Habits;
use crate::Spec;

/// With no unread sentence, nothing is a habit.
#[track_caller]
fn check(spec: &str, sentence: &str, sample: &str, plain: &str, odd: &[&str]) {
    let broken = |spec: &str, input: &str| {
        let spec = Spec::parse(spec).unwrap();
        let [sample, input] = [sample, input].map(|it| spec.validate(it.as_bytes()).unwrap());
        Habits::new(&spec, &[sample]).broken_by(&spec, &input)
    };
    let doubted = format!("{spec}\n# unread: {sentence}\n");
    assert_eq!(broken(&doubted, plain), [].into());
    for input in odd {
        assert!(!broken(&doubted, input).is_empty() && broken(spec, input).is_empty(), "{input}");
    }
}

#[test]
fn a_query_needs_what_the_earlier_ones_have_left() {
    let spec = "q in 1..9\nrepeat q:\n  either: 1, x in 1..50\n  or: 2, x in 1..50";
    let sentence = "Each removed lamp is on at that moment.";
    let odd = ["1\n2 7", "2\n1 7\n2 8", "4\n1 7\n1 8\n2 7\n2 7"];
    check(spec, sentence, "5\n1 9\n1 9\n2 9\n1 9\n2 9", "3\n1 4\n1 6\n2 4", &odd);
    let sentence = "An undo names an earlier operation of the first kind.";
    let odd = ["2\n1 7\n2 2", "4\n1 7\n2 1\n1 8\n2 2"];
    check(spec, sentence, "4\n1 9\n2 1\n1 8\n2 3", "3\n1 4\n1 6\n2 2", &odd);
}

#[test]
fn a_map_keeps_its_marks_connected() {
    let spec = "h, w in 1..9\ngrid h x w in \".#\" with 1 \"AB\"";
    let (sample, plain) = ("3 4\n#A.#\n.#B.\n#.##", "2 3\nA#.\nB#.");
    check(spec, "B can be reached from A.", sample, plain, &["1 3\nA#B", "2 2\nA#\n#B"]);
}

#[test]
fn a_graph_keeps_to_the_degree_of_the_samples() {
    let (sample, plain, odd) = ("3\n1 2\n2 3", "4\n1 2\n4 3\n3 2", "4\n1 2\n1 3\n4 1");
    for spec in ["n in 2..9\ntree n", "n in 2..9\nrepeat n-1: u, v in 1..n"] {
        check(spec, "No degree is above 2.", sample, plain, &[odd]);
    }
}

#[test]
fn two_fields_keep_their_relation_in_each_case() {
    let spec = "t in 1..9\ncases t:\n  n in 1..9\n  a[n] in 1..9\n  b[n] in 1..9";
    let two = |first, second| format!("2\n2\n{first}\n2\n{second}");
    let (apart, same) = (two("1 2\n3 4", "5 3\n1 2"), two("1 2\n2 1", "5 3\n3 5"));
    check(spec, "All cards are different.", "1\n2\n9 2\n3 4", &apart, &[&same]);
    check(spec, "b is a rearrangement of a.", "1\n2\n9 2\n2 9", &same, &[&apart]);
    check(spec, "Both have one total.", "1\n2\n9 2\n5 6", &same, &[&apart]);
    let spec = "s[1..9] in \"a-z\"\nt[1..9] in \"a-z\"";
    check(spec, "t is obtained by erasing letters.", "stone\nson", "xyz\nxz", &["xyz\nzx"]);
}

#[test]
fn one_element_stays_the_exception() {
    let sentence = "All but one are alike.";
    let spec = "n in 3..9\na[n] in 1..99";
    check(spec, sentence, "3\n2 8 5", "4\n1 3 6 9", &["3\n1 3 5", "4\n1 2 3 4"]);
    check("s[3..9] in \"a-z\"", sentence, "kkak", "zyy", &["zzz", "xyz", "xxyy"]);
}

#[test]
fn a_winner_stays_alone() {
    let sentence = "The winner is unambiguous.";
    check("n in 2..9\na[n] in 1..9", sentence, "4\n2 8 2 5", "3\n1 1 6", &["3\n1 6 6"]);
    let spec = "n in 1..9\nrepeat n: s[1..5] in \"a-z\"";
    check(spec, sentence, "3\nal\nbo\nal", "1\nx", &["2\nx\ny"]);
}

#[test]
fn a_string_keeps_its_kinds_of_character_and_its_brackets() {
    let spec = "s[1..9] in \"a-z()#\"";
    check(spec, "It is a fine string.", "(a#)#", "#(x)", &["(x)", "#()", "#)x("]);
    check(spec, "It has at least two stars.", "a#b#", "##xy", &["#xy"]);
}

#[test]
fn marks_lengths_and_rows_stay_as_in_the_samples() {
    let spec = "repeat 2: a[2] in 0..1";
    check(spec, "It has a single one.", "0 1\n0 0", "0 0\n1 0", &["0 0\n0 0", "1 0\n0 1"]);
    let spec = "s[1..9] in \"ab\"\nt[1..9] in \"ab\"";
    check(spec, "Their length is one.", "aba\nbbb", "b\na", &["ab\nb"]);
    let spec = "n in 1..9\nrepeat n: s[1] in \"abc\", t[1] in \"abc\"";
    check(spec, "Nobody calls himself.", "3\na b\nb a\na b", "2\nc a\na c", &["2\na b\nb b"]);
}

#[test]
fn a_shape_stays_in_one_piece() {
    let spec = "h, w in 1..9\ngrid h x w in \".X\"";
    check(spec, "The piece is connected.", "2 3\n.X.\nXXX", "1 2\n.X", &["1 3\nX.X"]);
}

#[test]
fn a_number_that_the_sentence_names_keeps_a_value_of_the_samples() {
    check("a, b in 1..99", "b is a Catalan number.", "3 42", "77 42", &["3 41", "1 1"]);
}
