//! The words, numbers, variables and symbols of a sentence.

use std::collections::HashSet;

use super::facts::Variable;
use super::numerals;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    /// A literal is held without its quotes.
    pub text: String,
    pub follows_space: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number,
    Literal,
    Symbol,
    Variable(Variable),
    /// `a_1, ..., a_n` as `a_i`, with the symbol that stood between the elements.
    List(Variable, String),
}

const MOST_VARIABLES: usize = 200;

/// The names that a statement gives to its input.
#[derive(Default)]
pub struct Names {
    /// Whatever the input section mentions outside a formula.
    mentioned: HashSet<String>,
    /// Those of the format blocks that could be taken for words.
    drawn: HashSet<String>,
    /// The variables that the input section introduces, with their indices.
    introduced: Vec<Variable>,
    /// The names of one letter, in the order in which it first mentions them.
    letters: Vec<String>,
}

impl Names {
    pub fn of(sentences: &[String], formats: &[Vec<String>]) -> Self {
        let mut names = Self::default();
        for sentence in sentences {
            let tokens = split(sentence);
            let alone = (0..tokens.len()).filter(|at| !is_in_formula(&tokens, *at));
            for (at, token) in alone.map(|at| (at, &tokens[at])) {
                let is_letter = token.name().len() == 1
                    && (token.kind == Kind::Word && is_name(&tokens, at, &names)
                        || matches!(token.kind, Kind::Variable(_)));
                if is_letter && names.letters.iter().all(|it| it != token.name()) {
                    names.letters.push(token.name().into());
                }
                names.mentioned.insert(token.name().into());
                if let Kind::Variable(variable) = &token.kind
                    && !names.introduced.contains(variable)
                    && names.introduced.len() < MOST_VARIABLES
                {
                    names.introduced.push(variable.clone());
                }
            }
        }
        for token in formats.iter().flatten().flat_map(|line| split(line)) {
            names.mentioned.insert(token.name().into());
            if token.kind == Kind::Word && token.text.len() > 1 {
                names.drawn.insert(token.text);
            }
        }
        names
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.mentioned.contains(name)
    }

    /// The coordinates of the only two points in the input, such as `x_1 y_1 x_2 y_2`.
    pub fn two_points(&self) -> Option<&[Variable]> {
        let is_point = |pair: &[Variable]| {
            let [x, y] = [&pair[0], &pair[1]].map(|it| it.to_string().to_lowercase());
            x != y && (x.replace('x', "y") == y || x.replace('r', "c") == y)
        };
        let mut windows =
            self.introduced.windows(4).filter(|it| is_point(&it[..2]) && is_point(&it[2..]));
        windows.next().filter(|_| windows.next().is_none())
    }

    /// Whether the input gives each of `earlier` before any of `later`.
    pub fn come_before(&self, earlier: &[Variable], later: &[Variable]) -> bool {
        let place = |it: &Variable| self.letters.iter().position(|known| *known == it.name);
        let first = later.iter().map(place).min().flatten();
        earlier.iter().all(|it| place(it).is_some() && place(it) < first)
    }

    /// Where a row's value is only ever called `p_{j+1}` or `h_{d_j}`, that means `p_j` or `h_j`.
    fn running_index(&self, variable: &Variable) -> Option<String> {
        let [index] = &variable.indices[..] else { return None };
        let letter = regex!(r"^([ijk])\+1$|^[A-Za-z]_\{?([ijk])\}?$").captures(index)?;
        let mut forms = self.introduced.iter().filter(|it| it.name == variable.name).peekable();
        let is_only_form = forms.peek().is_some() && forms.all(|it| it == variable);
        Some(letter.get(1).or(letter.get(2)).filter(|_| is_only_form)?.as_str().into())
    }

    /// Whether a name such as `nm` is really `n * m`.
    pub fn is_product(&self, name: &str) -> bool {
        (2..=3).contains(&name.len())
            && !self.mentions(name)
            && name.chars().all(|it| it.is_alphabetic() && self.mentions(&it.to_string()))
    }
}

