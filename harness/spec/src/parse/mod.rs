//! Reads a spec: one statement a line, with blocks by indentation.

mod analysis;
mod expression;
mod fields;
mod tokens;

use std::iter::Peekable;
use std::vec;

use super::spec::{Block, Extent, Kind, Repeat, Spec, Step};
use super::{Place, SpecError};
use fields::Fields;
use tokens::{Line, Token};

type Parsed<T> = Result<T, SpecError>;

const DEEPEST_BLOCK: usize = 12;
const MOST_STEPS: usize = 1000;
const KEYWORDS: &[&str] =
    &["cases", "repeat", "either", "or", "grid", "tree", "graph", "blank", "require", "sum"];

struct Parser<'l> {
    lines: Peekable<vec::IntoIter<Line<'l>>>,
    /// The blocks that are open, the outermost first.
    blocks: Vec<Block>,
    repeats: usize,
    step_count: usize,
    sum_count: usize,
}

impl Spec {
    pub fn parse(source: &str) -> Parsed<Self> {
        let lines = source.lines().zip(1..).map(|(text, number)| Line::new(text, number));
        let mut lines = lines.collect::<Parsed<Vec<_>>>()?;
        lines.retain(|line| *line.peek() != Token::End);
        let indent = lines.first().map(|line| line.indent);
        let indent =
            indent.ok_or_else(|| Place { line: 1, column: 1 }.error("the spec is empty"))?;
        let lines = lines.into_iter().peekable();
        let mut parser =
            Parser { lines, blocks: vec![Block::new()], repeats: 0, step_count: 0, sum_count: 0 };
        parser.statements(indent)?;
        if let Some(line) = parser.lines.next() {
            return Err(line.place().error("this line is indented less than the first"));
        }
        let Parser { mut blocks, step_count, sum_count, .. } = parser;
        let mut spec = Self {
            root: blocks.remove(0),
            step_count,
            sum_count,
            largest_size: 0,
            most_cases: None,
        };
        analysis::complete(&mut spec)?;
        Ok(spec)
    }
}

impl<'l> Parser<'l> {
    fn statements(&mut self, indent: usize) -> Parsed<()> {
        while let Some(mut line) = self.lines.next_if(|line| line.indent >= indent) {
            if line.indent > indent {
                return Err(line
                    .place()
                    .error("this line is indented, but no block starts above it"));
            }
            self.statement(&mut line)?;
        }
        Ok(())
    }

    fn statement(&mut self, line: &mut Line<'l>) -> Parsed<()> {
        let mark = line.mark();
        // A keyword is still free as the name of a field.
        let is_field = matches!(line.peek_at(1), Token::Name("in") | Token::Sign("["));
        let Some(&keyword) = KEYWORDS.iter().find(|word| !is_field && line.eat(word)) else {
            return self.fields(line);
        };
        let mut fields = Fields { line, blocks: &self.blocks, is_repeated: self.repeats > 0 };
        let kind = match keyword {
            "cases" | "repeat" => return self.repeat(line, mark, keyword == "cases"),
            "either" => return self.either(line, mark),
            "or" => return Err(line.since(mark).0.error("`or` must follow an `either`")),
            "grid" => Kind::Cells(fields.grid()?),
            "tree" | "graph" => Kind::Graph(fields.graph(keyword == "tree")?),
            "require" => Kind::Require(fields.expressions().condition()?),
            "sum" => {
                let (term, limit) = fields.expressions().bound()?;
                self.sum_count += 1;
                Kind::Sum { index: self.sum_count - 1, term, limit }
            }
            _ => Kind::Blank,
        };
        self.add(line.since(mark), String::new(), false, kind)?;
        if *line.peek() == Token::End { Ok(()) } else { Err(line.expected("the end of the line")) }
    }

