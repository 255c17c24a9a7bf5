//! What is made of wordings that name no variable, or that stand in an unusual place.

use super::numbers::{after_size, array, reads, rows};
use super::{attempt, drawn, prose};

#[track_caller]
fn guesses(statement: &str, samples: &[&str], parts: &[&str]) {
    let spec = attempt(statement, samples).unwrap();
    assert!(parts.iter().all(|part| spec.contains(part)), "{spec}");
}

#[test]
fn the_samples_tell_which_number_counts_which_character() {
    let string = |claim| after_size(&format!("The next line contains a string $s$. {claim}"));
    let claim = "It is a deck with exactly three `J`'s, `Q`'s, and `K`'s.";
    guesses(&string(claim), &["2\nJQKKQJJQK"], &[r#"count(s == "Q") == 3"#]);
    let claim = "Its moves are exactly $n-1$ `U`s and $n$ `L`s.";
    let parts = [r#"count(s == "U") == n - 1"#, r#"count(s == "L") == n "#];
    guesses(&string(claim), &["3\nULLUL", "2\nLUL"], &parts);
    let claim = "It is guaranteed that the shelf shows exactly $n$ toys.";
    guesses(&string(claim), &["3\n.x.yx", "2\nxy..."], &[r#"count(s != ".") == n"#]);
}

#[test]
fn an_unread_sentence_on_elements_suggests_a_condition() {
    let claim = "It is guaranteed that the first element of this list is a blank.";
    guesses(&array(claim), &["3\n0 7 9"], &["require a[1] == 0"]);
    let claim = "The list holds at least one multiple of $n$.";
    guesses(&array(claim), &["3\n1 7 9"], &["count(a % n == 0) >= 1"]);
    let text =
        after_size("The next line contains a word $s$. Its letters are in alphabetical order.");
    guesses(&text, &["3\nabbx"], &["s[i] <= s[i+1]"]);
}

#[test]
fn the_story_may_say_what_the_array_holds() {
    let statement =
        format!("There is at least one zero element in the given array.\n\n{}", array(""));
    guesses(&statement, &["3\n0 7 9"], &["count(a == 0) >= 1"]);
}

#[test]
fn things_stand_apart_in_several_wordings() {
    for claim in
        ["No two kiosks are present at one point.", "No point contains more than one kiosk."]
    {
        reads(&rows(claim), "2\n5 1 2\n5 3 4", &["distinct"]);
    }
}

#[test]
fn a_line_of_listed_words_and_a_short_date_get_a_pattern() {
    let line = after_size(
        r#"The second line contains space-separated words. Each is either "tick" or "tock"."#,
    );
    guesses(&line, &["2\ntick tock tick", "5\ntock tock"], &["(tick|tock)( (tick|tock))*"]);
    let date = prose("The only line contains a date in the format `DD.MM.YY`.");
    guesses(&date, &["20.10.98", "01.02.07"], &[r"\.(0[1-9]|1[0-2])\."]);
}

#[test]
fn a_field_may_be_called_i_or_j() {
    let text = after_size(
        r"Each of the next $n$ lines contains an integer $i$ and a letter $c$ ($1 \le i \le n$).",
    );
    reads(&text, "2\n1 a\n2 k", &["i2 in 1..n"]);
    let constraints = [
        r"$1 \le N, M, Q \le 90$",
        r"For each query in the format `2 i j`, $1 \le i \le N$ and $1 \le j \le M$.",
        "At least one query in the format `2 i j` is given.",
    ];
    let statement = drawn(
        &constraints,
        &[&[r"N\ M\ Q", "query_1", r"\vdots", "query_Q"], &["1"], &[r"2\ i\ j"]],
    );
    guesses(&statement, &["5 4 3\n1\n2 1 2\n2 5 3"], &["at least once: 2", "j2 in 1..M"]);
}

#[test]
fn the_story_bounds_a_query_that_it_draws() {
    let story =
        "- \"1 x y\" ($x < y$) — add a span.\n- \"2 a b\" ($a \\ne b$) — compare two spans.\n\n";
    let input = "Each of the next $n$ lines contains a query. All numbers are between 1 and 90.";
    let statement = format!("{story}{}", after_size(input));
    guesses(&statement, &["3\n1 2 5\n1 4 9\n2 2 1"], &["y in x+1..90", "a != b"]);
}

#[test]
fn the_dash_of_a_nested_list_is_no_minus() {
    let constraints = [r"$1 \le N \le 9$", r"The list is sound:-   - $2 \le A_i \le 70$."];
    guesses(&drawn(&constraints, &[&["N", r"A_1\ \ldots\ A_N"]]), &["2\n5 6"], &["A[N] in 2..70"]);
}

#[test]
fn rows_that_differ_in_a_label_are_no_plain_graph() {
    let text = prose(
        r"The first line contains two integers $n$ and $m$ ($2 \le n, m \le 50$). Each of the next $m$ lines contains a road $a_i$, $b_i$ and $c_i$ ($1 \le a_i < b_i \le n$, $1 \le c_i \le 9$). There are no multiple roads of one colour, that is, if $i \ne j$, $(a_i, b_i, c_i) \ne (a_j, b_j, c_j)$.",
    );
    guesses(&text, &["3 3\n1 2 1\n1 2 2\n2 3 1"], &["repeat m distinct"]);
}

#[test]
fn what_the_statement_counts_comes_before_a_chance_fit() {
    let text = prose(
        r"The first line contains two integers $n$ and $k$ ($2 \le n, k \le 50$). Each of the following three lines contains a row of $n$ characters.",
    );
    guesses(&text, &["5 4\n..x..\nx....\n.xx.."], &["grid 3 x n"]);
    let text = after_size("The second line contains $s$, a program for the crane.");
    guesses(&text, &["7\n1>3>22<"], &["s[n] in"]);
}

#[test]
fn a_string_gets_its_ending_its_digits_and_its_length_from_an_unread_sentence() {
    let string = |claim| after_size(&format!("The next line contains a string $s$. {claim}"));
    let parts = [r#"s[len(s)-1] == "o" and s[len(s)] == "k""#];
    guesses(&string("It ends with `ok`."), &["2\nbook", "3\nwok"], &parts);
    let claim = "It is a code, none of whose digits is 0.";
    guesses(&string(claim), &["3\n127", "4\n9951"], &[r#"s[i] != "0""#]);
    let claim = "It contains $n$ `R`s, $n$ `G`s and $n$ `B`s.";
    guesses(&string(claim), &["2\nRGBBGR", "3\nRRRGGBBGB"], &["s[3*n]", r#"count(s == "G") == n"#]);
}

#[test]
fn digits_may_be_named_in_words() {
    let text = after_size(
        "The next line contains a string $s$ of length $n$. It contains only digits zero and one.",
    );
    reads(&text, "3\n011", &[r#"s[n] in "01""#]);
}

#[test]
fn rows_that_no_sample_shows_are_not_counted() {
    let text = prose(
        r"The first line contains two integers $n$ and $m$ ($1 \le n \le 50$, $0 \le m \le 70$). Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$). The last line contains an integer $k$ ($1 \le k \le 9$).",
    );
    guesses(&text, &["6 0\n4"], &["m in 0  # guess", "# unread"]);
}

#[test]
fn a_greek_name_a_coloured_bound_and_half_a_length_are_no_obstacle() {
    let letter = drawn(&[r"$\alpha$ is a lowercase English letter."], &[&[r"\alpha"]]);
    guesses(&letter, &["b", "q"], &["s in"]);
    reads(&drawn(&[r"$1 \le K \le \textcolor{red}{8}$"], &[&["K"]]), "5", &["K in 1..8"]);
    guesses("", &["6\n1 2 6", "10\n9 2 3 4 5", "4\n4 1"], &["[n/2]"]);
}

#[test]
fn each_value_appears() {
    let text = after_size(
        r"The next line contains $n+1$ integers $a_1, \ldots, a_{n+1}$ ($1 \le a_i \le n$). Each of the integers $1, 2, \ldots, n$ appears in the sequence.",
    );
    reads(&text, "3\n1 2 1 3", &["variety(a) == n"]);
}