impl Token {
    pub fn is(&self, symbol: &str) -> bool {
        self.kind == Kind::Symbol && self.text == symbol
    }

    pub fn is_relation(&self) -> bool {
        ["<", "<=", ">", ">=", "=", "!="].iter().any(|symbol| self.is(symbol))
    }

    fn name(&self) -> &str {
        match &self.kind {
            Kind::Variable(variable) => &variable.name,
            _ => &self.text,
        }
    }
}

pub fn tokens(sentence: &str, names: &Names) -> Vec<Token> {
    let mut tokens = split(sentence);
    for at in 0..tokens.len() {
        if let Some(number) = spelled_value(&tokens, at) {
            (tokens[at].kind, tokens[at].text) = (Kind::Number, number.to_string());
        } else if tokens[at].kind == Kind::Word && is_name(&tokens, at, names) {
            let name = tokens[at].text.clone();
            tokens[at].kind = Kind::Variable(Variable { name, indices: Vec::new() });
        } else if let Kind::Variable(variable) = &mut tokens[at].kind
            && let Some(index) = names.running_index(variable)
        {
            variable.indices = vec![index];
        }
    }
    let mut joined = Vec::new();
    let mut rest = &tokens[..];
    while let [first, ..] = rest {
        let (token, count) = list(rest).unwrap_or_else(|| (first.clone(), 1));
        joined.push(token);
        rest = &rest[count..];
    }
    joined
}

/// The number of "does not exceed six" or "zero or one", but not the count in "one road".
fn spelled_value(tokens: &[Token], at: usize) -> Option<i64> {
    let number = numerals::cardinal(&tokens[at].text).filter(|_| tokens[at].kind == Kind::Word)?;
    let before = regex!(
        r"^(exceed\w*|by|to|equals?|than|least|most|between|from|and|or|either|length|is|are|be|not)$"
    );
    let after = regex!(r"^([.,;()]|and|or|to|characters|letters|symbols|digits|inclusive)$");
    let is_value = before.is_match(&tokens[at.checked_sub(1)?].text)
        && tokens.get(at + 1).is_none_or(|next| after.is_match(&next.text));
    is_value.then_some(number)
}

fn split(sentence: &str) -> Vec<Token> {
    let token = regex!(
        r#"(?x)(?<literal>"[^"]+"|`[^`]+`|\B'(?:`[^`]+`|[^'\ ]+|\ )'\B)
        | (?<name>[A-Za-z]+'?)(?<indices>_(?:\{[^{}]*\}|\d+|[A-Za-z])|(?:\[[^\[\]]+\])+)(?:['-]s\b)?
        | (?<word>\d+-?(?:st|nd|rd|th)\b|[A-Za-z]+(?:'[a-z]+|(?:-[A-Za-z][a-z]+)+|\d+\b|'\B)?)
        | (?<number>\d+(?:\.\d+)?(?:e\d+)?)
        | <=|>=|!=|\.\.+|--+|\\\w+|\S"#
    );
    let tokens = token.captures_iter(sentence).filter_map(|found| {
        let whole = found.get(0)?;
        let mut text = whole.as_str();
        let kind = if found.name("literal").is_some() {
            text = &text[1..text.len() - 1];
            text = Some(text.trim_matches(['`', '\''])).filter(|it| !it.is_empty()).unwrap_or(text);
            Kind::Literal
        } else if let Some(name) = found.name("name") {
            Kind::Variable(Variable {
                name: name.as_str().into(),
                indices: indices(&found["indices"]),
            })
        } else if found.name("word").is_some() {
            Kind::Word
        } else if found.name("number").is_some() {
            Kind::Number
        } else {
            Kind::Symbol
        };
        let follows_space = sentence[..whole.start()].ends_with(' ');
        Some(Token { kind, text: text.into(), follows_space })
    });
    tokens.collect()
}

