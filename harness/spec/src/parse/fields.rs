//! Reads what one line of the input holds, and the descriptions of grids and graphs.

use super::expression::Expressions;
use super::tokens::{Line, Token};
use crate::expr::Expr;
use crate::spec::{Block, Cells, Extent, Graph, Kind, List, Mark, Order, Purpose, Range};
use crate::text;
use crate::{LARGEST_INPUT, SpecError};

type Parsed<T> = Result<T, SpecError>;

const GRAPH_WORDS: &[&str] = &["connected", "simple", "directed", "acyclic", "loops", "from"];

pub struct Fields<'a, 'l> {
    pub line: &'a mut Line<'l>,
    pub blocks: &'a [Block],
    pub is_repeated: bool,
}

impl<'l> Fields<'_, 'l> {
    pub fn expressions(&mut self) -> Expressions<'_, 'l> {
        Expressions::new(self.line, self.blocks, self.is_repeated)
    }

    /// One field, with its name.
    pub fn field(&mut self) -> Parsed<(String, Kind)> {
        let name = match *self.line.peek() {
            Token::Name(name) => name.to_owned(),
            Token::Quoted(_) => return Ok((String::new(), Kind::Word(vec![self.choices()?]))),
            Token::Number(..) | Token::Sign("-") => {
                return Ok((
                    String::new(),
                    Kind::Number(self.expressions().range()?, Purpose::Value),
                ));
            }
            _ => return Err(self.line.expected("a field, such as `n in 1..100`")),
        };
        self.line.advance();
        if self.line.eat("[") {
            let extent = self.expressions().extent()?;
            self.line.expect("]")?;
            return Ok((name, self.sequence(extent)?));
        }
        if !self.line.eat("in") {
            let mut error = self.line.expected("`in` or `[`");
            error.message += &text::suggestion(&name, super::KEYWORDS.iter().copied());
            return Err(error);
        }
        let kind = match (self.line.peek(), self.line.peek_at(1)) {
            (Token::Quoted(_), Token::Sign("|")) => Kind::Word(vec![self.choices()?]),
            (Token::Quoted(_), _) => {
                let mut parts = Vec::new();
                while matches!(self.line.peek(), Token::Quoted(_)) {
                    parts.push(self.characters()?.into_iter().map(|byte| vec![byte]).collect());
                }
                Kind::Word(parts)
            }
            _ => Kind::Number(self.expressions().range()?, Purpose::Value),
        };
        Ok((name, kind))
    }

    /// `"add" | "remove"`
    fn choices(&mut self) -> Parsed<Vec<Vec<u8>>> {
        let mut choices = Vec::new();
        loop {
            let place = self.line.place();
            let word =
                self.line.eat_quoted().ok_or_else(|| self.line.expected("a word in quotes"))?;
            if word.is_empty() || word.contains(|c: char| c.is_whitespace() || c.is_control()) {
                return Err(place.error("a word must not be empty or hold spaces"));
            }
            choices.push(word.into_bytes());
            if !self.line.eat("|") {
                return Ok(choices);
            }
        }
    }

    /// `"a-z#"`. A dash at either end is itself.
    fn characters(&mut self) -> Parsed<Vec<u8>> {
        let place = self.line.place();
        let text =
            self.line.eat_quoted().ok_or_else(|| self.line.expected("characters in quotes"))?;
        if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(place.error("expected visible ASCII characters, such as \"a-z\" or \".#\""));
        }
        let mut characters = Vec::new();
        let mut rest = text.as_bytes();
        while let [first, after @ ..] = rest {
            let last;
            (last, rest) = match after {
                [b'-', last, more @ ..]
                    if first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() =>
                {
                    (last, more)
                }
                _ => (first, after),
            };
            if last < first {
                return Err(place.error("this range of characters runs backwards"));
            }
            for byte in *first..=*last {
                characters.extend((!characters.contains(&byte)).then_some(byte));
            }
        }
        Ok(characters)
    }

    /// What follows `name[length]`: an array, a permutation or a string.
    fn sequence(&mut self, extent: Extent) -> Parsed<Kind> {
        if self.line.sees("with") || matches!(self.line.peek_at(1), Token::Quoted(_)) {
            return self.cells(vec![extent], false).map(Kind::Cells);
        }
        let place = self.line.place();
        let Extent::Exactly(length) = extent else {
            return Err(
                place.error("an array needs an exact length; only a string may have a range")
            );
        };
        if self.line.eat("permutation") {
            let first = self.first_index()?.into();
            let range = Range {
                low: Expr::Constant(first),
                high: length.clone().plus(first - 1),
                decimals: 0,
            };
            return Ok(Kind::List(List { length, range, is_distinct: true, order: None }));
        }
        if !self.line.eat("in") {
            return Err(self.line.expected("`in` or `permutation`"));
        }
        let range = Expressions::new(self.line, self.blocks, true).range()?;
        let mut list = List { length, range, is_distinct: false, order: None };
        while let Some(word) = self.option(&["distinct", "sorted", "descending"])? {
            match word {
                "distinct" => list.is_distinct = true,
                "sorted" => list.order = list.order.or(Some(Order::Ascending)),
                _ => list.order = Some(Order::Descending),
            }
        }
        let varies = list.range.low.uses_position() || list.range.high.uses_position();
        if varies && (list.is_distinct || list.order.is_some()) {
            return Err(place.error("an array whose range uses `i` cannot be distinct or sorted"));
        }
        Ok(Kind::List(list))
    }

    /// `n x m spaced in ".#" with 1 "S" and 1.. "E"`
    pub fn grid(&mut self) -> Parsed<Cells> {
        let mut sides = vec![Extent::Exactly(self.expressions().integer()?)];
        while sides.len() < 2 || (sides.len() < 3 && self.line.sees("x")) {
            self.line.expect("x")?;
            sides.push(Extent::Exactly(self.expressions().integer()?));
        }
        let is_spaced = self.line.eat("spaced");
        self.cells(sides, is_spaced)
    }

    fn cells(&mut self, sides: Vec<Extent>, is_spaced: bool) -> Parsed<Cells> {
        let mut cells = Cells { sides, alphabet: Vec::new(), marks: Vec::new(), is_spaced };
        if !self.line.sees("with") {
            self.line.expect("in")?;
            if matches!(self.line.peek(), Token::Number(..) | Token::Sign("-")) {
                return Err(self.line.place().error(
                    "a grid holds characters; for numbers, write `repeat n: row[m] in 1..9`",
                ));
            }
            cells.alphabet = self.characters()?;
        }
        let mut joiner = "with";
        while self.line.eat(joiner) {
            joiner = "and";
            let mut count = Range::exactly(self.expressions().integer()?);
            if self.line.eat("..") {
                let is_open = matches!(self.line.peek(), Token::Quoted(_));
                count.high = if is_open {
                    Expr::Constant(LARGEST_INPUT as i128)
                } else {
                    self.expressions().integer()?
                };
            }
            let place = self.line.place();
            for byte in self.characters()? {
                if cells.marks.iter().any(|mark| mark.byte == byte) {
                    return Err(place.error(format!("`{}` has a count already", char::from(byte))));
                }
                cells.alphabet.retain(|&free| free != byte);
                cells.marks.push(Mark { byte, count: count.clone() });
            }
        }
        Ok(cells)
    }

    /// `n from 0, w in 1..9` for a tree, and `n with m edges connected` for a graph.
    pub fn graph(&mut self, is_tree: bool) -> Parsed<Graph> {
        let vertices = self.expressions().integer()?;
        let edges = if is_tree {
            vertices.clone().plus(-1)
        } else {
            self.line.expect("with")?;
            let edges = self.expressions().integer()?;
            self.line.expect("edges")?;
            edges
        };
        let mut graph = Graph {
            vertices,
            edges,
            first_vertex: 1,
            is_connected: is_tree,
            is_simple: is_tree,
            is_directed: false,
            is_acyclic: is_tree,
            allows_loops: false,
            labels: Vec::new(),
        };
        let place = self.line.place();
        while let Some(word) = self.option(if is_tree { &["from"] } else { GRAPH_WORDS })? {
            match word {
                "connected" => graph.is_connected = true,
                "simple" => graph.is_simple = true,
                "directed" => graph.is_directed = true,
                "acyclic" => graph.is_acyclic = true,
                "loops" => graph.allows_loops = true,
                _ => graph.first_vertex = self.zero_or_one()?,
            }
        }
        if graph.allows_loops && (graph.is_simple || graph.is_acyclic) {
            return Err(place.error("a simple or acyclic graph cannot have loops"));
        }
        while self.line.eat(",") {
            let place = self.line.place();
            let (name, Kind::Number(range, _)) = self.field()? else {
                return Err(place.error("only numbers can follow the ends of an edge"));
            };
            graph.labels.push((name, range));
        }
        Ok(graph)
    }

    fn first_index(&mut self) -> Parsed<i64> {
        if self.line.eat("from") { self.zero_or_one() } else { Ok(1) }
    }

    fn zero_or_one(&mut self) -> Parsed<i64> {
        let Token::Number(first @ (0 | 1), 0) = *self.line.peek() else {
            return Err(self.line.expected("0 or 1"));
        };
        self.line.advance();
        Ok(first as i64)
    }

    /// The next word, which must be one of these if it is a word at all.
    pub fn option(&mut self, words: &[&'static str]) -> Parsed<Option<&'static str>> {
        let Token::Name(name) = *self.line.peek() else { return Ok(None) };
        let word = words.iter().copied().find(|word| self.line.eat(word));
        word.map(Some).ok_or_else(|| {
            let mut error = self.line.expected(&format!("`{}` or a comma", words.join("`, `")));
            error.message += &text::suggestion(name, words.iter().copied());
            error
        })
    }
}
