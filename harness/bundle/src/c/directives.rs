//! Finds the preprocessor's directives, and is not misled by comments, strings or continued lines.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use cpjudge_core::text;

pub struct Outline {
    pub directives: Vec<Directive>,
    /// The macro of an `#ifndef`, `#define`, `#endif` round the whole file.
    pub guard: Option<Vec<u8>>,
}

pub struct Directive {
    pub kind: Kind,
    /// From the `#` to just after the end of its line.
    pub range: Range<usize>,
    pub line: usize,
    /// The number of `#if`s round it.
    pub depth: usize,
    /// The headers that it asks about with `__has_include`.
    pub probes: Vec<HeaderName>,
    /// The tokens after the `#`, if it starts a branch.
    pub condition: Vec<Vec<u8>>,
}

pub enum Kind {
    Include(HeaderName),
    /// `#include MACRO` or `#include_next`.
    OpaqueInclude,
    If {
        unless_defined: Option<Vec<u8>>,
    },
    Else,
    EndIf,
    Define(Vec<u8>),
    Undefine(Vec<u8>),
    PragmaOnce,
    Other,
}

pub struct HeaderName {
    pub path: PathBuf,
    pub is_quoted: bool,
}

impl fmt::Display for HeaderName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, close) = if self.is_quoted { ('"', '"') } else { ('<', '>') };
        write!(formatter, "{open}{}{close}", text::escape(self.path.as_os_str().as_encoded_bytes()))
    }
}

/// What is left open is an error, because in a bundle it would swallow the next file.
pub fn outline(file: &Path, text: &[u8]) -> Result<Outline> {
    let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', text).collect();
    let line_of = |offset| line_ends.partition_point(|&end| end < offset) + 1;
    let fault = |offset, what| anyhow!("{}:{}: {what}", file.display(), line_of(offset));
    let mut lexer = Lexer { text, at: 0 };
    let mut directives = Vec::new();
    let mut open_ifs = Vec::new();
    let mut has_unconditional_code = false;
    while lexer.at < text.len() {
        let (start, tokens) = lexer.line().map_err(|(offset, what)| fault(offset, what))?;
        let words: Vec<&[u8]> = tokens.iter().map(Vec::as_slice).collect();
        let [b"#", words @ ..] = &words[..] else {
            has_unconditional_code |= open_ifs.is_empty() && !words.is_empty();
            continue;
        };
        let kind = kind(words);
        if matches!(kind, Kind::Else | Kind::EndIf) {
            open_ifs.pop().ok_or_else(|| fault(start, "this directive has no #if"))?;
        }
        let depth = open_ifs.len();
        let mut condition = Vec::new();
        if matches!(kind, Kind::If { .. } | Kind::Else) {
            open_ifs.push(start);
            condition = tokens[1..].to_vec();
        }
        let probes = words.windows(3).filter(|words| words[0] == b"__has_include");
        let probes = probes.filter_map(|words| header_name(words[2])).collect();
        let (range, line) = (start..lexer.at, line_of(start));
        directives.push(Directive { kind, range, line, depth, probes, condition });
    }
    if let Some(start) = open_ifs.pop() {
        return Err(fault(start, "this condition has no #endif"));
    }
    let guard = guard(&directives).filter(|_| !has_unconditional_code);
    Ok(Outline { directives, guard })
}

fn kind(words: &[&[u8]]) -> Kind {
    match words {
        [b"include", name, ..] => header_name(name).map_or(Kind::OpaqueInclude, Kind::Include),
        [b"include_next", ..] => Kind::OpaqueInclude,
        [b"ifndef", name]
        | [b"if", b"!", b"defined", name]
        | [b"if", b"!", b"defined", b"(", name, b")"] => {
            Kind::If { unless_defined: Some(name.to_vec()) }
        }
        [b"if" | b"ifdef" | b"ifndef", ..] => Kind::If { unless_defined: None },
        [b"else" | b"elif" | b"elifdef" | b"elifndef", ..] => Kind::Else,
        [b"endif", ..] => Kind::EndIf,
        [b"define", name, ..] => Kind::Define(name.to_vec()),
        [b"undef", name, ..] => Kind::Undefine(name.to_vec()),
        [b"pragma", b"once", ..] => Kind::PragmaOnce,
        _ => Kind::Other,
    }
}

fn header_name(token: &[u8]) -> Option<HeaderName> {
    let ([b'"', path @ .., b'"'] | [b'<', path @ .., b'>']) = token else { return None };
    Some(HeaderName { path: cpjudge_exec::path_from_bytes(path), is_quoted: token[0] == b'"' })
}