    fn fields(&mut self, line: &mut Line<'l>) -> Parsed<()> {
        loop {
            let mark = line.mark();
            // In `n, m in 1..9`, the last field is read once for each name.
            let mut names = Vec::new();
            while let (&Token::Name(name), Token::Sign(","), Token::Name(_)) =
                (line.peek(), line.peek_at(1), line.peek_at(2))
            {
                names.push(Some(name.to_owned()));
                line.advance();
                line.advance();
            }
            let shared = line.mark();
            for alias in names.into_iter().chain([None]) {
                line.rewind(shared);
                let (name, kind) =
                    Fields { line, blocks: &self.blocks, is_repeated: self.repeats > 0 }.field()?;
                if alias.is_some() && !matches!(kind, Kind::Number(..) | Kind::Word(_)) {
                    let place = line.since(mark).0;
                    return Err(place.error("only single values can share one range"));
                }
                let ends_line = alias.is_none() && *line.peek() == Token::End;
                self.add(line.since(mark), alias.unwrap_or(name), ends_line, kind)?;
            }
            if *line.peek() == Token::End {
                return Ok(());
            }
            if line.sees("<=") || line.sees("<") {
                return Err(line.place().error("write a bound as a range, such as `n in 1..100`"));
            }
            if !line.eat(",") {
                return Err(line.expected("a comma or the end of the line"));
            }
        }
    }

    fn repeat(&mut self, line: &mut Line<'l>, mark: usize, is_cases: bool) -> Parsed<()> {
        let mut fields = Fields { line, blocks: &self.blocks, is_repeated: self.repeats > 0 };
        let extent = fields.expressions().extent()?;
        let mut terminator = None;
        if matches!(extent, Extent::Between(_)) {
            if !line.eat("until") {
                return Err(line.expected("`until eof` or `until \"0\"` after a range"));
            }
            if !line.eat("eof") {
                let missing = line.expected("`eof` or a line in quotes");
                let text = line.eat_quoted().filter(|it| !it.trim().is_empty()).ok_or(missing)?;
                terminator = Some(text.split_whitespace().map(Vec::from).collect());
            }
        }
        let is_distinct = line.eat("distinct");
        let written = line.since(mark);
        let has_cases = |step: &Step| matches!(&step.kind, Kind::Repeat(it) if it.is_cases);
        if is_cases && (self.blocks.len() > 1 || self.blocks[0].iter().any(has_cases)) {
            return Err(written
                .0
                .error("`cases` may stand once, outside all blocks; use `repeat`"));
        }
        self.repeats += 1;
        let body = self.body(line)?;
        self.repeats -= 1;
        let repeat = Repeat { extent, terminator, is_cases, is_distinct, body };
        self.add(written, String::new(), false, Kind::Repeat(repeat))
    }

    fn either(&mut self, line: &mut Line<'l>, mark: usize) -> Parsed<()> {
        let written = line.since(mark);
        let mut branches = vec![self.body(line)?];
        while let Some(mut next) =
            self.lines.next_if(|next| next.indent == line.indent && next.sees("or"))
        {
            next.advance();
            branches.push(self.body(&mut next)?);
        }
        if branches.len() < 2 {
            return Err(written.0.error("`either` needs an `or` below it"));
        }
        self.add(written, String::new(), false, Kind::Either(branches))
    }

    /// What follows a colon: the rest of the line, or the indented lines below.
    fn body(&mut self, line: &mut Line<'l>) -> Parsed<Block> {
        line.expect(":")?;
        if self.blocks.len() > DEEPEST_BLOCK {
            return Err(line.place().error("blocks are nested too deep"));
        }
        self.blocks.push(Block::new());
        if *line.peek() == Token::End {
            let indent = self.lines.peek().map(|next| next.indent).filter(|&it| it > line.indent);
            self.statements(
                indent.ok_or_else(|| line.expected("a field, or indented lines below"))?,
            )?;
        } else {
            self.statement(line)?;
        }
        Ok(self.blocks.pop().unwrap_or_default())
    }

    fn add(
        &mut self,
        (place, source): (Place, String),
        name: String,
        ends_line: bool,
        kind: Kind,
    ) -> Parsed<()> {
        if self.step_count == MOST_STEPS {
            return Err(place.error(format!("a spec may have {MOST_STEPS} fields and statements")));
        }
        let step = Step { id: self.step_count, place, source, name, ends_line, kind };
        self.step_count += 1;
        if let Some(block) = self.blocks.last_mut() {
            block.push(step);
        }
        Ok(())
    }
}