fn indices(written: &str) -> Vec<String> {
    let inside = written.trim_matches(['_', '{', '}', '[', ']']).replace(' ', "");
    if regex!(r"^[01]\.\.+\w+$").is_match(&inside) {
        return vec!["i".into()];
    }
    if regex!(r"^([ijk][\dA-Za-z]|\d[A-Za-z])$").is_match(&inside) {
        return inside.chars().map(String::from).collect();
    }
    inside.replace("][", ",").split(',').map(Into::into).collect()
}

fn is_in_formula(tokens: &[Token], at: usize) -> bool {
    let is_operator = |it: &Token| it.is_relation() || it.is("*") || it.is("^") || it.is("/");
    let before = at.checked_sub(1).map(|before| &tokens[before]);
    let after = tokens.get(at + 1);
    let is_summed = before.is_some_and(|it| it.text == "of")
        && (after.is_some_and(|it| it.text == "over" || it.text == "across")
            || at > 1 && tokens[at - 2].text == "sum")
        && tokens[at].text.len() <= 2;
    // The `nm` of `k <= 2nm`.
    let is_factor = !tokens[at].follows_space
        && tokens[at].text.len() <= 3
        && matches!(&tokens[..at], [.., sign, it] if is_operator(sign) && it.kind == Kind::Number);
    is_summed || is_factor || before.into_iter().chain(after).any(is_operator)
}

fn is_name(tokens: &[Token], at: usize, names: &Names) -> bool {
    let word = &*tokens[at].text;
    if regex!(r"^(min|max|gcd|abs|sum|and|or|is|are|be|if|in|to|of|the|that)$|-").is_match(word) {
        return false;
    }
    if word == "a" || word == "A" {
        let follows_name = regex!(
            r"^(and|or|is|are|of|to|in|has|have|does|do|will|must|consists?|consisting|contains?|containing|forms|over|with|from|such|denot\w+|represent\w+)$"
        );
        return tokens.get(at + 1).is_none_or(|next| match next.kind {
            Kind::Word => follows_name.is_match(&next.text),
            _ => next.kind == Kind::Symbol,
        });
    }
    regex!(r"^[A-Za-z](\d*|')$").is_match(word)
        || names.drawn.contains(word)
        || is_in_formula(tokens, at)
}

/// A list with dots at the start of `tokens`, and how many tokens it takes.
fn list(tokens: &[Token]) -> Option<(Token, usize)> {
    let Kind::Variable(first) = &tokens[0].kind else { return None };
    let (mut has_dots, mut separator, mut end) = (false, "", None);
    for (at, token) in tokens.iter().enumerate().skip(1).take(16) {
        match &token.kind {
            Kind::Variable(last) if last.name == first.name && !last.indices.is_empty() => {
                if has_dots {
                    end = Some((last, at, separator));
                    // Only `a_{n-1}` has a successor in the same list.
                    if !token.text.contains('-') {
                        break;
                    }
                }
            }
            Kind::Symbol if token.text.starts_with("..") => has_dots = true,
            Kind::Symbol if token.is(",") || token.is("+") || token.is_relation() => {
                if !separator.is_empty() && separator != token.text {
                    break;
                }
                separator = &token.text;
            }
            _ => break,
        }
    }
    let (last, at, separator) = end.filter(|_| !first.indices.is_empty())?;
    let mut fresh =
        ["i", "j", "k"].into_iter().filter(|it| !first.indices.iter().any(|own| own == it));
    let indices = first.indices.iter().enumerate().map(|(place, index)| {
        let is_fixed = last.indices.get(place) == Some(index);
        if is_fixed { index.clone() } else { fresh.next().unwrap_or("i").into() }
    });
    let variable = Variable { name: first.name.clone(), indices: indices.collect() };
    Some((Token { kind: Kind::List(variable, separator.into()), ..tokens[0].clone() }, at + 1))
}
