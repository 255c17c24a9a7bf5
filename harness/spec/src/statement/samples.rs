//! The sample inputs that a statement shows.

/// Each is what stands between a heading such as `Sample Input 1` and the heading of its output.
pub fn find(text: &str) -> Vec<String> {
    let examples = regex!(r"(?i)^\W*(samples?|examples?)( tests?)?( #?\d+)?\W*$");
    let heading = regex!(
        r"(?i)^\W*?(?<kind>(sample|example) |```)?(?<stream>input|output) ?#?\d* ?(copy)?\W*$"
    );
    let (mut samples, mut has_examples_begun) = (Vec::new(), false);
    let mut open: Option<String> = None;
    for line in text.lines().map(str::trim) {
        match (heading.captures(line), &mut open) {
            (Some(found), _) if has_examples_begun || found.name("kind").is_some() => {
                let is_input = found["stream"].eq_ignore_ascii_case("input");
                samples.extend(open.take().filter(|sample| !is_input && !sample.is_empty()));
                open = is_input.then(String::new);
            }
            (_, None) => has_examples_begun |= examples.is_match(line),
            // The label of a button is copied with the text.
            (_, Some(sample)) if sample.is_empty() && line == "Copy" => {}
            (_, Some(_)) if line.is_empty() || line.starts_with("```") => {}
            (_, Some(sample)) => sample.extend([line, "\n"]),
        }
    }
    samples
}

#[cfg(test)]
mod tests {
    use crate::statement::read;

    #[test]
    fn samples_are_found_under_the_headings_that_judges_use() {
        for examples in [
            "Example\nInputCopy\n2\n# .\nOutputCopy\n7\nNote\nInput\nis small.",
            "Examples\ninput\nCopy\n2\n# .\noutput\nCopy\n7",
            "### Sample Input 1\n\n```\n2\n# .\n```\n\n### Sample Output 1\n\n```\n7\n```",
            "```input1\n2\n# .\n```\n\n```output1\n7\n```",
            "Example\nInput:\n\n2\n# .\nOutput:\n\n7",
            "SAMPLE INPUT:\r\n2\r\n# .\r\nSAMPLE OUTPUT:\r\n7",
            "<h3>Sample Input</h3><pre>2<br># .</pre><h3>Sample Output</h3><pre>7</pre>",
        ] {
            let statement = format!("Input\nThe first line has n.\nOutput\nA number.\n{examples}");
            assert_eq!(read(&statement).unwrap().samples, ["2\n# .\n"], "{examples}");
        }
    }
}
