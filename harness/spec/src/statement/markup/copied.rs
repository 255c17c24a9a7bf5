//! Repairs text that was copied from a rendered page.
//!
//! A browser copies a formula twice: as it is drawn, and from its hidden MathML, one symbol to a
//! line. KaTeX's drawn copy shows subscripts and powers by line breaks. MathJax's is flat, so that
//! `10^5` arrives as `105`.

use std::collections::HashSet;

use regex_lite::Captures;

/// The most symbols of a doubled formula.
const LONGEST_FORMULA: usize = 150;

pub fn without_doubles(text: &str) -> String {
    let mut pairs = text.lines().zip(text.lines().skip(1));
    let repeats_name = |(line, next): (&str, &str)| {
        line.len() == 1
            && line != " "
            && next.split(' ').next() == Some(line)
            && !line.starts_with(char::is_numeric)
    };
    if text.contains("\n≤\n")
        || text.contains("\n\u{200b}\n")
        || !text.contains('$') && pairs.any(repeats_name)
    {
        // KaTeX draws `≠` as a stroke over `=`. The last subscript may have lost its closing space.
        without_listed_symbols(&(regex!("\n?\u{e020}\n=").replace_all(text, "≠") + " "))
    } else if is_flat(text) {
        without_adjacent_copies(text)
    } else {
        text.into()
    }
}

fn is_visible(character: char) -> bool {
    !character.is_whitespace() && !matches!(character, '\u{200b}' | '\u{2061}'..='\u{2064}')
}

/// The visible characters of a text, ready for comparing stretches of them in any order: a drawn
/// fraction has its denominator first.
struct Characters {
    /// Where each ends in the text.
    ends: Vec<usize>,
    /// Running totals of their hashes.
    totals: Vec<u64>,
}

impl Characters {
    fn of(text: &str) -> Self {
        let (mut ends, mut totals) = (Vec::new(), vec![0_u64]);
        for (at, character) in text.char_indices().filter(|(_, it)| is_visible(*it)) {
            let hash = u64::from(character).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            totals.push(totals[ends.len()].wrapping_add((hash ^ hash >> 29).wrapping_pow(3)));
            ends.push(at + character.len_utf8());
        }
        Self { ends, totals }
    }

    fn before(&self, offset: usize) -> usize {
        self.ends.partition_point(|end| *end <= offset)
    }

    /// Whether the `count` characters before the character `middle` are also those from it on.
    fn repeat_at(&self, middle: usize, count: usize) -> bool {
        let total = |from: usize| self.totals[from + count].wrapping_sub(self.totals[from]);
        (1..=middle).contains(&count)
            && middle + count < self.totals.len()
            && total(middle - count) == total(middle)
    }
}

fn without_listed_symbols(text: &str) -> String {
    let characters = Characters::of(text);
    // MathJax lists the symbols after the drawn formula, and KaTeX before it.
    let is_katex = text.find('≤').is_none_or(|at| text[..at].ends_with('\n'));
    let (mut out, mut at) = (String::new(), 0);
    while at < text.len() {
        let first = characters.before(at);
        let is_line_start = at == 0 || text[..at].ends_with('\n');
        let ends = if is_line_start { symbol_ends(text, at) } else { Vec::new() };
        let found = ends.into_iter().rev().find_map(|end| {
            let middle = characters.before(end);
            let count = middle - first;
            characters
                .repeat_at(if is_katex { middle } else { first }, count)
                .then_some((end, count))
        });
        match found {
            Some((end, count)) if is_katex => {
                if [" \n", "(\n", "[\n", "-\n"].iter().any(|inline| out.ends_with(inline)) {
                    out.pop();
                }
                at = characters.ends[first + 2 * count - 1];
                let closing =
                    ["\n\u{200b}\n ", "\n "].into_iter().find(|it| text[at..].starts_with(it));
                at += closing.map_or(0, str::len);
                out += &drawn_as_latex(&text[end..at]);
            }
            Some((end, _)) => at = end,
            None => {
                let line = text[at..].split_inclusive('\n').next().unwrap_or_default();
                out += line;
                at += line.len();
            }
        }
    }
    out
}

/// The ends of the lines from `start` on that could each be one symbol of a formula.
fn symbol_ends(text: &str, start: usize) -> Vec<usize> {
    let is_symbol = |line: &&str| {
        let symbol = line.trim_end_matches('\n');
        // The heading `Input` is often followed by `Input is given`.
        let is_heading =
            symbol.starts_with(char::is_uppercase) && symbol.ends_with(char::is_lowercase);
        !is_heading
            && (1..=24).contains(&symbol.len())
            && (!symbol.contains(' ') || symbol.trim().is_empty())
    };
    let lines = text[start..].split_inclusive('\n').take(LONGEST_FORMULA).take_while(is_symbol);
    let ends = lines.scan(start, |end, line| {
        *end += line.len();
        Some(*end)
    });
    ends.collect()
}

