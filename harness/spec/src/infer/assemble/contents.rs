//! Guesses what an unread sentence says that a grid, a string or an array holds.

use super::hints::is_sequence;
use super::model::{Field, Kind};
use super::place::Placer;
use super::rule::{Demand, Options, only};
use super::spelling::{all, among, cell, count, element, require};
use super::{ceilings, guess};
use crate::infer::formula;
use crate::infer::layout::{Count, Shape, Size};
use crate::statement::{Spelling, cardinal};
use crate::syntax::{Expr, Function, Operator};

const EMPTY: &[&str] = &["empty", "free", "white", "passable", "unoccupied", "road", "vacant"];
const BLOCKED: &[&str] = &["wall", "blocked", "obstacle"];
/// With more different values, "at least one" is hardly about one of them.
const MOST_KINDS: usize = 4;
const LONGEST_AFFIX: usize = 8;

/// "At least one cell is black" is about a character or a value that every sample has.
pub fn present(placer: &Placer) -> Vec<Options> {
    if placer.says(&["solution", "answer", "way", "path", "query", "queries", "line", "different"])
    {
        return Vec::new();
    }
    let least = Expr::from(if placer.says(&["at least two"]) { 2 } else { 1 });
    let mut places = Vec::new();
    for field in &placer.model.fields {
        let (values, is_whole): (Vec<Expr>, _) = if field.kind == Kind::Text {
            let quoted = |byte| Expr::Quoted(char::from(byte).into());
            (
                wanted(placer, field).into_iter().map(quoted).collect(),
                placer.model.is_in_table(field),
            )
        } else if is_sequence(placer, field)
            && field.integers().all(|value| (0..=1).contains(&value))
        {
            let value = i64::from(!placer.says(EMPTY) && !placer.says(&["zero", "equal to 0"]));
            (vec![value.into()], placer.model.is_in_table(field))
        } else {
            continue;
        };
        places.extend(values.into_iter().map(|value| {
            let condition = |name: &str| {
                Expr::compare(count(name, value.clone()), Operator::AtLeast, least.clone())
            };
            let is_each = field.is_array() && placer.says(&["each", "every"]);
            require(field, is_whole && !is_each, &condition)
        }));
    }
    places
}

/// "There is exactly one start" is about the characters that every sample has once.
pub fn marks(placer: &Placer) -> Vec<Options> {
    let texts = placer.model.fields.iter().filter(|field| field.kind == Kind::Text);
    let once = |field: &Field| {
        let mut seen = guess::seen(field);
        let is_map = seen.len() <= 2 * MOST_KINDS && field.tokens().any(|it| it.text.len() > 1);
        seen.retain(|byte| is_map && !b".#".contains(byte));
        // Where letters are the marks, a digit occurs once by chance.
        if seen.iter().any(u8::is_ascii_alphabetic) {
            seen.retain(|byte| !byte.is_ascii_digit() || guess::quotes(placer.text, *byte));
        }
        seen.into_iter().map(|byte| only(field.id, Demand::Once(byte.into()))).collect::<Vec<_>>()
    };
    texts.flat_map(once).collect()
}

/// "It has exactly two `a`s and k `b`s": the samples tell which number counts which character.
pub fn counts(placer: &Placer) -> Vec<Options> {
    let model = placer.model;
    let is_read = |demand: &Demand| matches!(demand, Demand::Require { .. });
    let texts =
        model.fields.iter().filter(|it| it.kind == Kind::Text && !placer.laid().any(is_read));
    let mut places = Vec::new();
    for field in texts.filter(|field| field.tokens().any(|token| token.text.len() > 1)) {
        let words = placer.text.split(' ').filter_map(cardinal).filter(|&count| count > 1);
        let mut amounts: Vec<_> = words.map(Expr::from).collect();
        amounts.extend(ceilings::after(placer, &["exactly", "contains", "and"]));
        amounts.retain(|it| model.is_known_at(it, field) && *it != 1.into());
        let options = |relation, byte: u8| -> Options {
            let counted = |name: &str| {
                let is_it = Expr::compare(name, relation, Expr::Quoted(char::from(byte).into()));
                Expr::call(Function::Count, [is_it])
            };
            let equals = |amount: &Expr| {
                let condition =
                    |name: &str| Expr::compare(counted(name), Operator::Equal, amount.clone());
                require(field, model.is_in_table(field), &condition)
            };
            amounts.iter().flat_map(equals).collect()
        };
        let mut seen = guess::seen(field);
        if seen.iter().any(|&byte| guess::quotes(placer.text, byte)) {
            seen.retain(|&byte| guess::quotes(placer.text, byte));
            places.extend(seen.into_iter().map(|byte| options(Operator::Equal, byte)));
        } else if seen.len() <= 2 * MOST_KINDS {
            let each = seen.iter().flat_map(|&byte| options(Operator::Equal, byte));
            let filled = seen.contains(&b'.').then(|| options(Operator::Unequal, b'.'));
            places.push(filled.into_iter().flatten().chain(each).collect());
        }
    }
    places
}

