//! A sentence as a row of items, which patterns match and mark as read.
//!
//! Patterns are regular expressions over the sentence's outline. In that, each item is followed by
//! a space, words are in lower case, and a capital stands for anything else: V for a variable, N a
//! number, E another expression, L a literal, C a chain of comparisons, I a chain about indices,
//! R a range in words, and A an alphabet. So `Each a_i is "x" or "y".` has the outline
//! `each V is L or L . `.

use std::ops::Range;

use regex_lite::{Captures, Regex};

use super::chain::Chain;
use super::facts::{Bound, Variable};
use super::formula::{expression, is_constant};
use super::tokens::{Kind, Names, Token, tokens};
use super::{numerals, synonyms};
use crate::syntax::Expr;

/// A longer sentence is not taken apart.
const MOST_TOKENS: usize = 300;

pub struct Sentence {
    pub items: Vec<Item>,
}

pub struct Item {
    pub meaning: Meaning,
    pub text: String,
    pub is_read: bool,
}

pub enum Meaning {
    /// Or a symbol.
    Word,
    Literal,
    Variable {
        variable: Variable,
        is_list: bool,
    },
    Expression(Expr),
    Chain(Chain),
    /// With the chain, if it is just one.
    Indices(Option<Chain>),
    Range(Vec<Bound>),
    Alphabet(String),
}

/// Where a pattern matched, in items.
pub struct Match {
    pub whole: Range<usize>,
    groups: Vec<(String, Range<usize>)>,
}

/// Compiles a pattern over outlines. Line breaks and indentation are ignored, and `_` stands for
/// a space at the end of a line.
pub fn outline_pattern(pattern: &str) -> Regex {
    const SHORTHANDS: &[(&str, &str)] = &[
        (
            "{KINDS}",
            "(?:(?:positive|non-negative|natural|distinct|different|unique|space-separated\
            |space separated|real|integer|prime|even|odd) (?:, )?)*",
        ),
        ("{NOUNS}", "(?:(?:[a-z'-]+|[VE]) ){1,6}?"),
        ("{LISTED}", "(?:in (?:the|this) (?:input|list|array|sequence|test case)(?: data)? )?"),
        ("{PLACE}", "(?:(?:in|among) (?:(?:the|this|these|given) )*(?:[a-z]+ )?(?:V )?)?"),
        ("{COUNT}", "(?:R |(?:at least|at most|exactly) (?:{NUMERAL}|N|V) )"),
        (
            "{TIMES}",
            "(?:R times |(?:(?:exactly|at most|at least|not? more than) )?\
            (?:once|twice|(?:{NUMERAL}|N|V) times) )",
        ),
        ("{VARIABLES}", r"(?:V (?:(?:, |and |, and |, \.\.\. , )V )*)"),
        ("{BE}", "(?:(?:is|are|(?:will|must|should) be) (?:always |all |each |both |also )*)"),
        (
            "{ALL}",
            "(?:(?:each|all|both|every) (?:of )?)?(?:the )?(?:given )?\
            (?:(?:values?|elements?|numbers?|integers?) (?:of |in )?(?:the )?)?\
            (?:arrays? |sequences? |strings? )?",
        ),
        (
            "{TEXT}",
            "(?:(?:string|word|name|text|message|sentence|password|title|notation|expression)s? )",
        ),
        ("{ORDER}", "(?:(?:strictly )?(?:ascending|descending|(?:non-)?(?:in|de)creasing) )"),
        ("{WORD}", "(?:[a-z][a-z'-]* )"),
        (
            "{SCOPE}",
            "(?:(?:over|across|in|for|among|on|of|per|within|from) \
            (?:(?:all|each|every|the|a|one|single|given|V|of) )*\
            (?:(?:test|test-cases|testcases?|cases?|inputs?|files?|data|[a-z]+s|V) )+)*",
        ),
        (
            "{SUCH}",
            "(?:(?:not )?(?:equal to |an? )?\
            (?:[NRL]|positive|negative|non-negative|non-zero|zero|even|odd) )",
        ),
        ("{VALUE}", "(?:[NVE] )"),
    ];
    let pattern: String = pattern.lines().map(str::trim_start).collect();
    let pattern = pattern.replace('_', " ");
    let pattern = SHORTHANDS.iter().fold(pattern, |text, (name, part)| text.replace(name, part));
    let pattern = pattern.replace("{NUMERAL}", &numerals::pattern());
    Regex::new(&format!(" (?:{pattern})")).expect("the patterns are constant")
}

