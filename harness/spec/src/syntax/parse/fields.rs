//! Parses the fields of a line, and the descriptions of grids and graphs.

use super::expression::{arithmetic, range, values};
use super::tokens::{Token, Tokens};
use crate::error::Result;
use crate::syntax::expression::Range;
use crate::syntax::span::Spanned;
use crate::syntax::tree::{
    Array, Cells, Count, Field, FieldKind, Graph, GraphProperty, Grid, Label, Mark, Order,
};
use crate::text::suggestion;

/// The words that start a statement. A field's name may be one of them misspelt.
pub const KEYWORDS: &[&str] =
    &["cases", "repeat", "either", "or", "grid", "tree", "graph", "blank", "require", "sum"];

pub fn fields(tokens: &mut Tokens) -> Result<Vec<Spanned<Field>>> {
    let mut fields = Vec::new();
    loop {
        let (mark, place) = (tokens.mark(), tokens.place());
        let mut names = Vec::new();
        while let (&Token::Name(name), Token::Sign(","), Token::Name(_)) =
            (tokens.peek(), tokens.peek_at(1), tokens.peek_at(2))
        {
            names.push(name.to_owned());
            tokens.advance(2);
        }
        let (name, kind) = field(tokens)?;
        let is_single =
            matches!(kind, FieldKind::Number(_) | FieldKind::Word(_) | FieldKind::Characters(_));
        if !names.is_empty() && !is_single {
            return Err(place.error("only single values can share one range"));
        }
        names.extend(name);
        fields.push(tokens.spanned(mark, Field { names, kind }));
        if tokens.is_at_end() {
            return Ok(fields);
        }
        if tokens.sees("<=") || tokens.sees("<") {
            return Err(tokens.place().error("write a bound as a range, such as `n in 1..100`"));
        }
        if !tokens.eat(",") {
            return Err(tokens.expected("a comma or the end of the line"));
        }
    }
}

fn field(tokens: &mut Tokens) -> Result<(Option<String>, FieldKind)> {
    let name = match *tokens.peek() {
        Token::Name(name) => name,
        Token::Quoted(_) => return Ok((None, words(tokens)?)),
        Token::Number(..) | Token::Sign("-") => {
            return Ok((None, FieldKind::Number(values(tokens)?)));
        }
        _ => return Err(tokens.expected("a field, such as `n in 1..100`")),
    };
    tokens.advance(1);
    if tokens.eat("[") {
        let length = range(tokens)?;
        tokens.expect("]")?;
        return Ok((Some(name.into()), sequence(tokens, length)?));
    }
    if tokens.eat("matches") {
        return Ok((Some(name.into()), pattern(tokens, None)?));
    }
    if !tokens.eat("in") {
        let mut error = tokens.expected("`in` or `[`");
        error.message += &suggestion(name, KEYWORDS.iter().copied());
        return Err(error);
    }
    let kind = match (tokens.peek(), tokens.peek_at(1)) {
        (Token::Quoted(_), Token::Sign("|")) => words(tokens)?,
        (Token::Quoted(_), _) => {
            FieldKind::Characters(std::iter::from_fn(|| tokens.eat_quoted()).collect())
        }
        _ => FieldKind::Number(values(tokens)?),
    };
    Ok((Some(name.into()), kind))
}

/// `"add" | "remove"`
fn words(tokens: &mut Tokens) -> Result<FieldKind> {
    let mut words = Vec::new();
    loop {
        let Spanned { node: word, span } = tokens.expect_quoted("a word in quotes")?;
        if word.is_empty() || word.contains(char::is_whitespace) || word.contains(char::is_control)
        {
            return Err(span.start.error("a word must not be empty or hold spaces"));
        }
        words.push(word);
        if !tokens.eat("|") {
            return Ok(FieldKind::Word(words));
        }
    }
}

fn pattern(tokens: &mut Tokens, length: Option<Range>) -> Result<FieldKind> {
    Ok(FieldKind::Pattern { length, pattern: tokens.expect_quoted("a pattern in quotes")? })
}

