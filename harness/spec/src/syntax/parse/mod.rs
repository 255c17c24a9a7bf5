//! Parses statements: one a line, with blocks by indentation.

mod expression;
mod fields;
mod tokens;

use std::iter::Peekable;
use std::{mem, vec};

use super::expression::Range;
use super::span::{Span, Spanned};
use super::tree::{Branch, Line, Repeat, RepeatCount, Statement, Tree};
use crate::error::{Place, Result};
use tokens::{Token, Tokens};

const DEEPEST_BLOCK: usize = 12;

struct Parser<'t> {
    lines: Peekable<vec::IntoIter<Tokens<'t>>>,
    /// How many blocks are open.
    depth: usize,
    has_cases: bool,
}

impl Tree {
    /// Checks the form only. Names and bounds are checked by [`Spec::parse`](crate::Spec::parse).
    pub fn parse(source: &str) -> Result<Self> {
        let (mut lines, mut comments) = (Vec::new(), Vec::new());
        for (text, number) in source.lines().zip(1..) {
            let mut tokens = Tokens::new(text, number)?;
            if tokens.is_at_end() {
                comments.extend(tokens.comment);
            } else {
                tokens.comments_above = mem::take(&mut comments);
                lines.push(tokens);
            }
        }
        let indent = lines.first().ok_or_else(|| Place::START.error("the spec is empty"))?.indent;
        let mut parser = Parser { lines: lines.into_iter().peekable(), depth: 0, has_cases: false };
        let lines = parser.lines_at(indent)?;
        match parser.lines.next() {
            Some(tokens) => Err(tokens.place().error("this line is indented less than the first")),
            None => Ok(Self { lines, closing_comments: comments }),
        }
    }
}