impl Item {
    fn symbol(&self) -> String {
        match &self.meaning {
            Meaning::Word => return self.text.to_lowercase(),
            Meaning::Literal => "L",
            Meaning::Variable { .. } => "V",
            Meaning::Expression(expr) if is_constant(expr) => "N",
            Meaning::Expression(_) => "E",
            Meaning::Chain(_) => "C",
            Meaning::Indices(_) => "I",
            Meaning::Range(_) => "R",
            Meaning::Alphabet(_) => "A",
        }
        .into()
    }

    pub fn variable(&self) -> Option<&Variable> {
        match &self.meaning {
            Meaning::Variable { variable, .. } => Some(variable),
            _ => None,
        }
    }

    pub fn expr(&self) -> Option<Expr> {
        match &self.meaning {
            Meaning::Expression(expr) => Some(expr.clone()),
            _ => self.variable().map(Variable::to_expr),
        }
    }
}

/// With a space before the first item too, so that a pattern can start at any.
pub fn outline<'a>(items: impl IntoIterator<Item = &'a Item>) -> String {
    items.into_iter().fold(" ".into(), |outline, item| outline + &item.symbol() + " ")
}

impl Sentence {
    pub fn parse(text: &str, names: &Names) -> Option<Self> {
        let text = &synonyms::plain(text);
        let tokens = tokens(text, names);
        if tokens.len() > MOST_TOKENS {
            return None;
        }
        let is_index = |name: &str| {
            let marks = [format!("_{name}"), format!("{{{name}"), format!(",{name}}}")];
            let is_subscript = marks.iter().any(|mark| text.contains(mark));
            match name {
                "i" | "j" if is_given(text, name) => false,
                "i" | "j" => is_subscript || !text.contains("integers"),
                _ => is_subscript && !names.mentions(name) && !text.contains(".."),
            }
        };
        let mut items = Vec::new();
        let mut at = 0;
        while at < tokens.len() {
            let (meaning, count) = match whole_chain(&tokens, at, names) {
                Some((chain, count)) if chain.ranges_over(is_index) => {
                    (Meaning::Indices(Some(chain)), count)
                }
                Some((chain, count)) => (Meaning::Chain(chain), count),
                None => single(&tokens[at..], names),
            };
            let text = tokens[at..at + count].iter().map(|token| &*token.text).collect();
            items.push(Item { meaning, text, is_read: false });
            at += count;
        }
        let mut sentence = Self { items };
        let listed = pattern!(r"C (, N )*(, )?\.\.\. (, )?{VALUE}");
        sentence.merge(listed, |sentence, found| {
            let Meaning::Chain(chain) = &sentence.items[found.whole.start].meaning else {
                return None;
            };
            let is_quantified = pattern!(r"(for|each|all|any|every|\() $")
                .is_match(&outline(&sentence.items[..found.whole.start]));
            let (variable, _) = chain.assignment()?;
            (is_quantified && variable.indices.is_empty()).then_some(Meaning::Indices(None))
        });
        sentence.merge(pattern!(r"\( V , V \) != \( V , V \) "), |sentence, found| {
            let names = sentence.items[found.whole.clone()].iter().filter_map(Item::variable);
            let names: String = names.map(ToString::to_string).collect();
            regex!("^(([ijkl]'?){4}|ij[a-z]{2})$")
                .is_match(&names)
                .then_some(Meaning::Indices(None))
        });
        sentence.merge(pattern!("I ((,|;|and) I )+"), |_, _| Some(Meaning::Indices(None)));
        Some(sentence)
    }

