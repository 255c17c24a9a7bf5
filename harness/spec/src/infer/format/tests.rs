use crate::infer::infer;
use crate::statement;

/// The lines of the spec, without the comments beside them and the unread sentences.
#[track_caller]
fn check(input: &str, samples: &[&str], lines: &[&str]) {
    let text = if input.is_empty() { String::new() } else { format!("## Input\n\n{input}\n") };
    let samples: Vec<_> = samples.iter().map(|sample| sample.as_bytes()).collect();
    let spec = infer(&statement::read(&text).unwrap(), &samples).unwrap();
    let kept = spec.lines().filter(|line| !line.starts_with("# unread"));
    let kept: Vec<_> = kept.map(|line| line.split("  # ").next().unwrap()).collect();
    let is_match = |(line, wanted): (&&str, &&str)| match wanted.strip_suffix("...") {
        Some(start) => line.starts_with(start),
        None => line == wanted,
    };
    assert!(kept.len() == lines.len() && kept.iter().zip(lines).all(is_match), "{spec}");
}

const GUESSED: &str = "# guess: the format, from the samples";
const COUNT: &str = "The first line has an integer n (1 <= n <= 50).";

#[test]
fn a_row_takes_its_length_from_an_earlier_array() {
    let input = format!(
        "{COUNT} The second line has n integers c_1, ..., c_n (1 <= c_i <= 9). \
        The i-th of the next n lines has c_i integers w_{{i,j}} (1 <= w_{{i,j}} <= 70)."
    );
    let spec = ["n in 1..50", "c[n] in 1..9", "repeat n: w[c[i]] in 1..70"];
    check(&input, &["3\n2 1 4\n8 9\n7\n5 5 6 1\n"], &spec);
}

#[test]
fn any_count_that_the_statement_gives_is_tried() {
    let input = format!(
        "{COUNT} Each of the next 3n + 2 lines has two integers p_i, q_i (0 <= p_i, q_i <= 9)."
    );
    let spec = ["n in 1..50", "repeat 3*n+2: p, q in 0..9"];
    check(&input, &[&format!("2\n{}", "4 5\n".repeat(8))], &spec);
}

#[test]
fn a_stated_number_of_lines_is_no_guess() {
    let input = "The input has four lines. Each line has two integers p and q (0 <= p, q <= 9).";
    check(input, &["1 2\n3 4\n5 6\n7 0\n"], &["repeat 4: p, q in 0..9"]);
}

#[test]
fn numbered_lines_give_counts() {
    let input = "* Line 1: Two integers N and K (1 <= N, K <= 50).\n\
        * Lines 2..N+1: Two integers A_i and B_i (1 <= A_i, B_i <= 80).\n\
        * Lines N+2..N+K+1: One integer X (0 <= X <= 99).";
    let spec = ["N, K in 1..50", "repeat N: A, B in 1..80", "repeat K: X in 0..99"];
    check(input, &["2 2\n5 6\n1 2\n7\n3\n"], &spec);
}

#[test]
fn digits_may_have_no_spaces() {
    let input = format!("{COUNT} The next line has n digits d_1 d_2 ... d_n (1 <= d_i <= 3).");
    check(&input, &["4\n1321\n"], &["n in 1..50", "d[n] in \"1..."]);
}

#[test]
fn words_on_one_line_are_no_rows() {
    let input = format!(
        "{COUNT} The next line has n strings s_1, ..., s_n. The last line has an integer z (1 <= z <= 8)."
    );
    check(
        &input,
        &["2\nfig plum\n5\n"],
        &["n in 1..50", "repeat n inline:...", "    s[...", "z in 1..8"],
    );
}

#[test]
fn a_count_and_its_words_stay_in_step() {
    let spec = [GUESSED, "n in ...", "repeat n:", "    either: 1, s...", "    or: 2, s..."];
    check("", &["5\n2 oak elm\n1 fir\n1 yew\n2 ash box\n1 oak\n"], &spec);
}