/// "It ends with `2023`", or starts with such a word.
pub fn affixes(placer: &Placer) -> Vec<Options> {
    let word = placer.text.split_once(" with ").and_then(|it| it.1.split('`').nth(1));
    let Some(word) = word.filter(|it| (2..=LONGEST_AFFIX).contains(&it.len())) else {
        return Vec::new();
    };
    let options = |field: &Field| {
        let length = Expr::Length(field.name.clone().into());
        let is_at = |(at, byte): (usize, u8)| {
            let index = if placer.says(&["end with", "ends with"]) {
                formula::plus(&length, at as i128 + 1 - word.len() as i128)
            } else {
                (at as i64 + 1).into()
            };
            among(&element(&field.name, [index]), &[byte], true)
        };
        require(field, false, &|_| all(word.bytes().enumerate().map(is_at)))
    };
    vec![placer.nearest(|field| field.kind == Kind::Text).into_iter().flat_map(options).collect()]
}

/// "As many enter as leave" is about a string of two different characters.
pub fn halves(placer: &Placer) -> Vec<Options> {
    let options = |field: &Field| {
        let [one, other] = guess::seen(field)[..] else { return None };
        let (one, other) = (char::from(one), char::from(other));
        Some(placer.spell(field, &Spelling::EqualCounts(one, other), false).unwrap_or_default())
    };
    let is_string = |field: &Field| {
        field.kind == Kind::Text
            && !placer.model.is_in_table(field)
            && !placer.says(&["number of letters"])
    };
    vec![placer.nearest(is_string).into_iter().filter_map(options).flatten().collect()]
}

/// The characters of a field that the sentence may mean.
fn wanted(placer: &Placer, field: &Field) -> Vec<u8> {
    let mut seen = guess::seen(field);
    let is_quoted = |byte: &u8| guess::quotes(placer.text, *byte);
    if seen.iter().any(is_quoted) {
        seen.retain(is_quoted);
    } else if seen.len() > MOST_KINDS || field.tokens().all(|token| token.text.len() == 1) {
        seen.clear();
    } else if let Some(&empty) = b".0".iter().find(|empty| seen.contains(empty))
        && !placer.says(&["and at least one"])
    {
        seen.retain(|&byte| (byte == empty) == placer.says(EMPTY));
    }
    seen
}

fn grid<'a>(placer: &Placer<'a>) -> Option<&'a Field<'a>> {
    let model = placer.model;
    model.fields.iter().find(|field| field.kind == Kind::Text && model.is_in_table(field))
}

/// "The start and the goal are empty" is about corners, or about cells that the input names.
pub fn free_cells(placer: &Placer) -> Vec<Options> {
    let model = placer.model;
    let Some(grid) = grid(placer) else { return Vec::new() };
    let mut marks = guess::seen(grid);
    marks.retain(|&byte| guess::quotes(placer.text, byte));
    let ways = match marks[..] {
        [mark] => [(mark, true), (mark, false)],
        _ if placer.says(EMPTY) || placer.says(BLOCKED) => [(b'.', true), (b'0', true)],
        _ => return Vec::new(),
    };
    let at = |last: &Field, at: [Expr; 2]| {
        let way = |(mark, is_it)| cell(grid, last, &at, &|element| among(&element, &[mark], is_it));
        ways.map(way).concat()
    };
    let mut places = Vec::new();
    if placer.says(&["1 1", "top-left", "top left", "upper left", "upper-left", "first cell"]) {
        places.push(at(grid, [1.into(), 1.into()]));
    }
    let is_coordinate = |field: &Field| field.is_integer() && !model.is_case_count(field);
    for pair in model.fields.windows(2).filter(|pair| pair.iter().all(is_coordinate)) {
        let names = [0, 1].map(|at| pair[at].name.as_str());
        let is_meant = placer.says(&[&names.join(" ").replace('_', " ").to_lowercase()])
            || if model.layout.is_size(pair[0].id) {
                placer.says(&["bottom-right", "bottom right", "lower right", "lower-right"])
            } else {
                placer.says(&["cell", "square", "position"]) && !placer.says(&["at least"])
            };
        if is_meant && pair[0].path == pair[1].path {
            let last = if pair[1].order > grid.order { &pair[1] } else { grid };
            places.push(at(last, names.map(Into::into)));
        }
    }
    places
}

/// "The border is all wall": each side that the samples fill with the character in the corner.
pub fn frame(placer: &Placer) -> Vec<Options> {
    let model = placer.model;
    let Some(grid) = grid(placer) else { return Vec::new() };
    let mark: Vec<_> = grid.tokens().flat_map(|token| token.text.bytes()).take(1).collect();
    let mut sides = vec![[1.into(), "j".into()]];
    let width = match grid.shape {
        Shape::Joined(size) | Shape::Array(size) => Some(model.expr(size)),
        _ => grid.evidence.lengths.last().map(|&id| model.expr(&Size::Field(id))),
    };
    if let (Some(Count::Exactly(height)), Some(width)) = (model.layout.rows(&grid.path), width)
        && !placer.says(&["first row", "top row"])
    {
        sides.extend([
            [model.expr(height), "j".into()],
            ["j".into(), 1.into()],
            ["j".into(), width],
        ]);
    }
    sides.iter().map(|at| cell(grid, grid, at, &|element| among(&element, &mark, true))).collect()
}