    /// The matches that do not overlap, from the left.
    pub fn matches(&self, pattern: &Regex) -> Vec<Match> {
        self.matches_from(pattern, 0)
    }

    pub fn matches_from(&self, pattern: &Regex, first_item: usize) -> Vec<Match> {
        let outline = outline(&self.items);
        let item_at = |offset: usize| outline[1..offset.max(1)].matches(' ').count();
        let span = |found: regex_lite::Match| item_at(found.start())..item_at(found.end());
        let groups = |found: &Captures| {
            let names = pattern.capture_names().flatten();
            names.filter_map(|name| Some((name.to_owned(), span(found.name(name)?)))).collect()
        };
        let mut matches = Vec::new();
        let mut start = outline.match_indices(' ').nth(first_item).map_or(0, |it| it.0);
        while let Some(found) = pattern.captures_at(&outline, start)
            && let Some(whole) = found.get(0).filter(|whole| whole.len() > 1)
        {
            let items = item_at(whole.start() + 1)..item_at(whole.end());
            matches.push(Match { whole: items, groups: groups(&found) });
            // The space that ends this match may start the next.
            start = whole.end() - 1;
        }
        matches
    }

    /// Makes one item of each match to which `meaning` gives one.
    pub fn merge(&mut self, pattern: &Regex, meaning: impl Fn(&Self, &Match) -> Option<Meaning>) {
        for found in self.matches(pattern).into_iter().rev() {
            if let Some(meaning) = meaning(self, &found) {
                let text = self.items[found.whole.clone()].iter().map(|it| &*it.text).collect();
                self.items.splice(found.whole, [Item { meaning, text, is_read: false }]);
            }
        }
    }

    /// The items of a named group, or none if it took no part in the match.
    pub fn group(&self, found: &Match, name: &str) -> &[Item] {
        let group = found.groups.iter().find(|(other, _)| other == name);
        group.map_or(&[], |(_, span)| &self.items[span.clone()])
    }
}

/// Whether the name is that of a field, as in the query `2 i x` or in "integers i and x".
fn is_given(text: &str, name: &str) -> bool {
    let lists =
        regex!(r#"(?:^|[`"])[\d+?!-]((?: \w)+)[ `"]|integers? (i(?:, j| and j)?)(?:,| and| \()"#);
    let mut lists = lists.captures_iter(text).filter_map(|it| it.get(1).or(it.get(2)));
    lists.any(|list| list.as_str().split([' ', ',']).any(|it| it == name))
}

/// A chain that is not just a part of a formula that could not be parsed.
fn whole_chain(tokens: &[Token], at: usize, names: &Names) -> Option<(Chain, usize)> {
    let (chain, count) = Chain::parse(&tokens[at..], names)?;
    let is_math = |token: &Token| {
        token.is_relation()
            || token.kind == Kind::Symbol && regex!(r"^[\\*/^+!%_&⊕√]").is_match(&token.text)
    };
    let rest = &tokens[at + count..];
    let goes_on = rest.first().is_some_and(|next| {
        let is_operand = matches!(next.kind, Kind::Number | Kind::Variable(_))
            || next.is("(") && !next.follows_space;
        is_math(next) || is_operand && !rest.iter().take(4).any(Token::is_relation)
    });
    (!goes_on && !tokens[..at].last().is_some_and(is_math)).then_some((chain, count))
}

fn single(tokens: &[Token], names: &Names) -> (Meaning, usize) {
    match (expression(tokens, names), &tokens[0].kind) {
        (Some((Expr::Name(_) | Expr::Element(..), 1)), Kind::Variable(it) | Kind::List(it, _)) => {
            let is_list = matches!(tokens[0].kind, Kind::List(..));
            (Meaning::Variable { variable: it.clone(), is_list }, 1)
        }
        (Some((expr, count)), _) => (Meaning::Expression(expr), count),
        (None, Kind::Literal) => (Meaning::Literal, 1),
        (None, _) => (Meaning::Word, 1),
    }
}