impl<'t> Parser<'t> {
    fn lines_at(&mut self, indent: usize) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        while let Some(mut tokens) = self.lines.next_if(|next| next.indent >= indent) {
            if tokens.indent > indent {
                let message = "this line is indented, but no block starts above it";
                return Err(tokens.place().error(message));
            }
            lines.push(self.line(&mut tokens)?);
        }
        Ok(lines)
    }

    /// Of statements that share a line, the first gets the comments above, and the last the one
    /// at the end.
    fn line(&mut self, tokens: &mut Tokens<'t>) -> Result<Line> {
        let comments_above = mem::take(&mut tokens.comments_above);
        let statement = self.statement(tokens)?;
        Ok(Line { comments_above, statement, comment: tokens.comment.take() })
    }

    fn statement(&mut self, tokens: &mut Tokens<'t>) -> Result<Spanned<Statement>> {
        let mark = tokens.mark();
        // A keyword is still free as the name of a field.
        let is_field = matches!(tokens.peek_at(1), Token::Name("in") | Token::Sign("["));
        let keyword = fields::KEYWORDS.iter().copied().find(|word| !is_field && tokens.eat(word));
        let statement = match keyword {
            Some(word @ ("cases" | "repeat")) => return self.repeat(tokens, mark, word == "cases"),
            Some("either") => return self.either(tokens, tokens.span(mark)),
            Some("or") => {
                return Err(tokens.span(mark).start.error("`or` must follow an `either`"));
            }
            Some("grid") => Statement::Grid(fields::grid(tokens)?),
            Some(word @ ("tree" | "graph")) => {
                Statement::Graph(fields::graph(tokens, word == "tree")?)
            }
            Some("blank") => Statement::Blank,
            Some("require") => Statement::Require(expression::condition(tokens)?),
            Some("sum") => {
                let term = expression::arithmetic(tokens)?;
                tokens.expect("<=")?;
                Statement::Sum { term, limit: expression::arithmetic(tokens)? }
            }
            _ if matches!(tokens.peek_at(1), Token::Quoted(_)) && tokens.eat("promise") => {
                Statement::Promise(tokens.expect_quoted("a sentence in quotes")?.node)
            }
            _ => Statement::Fields(fields::fields(tokens)?),
        };
        if !tokens.is_at_end() {
            return Err(tokens.expected("the end of the line"));
        }
        Ok(tokens.spanned(mark, statement))
    }

    fn repeat(
        &mut self,
        tokens: &mut Tokens<'t>,
        mark: usize,
        is_cases: bool,
    ) -> Result<Spanned<Statement>> {
        let count = match expression::range(tokens)? {
            Range { low, high: None } => RepeatCount::Exactly(low),
            Range { low, high: Some(high) } => {
                RepeatCount::Until { low, high, terminator: terminator(tokens)? }
            }
        };
        let is_distinct = tokens.eat("distinct");
        let mut keys = Vec::new();
        while is_distinct
            && (keys.is_empty() || tokens.eat(","))
            && let (key, &Token::Name(name)) = (tokens.mark(), tokens.peek())
            && name != "inline"
        {
            tokens.advance(1);
            keys.push(tokens.spanned(key, name.to_owned()));
        }
        let is_inline = !is_cases && tokens.eat("inline");
        let span = tokens.span(mark);
        if is_cases && (self.depth > 0 || mem::replace(&mut self.has_cases, true)) {
            let message = "`cases` may appear only once, outside all blocks; use `repeat`";
            return Err(span.start.error(message));
        }
        let body = self.body(tokens)?;
        let is_one_line = matches!(body[0].statement.node, Statement::Fields(_))
            && body[1..].iter().all(|line| matches!(line.statement.node, Statement::Require(_)));
        if is_inline && !(is_one_line && matches!(count, RepeatCount::Exactly(_))) {
            return Err(span.start.error("`inline` needs an exact count and one line of fields"));
        }
        let repeat = Repeat { is_cases, count, is_distinct, keys, is_inline, body };
        Ok(Spanned { node: Statement::Repeat(repeat), span })
    }

    fn either(&mut self, tokens: &mut Tokens<'t>, span: Span) -> Result<Spanned<Statement>> {
        let mut branches = vec![self.branch(tokens)?];
        while let Some(mut next) =
            self.lines.next_if(|next| next.indent == tokens.indent && next.sees("or"))
        {
            next.advance(1);
            let mut branch = self.branch(&mut next)?;
            // An `or` is no statement, so its comments move into its block.
            let comments = next.comments_above.into_iter().chain(next.comment);
            branch.body[0].comments_above.splice(..0, comments);
            branches.push(branch);
        }
        if branches.len() < 2 {
            return Err(span.start.error("`either` needs an `or` below it"));
        }
        Ok(Spanned { node: Statement::Either(branches), span })
    }

    fn branch(&mut self, tokens: &mut Tokens<'t>) -> Result<Branch> {
        let is_required = tokens.eat("at");
        if is_required {
            tokens.expect("least").and_then(|()| tokens.expect("once"))?;
        }
        Ok(Branch { is_required, body: self.body(tokens)? })
    }

    /// What follows a colon: the rest of the line, or the indented lines below. It is never empty.
    fn body(&mut self, tokens: &mut Tokens<'t>) -> Result<Vec<Line>> {
        tokens.expect(":")?;
        if self.depth == DEEPEST_BLOCK {
            return Err(tokens.place().error("blocks are nested too deep"));
        }
        self.depth += 1;
        let body = match self.lines.peek().map(|next| next.indent) {
            _ if !tokens.is_at_end() => vec![self.line(tokens)?],
            Some(indent) if indent > tokens.indent => self.lines_at(indent)?,
            _ => return Err(tokens.expected("a field, or indented lines below")),
        };
        self.depth -= 1;
        Ok(body)
    }
}

/// `until "0 0"`, or `None` for `until eof`.
fn terminator(tokens: &mut Tokens) -> Result<Option<String>> {
    if !tokens.eat("until") {
        return Err(tokens.expected("`until eof` or `until \"0\"` after a range"));
    }
    if tokens.eat("eof") {
        return Ok(None);
    }
    let missing = tokens.expected("`eof` or a line in quotes");
    let line = tokens.eat_quoted().filter(|line| !line.node.trim().is_empty());
    Ok(Some(line.ok_or(missing)?.node))
}