fn drawn_as_latex(drawn: &str) -> String {
    // A subscript of a subscript.
    let drawn =
        regex!("(\\w) \n(\\w+)\n\u{200b}\n (\n\u{200b}\n )").replace_all(drawn, "${1}_$2$3");
    let stacked = regex!("(\\w|∑)? \n(.+)\n(?:(.+)\n)??(\u{200b}\n)? ");
    let latex = stacked.replace_all(&drawn, |found: &Captures| {
        let [base, lower, upper, mark] = [1, 2, 3, 4].map(|it| found.get(it).map(|it| it.as_str()));
        let (text, lower) = (base.unwrap_or_default(), lower.unwrap_or_default());
        match (base, upper, mark) {
            (None, Some(upper), _) => format!("\\frac{{{upper}}}{{{lower}}}"),
            (_, Some(upper), _) => format!("{text}_{{{lower}}}^{{{upper}}}"),
            (_, None, Some(_)) => format!("{text}_{{{lower}}}"),
            (_, None, None) => format!("{text}^{{{lower}}}"),
        }
    });
    format!("${}$", latex.replace('\n', ""))
}

/// `1≤n≤1051≤n≤105` and `nn`, as browsers without MathML layout copy them.
fn without_adjacent_copies(text: &str) -> String {
    let half = |word: &str| {
        let (first, second) = word.split_at_checked(word.len() / 2)?;
        (first == second && !first.is_empty()).then(|| first.to_owned())
    };
    let piece = regex!(r"(\(?)(\S+?)([),.;:]*(?:-th)?(?:\s|$))");
    let mut pieces = piece.captures_iter(text);
    if !pieces.any(|found| found[2].contains('≤') && half(&found[2]).is_some()) {
        return text.into();
    }
    let single = piece.replace_all(text, |found: &Captures| {
        format!("{}{}{}", &found[1], half(&found[2]).as_deref().unwrap_or(&found[2]), &found[3])
    });
    single.into_owned()
}

/// Whether it has formulas, but no way to mark a power.
pub fn is_flat(text: &str) -> bool {
    text.contains(['≤', '≦', '⩽'])
        && !text.contains(['²', '³', '⁴', '⁵', '⁶', '⁹', '¹'])
        && !regex!(r"\d\$?\^|\w\$?_[{\w]|\\le|\$\w+\$").is_match(text)
}

/// Puts back the subscripts, powers and fractions that a flat text most likely had.
pub fn with_scripts(text: &str) -> String {
    let text = regex!(r"\n([ ),.;:]|-th)").replace_all(text, "$1");
    let power_of_ten =
        regex!(r"((?:[≤≦⩽<⋅·×−]|exceeds?|most|than|and|to) *)10([3-9]|1[0-8]|−\d\d?)\b");
    let text = power_of_ten.replace_all(&text, "${1}10^{$2}");
    let text = regex!(r"[-−] *10([3-9]|1[0-8]) *[≤<]")
        .replace_all(&text, |found: &Captures| found[0].replacen("10", "10^", 1));
    let text = regex!(r"(< *)2(1[5-8]|20|3[0-2]|6[0-4])\b").replace_all(&text, "${1}2^{$2}");
    let text = regex!(r"\b2(20|3[0-2]|6[0-4])( *− *1)\b").replace_all(&text, "2^{$1}$2");
    let text = regex!(r"([−+]1\))2\b").replace_all(&text, "$1/2");

    let arrays: HashSet<_> = (regex!(r"\b[A-Za-z][1i]\b").find_iter(&text))
        .map(|found| found.as_str()[..1].to_owned())
        .collect();
    let element = regex!(
        r"((?:…|⋯|\.\.\.)[ ,≤<+]*)?\b([A-Za-z])((?:\d+|[A-Za-z])(?:,(?:\d|[jA-Z])\b)?(?:[−+]1)?)\b"
    );
    let text = element.replace_all(&text, |found: &Captures| {
        let (dots, name, index) = (found.get(1).map(|it| it.as_str()), &found[2], &found[3]);
        let is_element = index.starts_with(|first: char| matches!(first, '0'..='9' | 'i' | 'j'))
            || arrays.contains(name) && (dots.is_some() || index.starts_with(char::is_uppercase));
        if is_element {
            format!("{}{name}_{{{index}}}", dots.unwrap_or_default())
        } else {
            found[0].into()
        }
    });
    text.into_owned()
}