/// What follows `name[length]`: an array, a permutation or a string.
fn sequence(tokens: &mut Tokens, length: Range) -> Result<FieldKind> {
    if tokens.eat("matches") {
        return pattern(tokens, Some(length));
    }
    if tokens.sees("with") || matches!(tokens.peek_at(1), Token::Quoted(_)) {
        return Ok(FieldKind::String { length, cells: cells(tokens)? });
    }
    let Range { low: length, high: None } = length else {
        let message = "an array needs an exact length; only a string may have a range";
        return Err(tokens.place().error(message));
    };
    if tokens.eat("permutation") {
        let is_from_zero = tokens.eat("from") && is_zero(tokens)?;
        return Ok(FieldKind::Permutation { length, is_from_zero });
    }
    let mark = tokens.mark();
    if !tokens.eat("in") {
        return Err(tokens.expected("`in` or `permutation`"));
    }
    let values = values(tokens).map(|values| tokens.spanned(mark, values))?;
    let mut array = Array { length, values, is_distinct: false, order: None };
    while let Some(word) = option(tokens, &["distinct", "sorted", "descending"])? {
        match word {
            "distinct" => array.is_distinct = true,
            "sorted" => array.order = array.order.or(Some(Order::Ascending)),
            _ => array.order = Some(Order::Descending),
        }
    }
    Ok(FieldKind::Array(array))
}

/// `n x m spaced in ".#" with 1 "S" and 1.. "E"`
pub fn grid(tokens: &mut Tokens) -> Result<Grid> {
    let mut sides = vec![arithmetic(tokens)?];
    while sides.len() < 2 || (sides.len() < 3 && tokens.sees("x")) {
        tokens.expect("x")?;
        sides.push(arithmetic(tokens)?);
    }
    Ok(Grid { sides, is_spaced: tokens.eat("spaced"), cells: cells(tokens)? })
}

fn cells(tokens: &mut Tokens) -> Result<Cells> {
    let mut cells = Cells { alphabet: None, marks: Vec::new() };
    if !tokens.sees("with") {
        tokens.expect("in")?;
        if matches!(tokens.peek(), Token::Number(..) | Token::Sign("-")) {
            let message = "a grid holds characters; for numbers, write `repeat n: row[m] in 1..9`";
            return Err(tokens.place().error(message));
        }
        cells.alphabet = Some(tokens.expect_quoted("characters in quotes")?);
    }
    while tokens.eat(if cells.marks.is_empty() { "with" } else { "and" }) {
        let low = arithmetic(tokens)?;
        let count = match (tokens.eat(".."), tokens.peek()) {
            (false, _) => Count::Within(Range { low, high: None }),
            (true, Token::Quoted(_)) => Count::AtLeast(low),
            (true, _) => Count::Within(Range { low, high: Some(arithmetic(tokens)?) }),
        };
        cells.marks.push(Mark { count, characters: tokens.expect_quoted("characters in quotes")? });
    }
    Ok(cells)
}

/// `n from 0, w in 1..9` for a tree, and `n with m edges connected` for a graph.
pub fn graph(tokens: &mut Tokens, is_tree: bool) -> Result<Graph> {
    use GraphProperty::{Acyclic, Loops, Ordered, Simple};
    let vertices = arithmetic(tokens)?;
    let (mut edges, mut words) = (None, Vec::new());
    if is_tree {
        words.push(Ordered.word());
    } else {
        tokens.expect("with")?;
        edges = Some(arithmetic(tokens)?);
        tokens.expect("edges")?;
        words.extend(GraphProperty::ALL.map(GraphProperty::word));
    }
    words.push("from");
    let (place, mut properties, mut is_from_zero) = (tokens.place(), Vec::new(), false);
    while let Some(word) = option(tokens, &words)? {
        match GraphProperty::ALL.into_iter().find(|property| property.word() == word) {
            Some(property) => properties.push(property),
            None => is_from_zero = is_zero(tokens)?,
        }
    }
    let has = |property| properties.contains(&property);
    if has(Loops) && (has(Simple) || has(Acyclic)) {
        return Err(place.error("a simple or acyclic graph cannot have loops"));
    }
    let mut labels = Vec::new();
    while tokens.eat(",") {
        let place = tokens.place();
        let (name, FieldKind::Number(values)) = field(tokens)? else {
            return Err(place.error("only numbers can follow the ends of an edge"));
        };
        labels.push(Label { name, values });
    }
    Ok(Graph { vertices, edges, properties, is_from_zero, labels })
}

/// The 0 or 1 after `from`.
fn is_zero(tokens: &mut Tokens) -> Result<bool> {
    let Token::Number(first @ (0 | 1), 0) = *tokens.peek() else {
        return Err(tokens.expected("0 or 1"));
    };
    tokens.advance(1);
    Ok(first == 0)
}

/// The next word, which must be one of these if it is a word at all.
fn option(tokens: &mut Tokens, words: &[&'static str]) -> Result<Option<&'static str>> {
    let Token::Name(name) = *tokens.peek() else { return Ok(None) };
    let word = words.iter().copied().find(|word| tokens.eat(word));
    word.map(Some).ok_or_else(|| {
        let mut error = tokens.expected(&format!("`{}` or a comma", words.join("`, `")));
        error.message += &suggestion(name, words.iter().copied());
        error
    })
}
