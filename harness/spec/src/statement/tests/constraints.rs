use super::summary;

/// Each line is a sentence, then ` => `, then its summary.
pub fn check(heading: &str, table: &str) {
    let wrong: Vec<_> = (table.trim().lines())
        .filter_map(|row| {
            let (sentence, expected) = row.trim().split_once(" =>").unwrap();
            let found = summary(&format!("## {heading}\n{sentence}"));
            (found != expected.trim()).then(|| format!("{sentence} => {found}"))
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn chains() {
    check(
        "Constraints",
        r"
        $0 < x \le 2 \cdot 10^5$ => x > 0; x <= 2e5
        $1 \le l < r \le 9$ => l >= 1; r > 1; l < r; r > l; l < 9; r <= 9
        $1 \le n, m \le 1.5 \times 10^5$ => n >= 1; m >= 1; n <= 150000; m <= 150000
        $k \le n, m \le 200\,000$ => k <= n; n >= k; m <= 2e5
        $-10^{18} \le a_i < 2^{60}\ (1 \le i \le n)$ => a[i] >= -1e18; a[i] < 2^60
        $m \le \min(100, \frac{n(n-1)}{2})$ => m <= min(100, n*(n-1)/2)
        $|x_i| \le 1000$ => |x[i]| <= 1000
        $u_i \ne v_i$ => require u[i] != v[i]
        $0 \le a_1 < a_2 < \dots < a_n$ => a[i] strictly Ascending; a[i] >= 0
        $a_1 + \dots + a_n \le 99$ => require sum(a) <= 99
        $\sum n \le 99$ => total n <= 99
        $a_i \ne a_j$ if $i \ne j$ => distinct(a[i])
        $(x_i, y_i) \ne (x_j, y_j)$ => distinct(x[i], y[i])
        If $i \ne j$, then $x_i \ne x_j$ or $y_i \ne y_j$. => distinct(x[i], y[i])
        $a = -1$ or $1 \le a \le n$ => a >= 1; a <= n; a is -1
        $0 \le u \ne v \le 100.000$ => u >= 0; v >= 0; require u != v; u <= 1e5; v <= 1e5
        $c = 0$ or $c = 1$ => c is 0|1
        If $t = 2$, then $x \le 5$. => x <= 5?; require t != 2 or x <= 5",
    );
}

#[test]
fn phrases() {
    check(
        "Constraints",
        r"
        $n$ is an integer between 1 and 100, inclusive. => n >= 1; n <= 100
        $n$ is at least 2 and less than 50. => n >= 2; n < 50
        $n$ is even. => n Even
        $k$ is divisible by 3. => k multiple of 3
        The sum of $n$ over all test cases does not exceed $10^6$. => total n <= 1e6
        The sum of the lengths of $s$ over all tests is at most 500. => total abs(s) <= 500
        $s$ is a string of length $n$ consisting of `a`, `b` and `?`. => |s| >= n; |s| <= n; s in ab?
        $s$ consists of lowercase English letters and digits. => s in a-z0-9
        $s$ consists of digits from 1 to 9. => s in 1-9
        $s$ consists of lowercase characters from `a` to `t`. => s in a-t
        $c_{i,j}$ is `.` or `#`. => c[i][j] is .|#
        All $x_i$ are distinct. => distinct(x[i])
        $x$ and $y$ are different. => require x != y
        $p$ is a permutation of $(0, 1, \ldots, n-1)$. => p permutation from 0
        The array $b$ is non-increasing. => b Descending
        The given graph is a tree. => Tree
        The graph is connected, and has no self-loops or multiple edges. => connected; NoLoops; simple
        All values in the input are integers. =>",
    );
}

#[test]
fn what_is_not_understood_is_unread() {
    check(
        "Constraints",
        r"
        No goat stands behind another. => unread
        $n \le \sqrt{m}$ => unread
        $n \le 2\sqrt{m}$ => unread
        The number of zero elements $a_i$ does not exceed 20. => unread
        There is an $i$ such that $a_i > 5$ or $b_i > 5$. => unread
        $p$ is not a permutation. => unread
        The graph is not connected. => unread
        The total number of operations that you print is at most 9. => unread
        You can reach any other town without crossing a bridge. => unread
        $n$ is at most 9 and has a twin. => n <= 9; unread",
    );
}

#[test]
fn descriptions_of_the_format() {
    check(
        "Input",
        r"
        Then $t$ test cases follow, each on one line. =>
        The next line has $n$ integers, not necessarily distinct. =>
        The line has $n$ ($n \le 9$) — the number of different digits. => n <= 9
        It means that there is an edge between $u$ and $v$. =>
        If $c_i = 1$, the lamp is on. =>
        The line has $n$ distinct integers $a_1, \ldots, a_n$. => distinct(a[i])
        Each line has integers $x_i$ and $y_i$. All points are distinct. => distinct(#points)
        The line has two integers $n$ and $m$ ($nm \le 50$). => require n*m <= 50
        The line has a word of capital letters `A` and `B`. => ? in AB
        The line has $n$ integers from 1 to 9. => #these >= 1; #these <= 9
        The line has $n$ ($n \le 9$), and it is guaranteed that a path exists. => n <= 9; unread
        No three points lie on a line. => unread",
    );
}
