use super::constraints::check;

#[test]
fn other_words_for_the_same() {
    check(
        "Constraints",
        r#"
        $n$ won't be greater then twelve. => n <= 12
        $k$ is divisible by four. => k multiple of 4
        $x$ can't be equal to zero. => require x != 0
        $w$ is guaranteed to contain at least one asterisk. => w: * >= 1
        The word's length doesn't exceed 30 letters. => |?| <= 30
        The length of the spell is at most 40 characters. => |?| <= 40
        The length of the bridge is at most 40. => unread
        $u$ consists of digits and dots. => u in 0-9.
        The length of $u$ and the length of $w$ are at most 9. => |u| <= 9; |w| <= 9
        $b$ is a bitstring. => b in 01
        The graph is a DAG. => directed; acyclic
        There's atleast one type-2 query. => require count(#kind == 2) >= 1
        The input contains at least one "ask" query. => require count(#kind == ask) >= 1"#,
    );
}

#[test]
fn alternatives_and_premises() {
    check(
        "Constraints",
        r"
        $a = b$ or $a = c$ => require a == b or a == c
        $d$ is either 0 or $n$. => require d == 0 or d == n
        If $n > 5$, then $k = 1$ or $k = n$. => require n <= 5 or (k == 1 or k == n)
        The sum of $a$ and $b$ is even. => require (a+b)%2 == 0
        The product of $h$ and $w$ is at most 900. => require h*w <= 900
        $m$ is divisible by both $a$ and $b$. => require m%a == 0; require m%b == 0",
    );
}

#[test]
fn some_none_and_not_all() {
    check(
        "Constraints",
        r"
        $a$ contains at least two odd numbers. => require count(a%2 == 1) >= 2
        Not all $a_i$ are zero. => require count(a[i] != 0) >= 1
        $p$ and $q$ are not both zero. => require p != 0 or q != 0
        $p$ and $q$ are different, and none of them is negative. => require p >= 0; require q >= 0; require p != q
        There exists a pair of indices $(i, j)$ such that $h_i \ne h_j$. => require min(h) < max(h)
        $c$ contains each of 1 and 2 at least once. => require count(c == 1) >= 1; require count(c == 2) >= 1",
    );
}

#[test]
fn letters() {
    check(
        "Constraints",
        r#"
        $s$ consists of the first $k$ lowercase letters. => s in a-z; require s[i] < "a"+k
        $u$ consists of 5 first lowercase letters. => u in a-e
        $\sum{m_i} \le 700$ => require sum(m) <= 700
        No letter appears more than twice in $s$. => require occurrences(s) <= 2
        Each letter occurs at most once in $s$. => s: NoRepeats"#,
    );
}

#[test]
fn paths_between_all_vertices() {
    check(
        "Constraints",
        r"
        From any island, a ferry can go to every other island. => connected
        There is exactly one route between any two huts. => Tree
        No rope ties a pole to itself. => NoLoops
        There are no two ropes joining the same pair of poles. => simple",
    );
}

#[test]
fn points() {
    check(
        "Input",
        r"
        The line has $x_1$, $y_1$, $x_2$ and $y_2$. The fox and the hen stand on different cells. => require x[1] != x[2] or y[1] != y[2]?
        The line has $a$, $b$, $c$ and $d$. Cells $(a, b)$ and $(c, d)$ do not coincide. => require a != c or b != d
        Each line has integers $r_i$ and $c_i$. The cell $(1, 1)$ never appears in the list. => require r[i] != 1 or c[i] != 1",
    );
}

#[test]
fn a_noun_stands_for_the_variable_that_it_explains() {
    let line = "Each line has integers $w_i$ and $p_i$ — the weight and the price of a melon.";
    let case = "A case has integers $n$ and $m$ — the number of cats and dogs.";
    check(
        "Input",
        &format!(
            "{line} All melons have different prices. => distinct(p[i])
            {line} The melons are given in order of increasing weight. => w[i] strictly Ascending
            {line} The sum of all the prices is even. => require sum(p)%2 == 0
            {case} The total number of dogs in all test cases is at most 500. => total m <= 500"
        ),
    );
}

#[test]
fn totals() {
    check(
        "Input",
        r"
        The line has $h$, $w$ and $k$ ($k \le 3hw$). => k <= 3*(h*w)
        The sum of $k$ over all shelves does not exceed 700. => total k <= 700
        The sums of $n$ and $m$ over all tests do not exceed 70 and 90 respectively. => total n <= 70; total m <= 90
        The combined length of the words is at most 800. => total abs(#sizes) <= 800?",
    );
}

#[test]
fn a_rule_starts_again_in_the_next_clause() {
    check(
        "Input",
        "It is guaranteed that all points are distinct and that the coordinates are at most 50. \
         => distinct(#points); #others <= 50",
    );
}

#[test]
fn how_many_values_there_are() {
    check(
        "Constraints",
        r"
        Every integer from 1 to $k$ occurs in $c$ at least once. => c >= 1; c <= k; require variety(c) == k
        For every $j$ ($1 \le j \le k$), there is an $i$ with $c_i = j$. => c[i] >= 1; c[i] <= k; require variety(c) == k
        $a$ has at most 3 distinct values. => require variety(a) <= 3
        No value occurs more than twice in $a$. => require occurrences(a) <= 2",
    );
}

#[test]
fn equality_in_words() {
    check(
        "Constraints",
        r#"
        $p$, $q$ and $r$ are not all equal. => require p != q or p != r or q != r
        $p$ and $q$ have opposite parities. => require (p+q)%2 == 1
        Neither $p$ nor $q$ is 7. => require p != 7; require q != 7
        $f_i$ differs from $i$. => require f[i] != i
        $w$ is not "stop". => require w != "stop"
        The matrix $d$ is symmetric. => require d[i][j] == d[j][i]"#,
    );
}

#[test]
fn a_described_quantity_is_read_like_a_formula() {
    let line = "The line has $n$ integers $a_1, \\ldots, a_n$ — the ages of the goats.";
    check(
        "Input",
        &format!(
            "{line} All the ages are odd. => a[i] Odd?
            {line} The list does not contain equal numbers. => distinct(a[i])?
            {line} It is guaranteed that the first number is 1. => require a[1] == 1
            {line} There is a goat with age 3. => require count(a[i] == 3) >= 1
            {line} The sum of all $a_i$ equals the sum of the fees and is at most 9. => unread"
        ),
    );
}