#[test]
fn prose_names_the_kinds_of_query() {
    let input = format!(
        "{COUNT} Each of the next n lines starts with a number t (1 <= t <= 2). \
        If t = 1, it is followed by an integer p (1 <= p <= 7). \
        Otherwise it is followed by two integers g and h (1 <= g, h <= 30)."
    );
    let spec = ["n in 1..50", "repeat n:", "    either: 1, p in 1..7", "    or: 2, g, h in 1..30"];
    check(&input, &["2\n1 5\n2 20 9\n"], &spec);
}

#[test]
fn a_case_may_start_with_a_blank_line() {
    let input = "The first line has the number of test cases t (1 <= t <= 9). \
        Each case has an empty line, and then a line with two integers p and q (1 <= p, q <= 9).";
    let spec = ["t in 1..9", "cases t:", "    blank", "    p, q in 1..9"];
    check(input, &["2\n\n3 4\n\n5 1\n"], &spec);
}

#[test]
fn odd_subscripts_keep_their_bounds() {
    let input = format!(
        "{COUNT} Each of the next n lines has three integers g_{{i1}}, g_{{i2}} and h_{{i+1}} \
        (1 <= g_{{ij}} <= 8, 0 <= h_{{i+1}} <= 60)."
    );
    check(&input, &["1\n3 4 50\n"], &["n in 1..50", "repeat n: g_1, g_2 in 1..8, h in 0..60"]);
}

#[test]
fn a_literal_of_another_script_is_one_word() {
    let input = format!("{COUNT} Nothing in it is `ж`.");
    check(&input, &["4\n"], &["n in 1..50"]);
}

#[test]
fn pairs_are_no_arrays_of_a_length_that_is_two_by_chance() {
    check("", &["3\n7 20\n30 9\n7 20\n"], &[GUESSED, "n in ...", "repeat n: x in ..."]);
}

#[test]
fn cases_without_a_count_take_their_stated_limit() {
    let input = "There are at most 40 test cases, until the end of file. \
        Each is a line with two integers p and q (1 <= p, q <= 9).";
    check(input, &["3 4\n5 1\n"], &["cases 1..40 until eof: p, q in 1..9"]);
}

#[test]
fn a_kind_of_query_may_name_a_field_i() {
    let input = format!(
        "{COUNT} The next n lines hold queries.\n\n- `1 i` (1 <= i <= n): ask.\n- `2 w` (1 <= w <= 7): tell."
    );
    let spec = ["n in 1..50", "repeat n:", "    either: 1, i2 in 1..n", "    or: 2, w in 1..7"];
    check(&input, &["2\n1 1\n2 3\n"], &spec);
}

#[test]
fn a_type_with_no_name_tells_kinds_apart() {
    let input = format!(
        "{COUNT} Each of the next n lines has two integers: the type of an order, and its size."
    );
    let spec = ["n in 1..50", "repeat n:", "    either: 1, ...", "    or: 2, ..."];
    check(&input, &["4\n1 15\n2 3\n1 9\n2 8\n"], &spec);
}

#[test]
fn a_list_with_no_name_may_follow_its_length() {
    let input = format!(
        "{COUNT} Each of the next n lines has an integer k (1 <= k <= 6), followed by k door numbers."
    );
    check(&input, &["2\n3 7 8 9\n1 5\n"], &["n in 1..50", "repeat n: k in 1..6, a[k] in ..."]);
}

#[test]
fn the_number_of_a_row_is_no_position_in_its_array() {
    let input = format!(
        "## Input\n\n{COUNT} The i-th of the next n lines has an integer c (0 <= c <= 9), \
        followed by c integers d (i < d <= 99)."
    );
    let spec = infer(&statement::read(&input).unwrap(), &[b"2\n3 7 8 9\n1 5\n"]).unwrap();
    assert!(spec.contains("d[c] in ") && !spec.contains("in i+1"), "{spec}");
}
