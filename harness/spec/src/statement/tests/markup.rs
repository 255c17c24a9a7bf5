//! The copies and saved formulas here have the shapes that Chromium gives them.

use super::summary;
use crate::statement::read;

const BOUNDS: &str = "a[i] >= 1; a[i] <= 1e5";

#[test]
fn every_kind_of_source_gives_the_same_bounds() {
    let mathml = "<math><mn>1</mn><mo>≤</mo><msub><mi>a</mi><mi>i</mi></msub><mo>≤</mo>\
        <msup><mn>10</mn><mn>5</mn></msup><annotation>ignored</annotation></math>";
    for source in [
        "## Constraints\n- $1 \\leq a_i \\leq 10^5$",
        "**Constraints**\n* 1 ≤ a_i ≤ 10⁵",
        "## Constraints\n- `1 ≤ a_i ≤ 10^5`",
        "## Constraints\n- 1 ≤ `a_i` ≤ 10^5",
        "Constraints: 1 <= a[i] <= 100,000",
        "\\section*{Constraints}\n% n < 3\n\\begin{itemize}\\item \\(1 \\le a_{i} \\le 10^{5}\\)\\end{itemize}",
        "<h3>Constraints</h3><p>1 &le; <i>a</i><sub><i>i</i></sub>\n&le; 10<sup>5</sup><script>n<3</script>",
        &format!(
            "<h3>Constraints</h3><span class=katex>{mathml}<span class=katex-html>1≤ai≤105</span></span>"
        ),
        "<h3>Constraints</h3><span class=MathJax>1≤ai≤105</span><script type=math/tex>1\\le a_i\\le10^5</script>",
        "Constraints\n1\n≤\na\ni\n≤\n10\n5\n1≤a \ni\n\u{200b}\n ≤10 \n5\n ",
    ] {
        assert_eq!(summary(source), BOUNDS, "{source}");
    }
}

#[test]
fn a_comparison_in_markdown_is_no_tag() {
    assert_eq!(summary("## Constraints\n- $0<a$<br>\n- $1<b$ and $c>2$"), "a > 0; b > 1; c > 2");
}

#[test]
fn a_power_that_lost_its_layout_is_a_guess() {
    for source in [
        "Input\nIt has a1,…,an\n (1≤ai≤105\n).",
        "Input\nIt has them (1≤𝑎𝑖≤105\n1\n≤\n𝑎\n𝑖\n≤\n10\n5\n).",
        "Input\nIt has them (1≤ai≤1051≤ai≤105).",
    ] {
        assert_eq!(summary(source), format!("{BOUNDS}?"), "{source}");
    }
    assert_eq!(summary("Input\nIt has x ( - 108 ≤ x ≤ 2n)."), "x >= -1e8?; x <= 2*n?");
    assert_eq!(summary("Input\nIt has n (1≤n≤100)."), "n >= 1; n <= 100");
}

#[test]
fn text_copied_from_katex_keeps_its_lines_and_fractions() {
    let copied = "Constraints\nm\n≤\nn\n2\nm≤ \n2\nn\n\u{200b}\n \nu\n≠\nv\nu\n\u{e020}\n=v\nInput\n\
        Input is given so:\n\
        N\nN \nM\nM\nA\n1\nA \n1\n\u{200b}\n  \n…\n… \nA\nN\nA \nN\n\u{200b}\n";
    assert_eq!(summary(copied), "m <= n/2; require u != v");
    assert_eq!(read(copied).unwrap().formats, [["N M", "A_1 ... A_N"]]);
}
