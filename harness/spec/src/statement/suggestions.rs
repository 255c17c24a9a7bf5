//! What a statement says about judging an answer.

use super::facts::Suggestion;

pub fn find<'a>(sentences: impl Iterator<Item = &'a String>) -> Vec<Suggestion> {
    let any_case = regex!(
        r"(?i)\bin (any|either|arbitrary) (letter )?(case|register)\b ?(\(|\.|,? (for|e\.g|upper|lower|you|so))|case[- ]insensitive|(letter|character)s? (may|can) be (printed )?in any case"
    );
    let printing = regex!(r"(?i)\b(print|output|answer|judge|checker)");
    let several = regex!(
        r"(?i)\b(multiple|several|many|more than one)\b.*\b(any|whichever)\b|\b(print|output) any\b|any (of them|one|valid \w+) (will be|is) (accepted|considered correct)"
    );
    let one_of_many = regex!(
        r"(?i)\b(print|output|find|construct|give|show)(t?ing)? (one (such|of them|possible|valid|solution|example)|any (one|of them))\b|\b(printing|outputting) any\b|\bany (of (them|these|those)|one|such|valid|correct|optimal|solution|output|answer)\b.*\b((is|are|be) (accepted|acceptable|(considered|judged)( as)? correct)|will do)\b"
    );
    let mut found = Vec::new();
    for text in sentences {
        let is_about_output = printing.is_match(text) || text.contains("accepted");
        let tolerance = tolerance(text);
        let allows_several = (is_about_output && several.is_match(text))
            || (tolerance.is_none() && one_of_many.is_match(text));
        let suggestions = [
            tolerance.map(|decimals| Suggestion::Tolerance { decimals }),
            (is_about_output && any_case.is_match(text)).then_some(Suggestion::AnyLetterCase),
            allows_several.then_some(Suggestion::SeveralAnswers),
        ];
        for suggestion in suggestions.into_iter().flatten() {
            if !found.contains(&suggestion) {
                found.push(suggestion);
            }
        }
    }
    found
}

fn tolerance(text: &str) -> Option<u32> {
    let error = regex!(r"(?i)\b(error|precision|accura\w+|differs?|difference|tolerance)\b");
    let power = regex!(r"\b(?:10\^?\(?|1[eE])- ?(\d\d?)\b|\b0\.(0*1)\b");
    let found = power.captures(text).filter(|_| error.is_match(text))?;
    match found.get(1) {
        Some(exponent) => exponent.as_str().parse().ok(),
        None => found[2].len().try_into().ok(),
    }
}
