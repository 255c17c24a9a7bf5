//! One Rust file: its text, and its tokens as a flat list that can be cut by byte offsets.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;

use super::nesting;
use cpjudge_core::load::clean;
use cpjudge_core::model::Size;

const LARGEST_FILE: Size = Size::mib(1);
/// Keywords that a `!` may follow without making a macro call.
const BEFORE_NEGATION: &[&str] = &["if", "while", "match", "return", "in"];

pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    /// Without documentation.
    pub tokens: Vec<Token>,
}

pub struct Token {
    /// `::` is one token, and a raw identifier has no `r#`.
    pub text: String,
    pub range: Range<usize>,
    pub kind: TokenKind,
    pub is_in_macro: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Literal,
    Mark,
}

impl SourceFile {
    pub fn parse(path: &Path) -> Result<(Self, syn::File)> {
        let mut text = clean::read_text(path, LARGEST_FILE)?;
        if text.starts_with("#!/") {
            text.insert_str(0, "// ");
        }
        let located = |error: syn::Error| {
            let start = error.span().start();
            // The end of the input has no place of its own.
            let is_end = error.span().byte_range().end == 0 && error.to_string().contains("end of");
            let line = if is_end { text.lines().count() } else { start.line };
            anyhow!("{}:{line}: {error}", path.display())
        };
        let tokens = tokens(&text).map_err(located)?;
        let syntax = syn::parse_str(&text).map_err(located)?;
        Ok((Self { path: path.into(), text, tokens }, syntax))
    }

    pub fn tokens_in(&self, range: &Range<usize>) -> &[Token] {
        let index_of = |offset| self.tokens.partition_point(|token| token.range.start < offset);
        &self.tokens[index_of(range.start)..index_of(range.end)]
    }

    /// `file:line`, for a message.
    pub fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.path.display(), self.text[..offset].matches('\n').count() + 1)
    }
}

pub fn tokens(text: &str) -> syn::Result<Vec<Token>> {
    let stream: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
        syn::Error::new(error.span(), "a bracket, string or comment is not closed, or is misplaced")
    })?;
    nesting::check(stream.clone())?;
    let mut tokens = Vec::new();
    flatten(stream, false, &mut tokens);
    Ok(tokens)
}

/// Each line, with whether it starts inside a literal.
pub fn lines(text: &str) -> syn::Result<impl Iterator<Item = (&str, bool)>> {
    let tokens = tokens(text)?.into_iter();
    let mut literals = tokens.filter(|token| token.kind == TokenKind::Literal).peekable();
    let mut next_start = 0;
    Ok(text.split('\n').map(move |line| {
        let start = next_start;
        next_start += line.len() + 1;
        while literals.next_if(|literal| literal.range.end <= start).is_some() {}
        (line, literals.peek().is_some_and(|literal| literal.range.start < start))
    }))
}

/// The words that stand where the name of a crate can.
pub fn crate_names(tokens: &[Token]) -> impl Iterator<Item = &str> {
    let mut is_in_use = false;
    tokens.iter().enumerate().filter_map(move |(index, token)| {
        is_in_use = matches!(&*token.text, "use" | "extern") || (is_in_use && token.text != ";");
        let is_placed = is_in_use || text_at(tokens, index + 1) == "::";
        (token.kind == TokenKind::Word && is_placed).then_some(&*token.text)
    })
}

/// The text of the token at `index`, or nothing if there is none.
pub fn text_at(tokens: &[Token], index: usize) -> &str {
    tokens.get(index).map_or("", |token| &token.text)
}

/// The text of the token `steps` before `index`.
pub fn text_before(tokens: &[Token], index: usize, steps: usize) -> &str {
    index.checked_sub(steps).map_or("", |index| text_at(tokens, index))
}

fn flatten(stream: TokenStream, is_in_macro: bool, tokens: &mut Vec<Token>) {
    let token = |text: &str, span: Span, kind| Token {
        text: text.into(),
        range: span.byte_range(),
        kind,
        is_in_macro,
    };
    for tree in stream {
        match tree {
            TokenTree::Ident(word) => {
                tokens.push(token(&word.unraw().to_string(), word.span(), TokenKind::Word));
            }
            TokenTree::Literal(literal) => {
                tokens.push(token(&literal.to_string(), literal.span(), TokenKind::Literal));
            }
            TokenTree::Punct(mark) => {
                let mark = token(&mark.to_string(), mark.span(), TokenKind::Mark);
                match tokens.last_mut() {
                    Some(last)
                        if last.text == ":"
                            && mark.text == ":"
                            && last.range.end == mark.range.start =>
                    {
                        (last.text, last.range.end) = ("::".into(), mark.range.end);
                    }
                    _ => tokens.push(mark),
                }
            }
            TokenTree::Group(group) => {
                if let Some(start) = documentation_start(tokens, &group) {
                    tokens.truncate(start);
                    continue;
                }
                let (open, close) = match group.delimiter() {
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Parenthesis | Delimiter::None => ("(", ")"),
                };
                let is_macro_body = is_in_macro || ends_with_macro_name(tokens);
                tokens.push(token(open, group.span_open(), TokenKind::Mark));
                flatten(group.stream(), is_macro_body, tokens);
                tokens.push(token(close, group.span_close(), TokenKind::Mark));
            }
        }
    }
}

/// The index of the `#`, if `group` is the rest of a doc comment or a `#[doc]`.
fn documentation_start(before: &[Token], group: &proc_macro2::Group) -> Option<usize> {
    let first = group.stream().into_iter().next();
    let is_doc = matches!(first, Some(TokenTree::Ident(word)) if word == "doc");
    let marks = match [2, 1].map(|steps| text_before(before, before.len(), steps)) {
        [_, "#"] => 1,
        ["#", "!"] => 2,
        _ => return None,
    };
    is_doc.then(|| before.len() - marks)
}

fn ends_with_macro_name(tokens: &[Token]) -> bool {
    match tokens {
        [.., name, bang] if bang.text == "!" => {
            name.kind == TokenKind::Word && !BEFORE_NEGATION.contains(&&*name.text)
        }
        _ => text_before(tokens, tokens.len(), 3) == "macro_rules",
    }
}