fn guard(directives: &[Directive]) -> Option<Vec<u8>> {
    let others =
        || directives.iter().filter(|directive| !matches!(directive.kind, Kind::PragmaOnce));
    let outermost: Vec<_> = others()
        .filter(|directive| directive.depth == 0)
        .map(|directive| &directive.kind)
        .collect();
    let [Kind::If { unless_defined: Some(name) }, Kind::EndIf] = outermost[..] else { return None };
    let defines_it = |directive: &Directive| {
        directive.depth == 1 && matches!(&directive.kind, Kind::Define(own) if own == name)
    };
    others().any(defines_it).then(|| name.clone())
}

/// Where something starts that does not end, and what to say of it.
type Unclosed = (usize, &'static str);

struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
}

impl Lexer<'_> {
    /// Reads one logical line, and returns where its first token starts, and its tokens.
    fn line(&mut self) -> Result<(usize, Vec<Vec<u8>>), Unclosed> {
        let mut line_start = self.at;
        let mut tokens: Vec<Vec<u8>> = Vec::new();
        loop {
            let start = self.at;
            let token = match self.next() {
                None | Some(b'\n') => return Ok((line_start, tokens)),
                Some(b' ' | b'\t' | b'\x0b' | b'\x0c') => continue,
                Some(b'/') if self.skip(b'/') => {
                    while self.next_if(|byte| byte != b'\n').is_some() {}
                    continue;
                }
                Some(b'/') if self.skip(b'*') => {
                    self.block_comment().ok_or((start, "this comment does not end"))?;
                    continue;
                }
                Some(b'%') if self.skip(b':') => vec![b'#'],
                Some(b'<') if expects_header(&tokens) => self.literal(b'<', b'>'),
                Some(quote @ (b'"' | b'\'')) => self.literal(quote, quote),
                Some(digit @ b'0'..=b'9') => {
                    self.word(digit, |byte| is_word(byte) || b"'.".contains(&byte))
                }
                Some(letter) if is_word(letter) => {
                    let word = self.word(letter, is_word);
                    if matches!(&word[..], b"R" | b"LR" | b"uR" | b"UR" | b"u8R") && self.skip(b'"')
                    {
                        self.raw_string().ok_or((start, "this raw string does not end"))?;
                    }
                    word
                }
                Some(other) => vec![other],
            };
            if tokens.is_empty() {
                line_start = start;
            }
            tokens.push(token);
        }
    }

    fn block_comment(&mut self) -> Option<()> {
        while !(self.next()? == b'*' && self.skip(b'/')) {}
        Some(())
    }

    /// It ends with its line at the latest, as the apostrophe in `#error don't` must.
    fn literal(&mut self, open: u8, close: u8) -> Vec<u8> {
        let mut token = vec![open];
        while let Some(byte) = self.next_if(|byte| byte != b'\n') {
            token.push(byte);
            if byte == close {
                break;
            } else if byte == b'\\' {
                token.extend(self.next_if(|byte| byte != b'\n'));
            }
        }
        token
    }

    /// Lines are not continued inside one, so this reads the bytes as they stand.
    fn raw_string(&mut self) -> Option<()> {
        let rest = &self.text[self.at..];
        let open = memchr::memchr(b'(', rest)?;
        let closing = [b")", &rest[..open], b"\""].concat();
        self.at += open + memchr::memmem::find(&rest[open..], &closing)? + closing.len();
        Some(())
    }

    fn word(&mut self, first: u8, belongs: fn(u8) -> bool) -> Vec<u8> {
        std::iter::once(first).chain(std::iter::from_fn(|| self.next_if(belongs))).collect()
    }

    fn skip(&mut self, wanted: u8) -> bool {
        self.next_if(|byte| byte == wanted).is_some()
    }

    fn next(&mut self) -> Option<u8> {
        self.next_if(|_| true)
    }

    fn next_if(&mut self, is_wanted: impl Fn(u8) -> bool) -> Option<u8> {
        while let [b'\\', rest @ ..] = &self.text[self.at..] {
            // Compilers allow blanks between the backslash and the end of the line.
            let blanks = rest.iter().take_while(|byte| b" \t".contains(byte)).count();
            if rest.get(blanks) != Some(&b'\n') {
                break;
            }
            self.at += blanks + 2;
        }
        let byte = self.text.get(self.at).copied().filter(|&byte| is_wanted(byte))?;
        self.at += 1;
        Some(byte)
    }
}

fn expects_header(tokens: &[Vec<u8>]) -> bool {
    let [.., before, last] = tokens else { return false };
    matches!((&before[..], &last[..]), (b"#", b"include") | (b"__has_include", b"("))
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$".contains(&byte) || !byte.is_ascii()
}
