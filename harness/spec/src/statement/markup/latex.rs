//! Writes LaTeX, Markdown's emphasis and Unicode's symbols in one ASCII notation.

use std::collections::HashSet;

use regex_lite::Captures;

/// Deeper braces are dropped as if they did not nest.
const DEEPEST: usize = 20;

pub fn to_plain(text: &str) -> String {
    let text = regex!(r"(?m)^ *%.*|\*\*|!\[[^\]\n]*\]\([^)\n]*\)").replace_all(text, "");
    let text = regex!(r"\B\*(\w[\w ]*)\*\B").replace_all(&text, "$1");
    let text = regex!(r"``([^`'\n]+)''").replace_all(&text, "\"$1\"");
    let text = unquoted(&Converter { rest: &text, depth: 0 }.until_closed());
    let grouped = regex!(
        r"([^\w.^{]|^)([1-9]\d?\d?(?:(?: +|,)\d00|(?:(?: +|,)\d\d\d){2,})+)\b|(<=? *)([1-9]\d?\d? \d\d\d\))"
    );
    let text = grouped.replace_all(&text, |found: &Captures| {
        let first = if found.get(1).is_some() { 1 } else { 3 };
        format!("{}{}", &found[first], found[first + 1].replace([' ', ','], ""))
    });
    if regex!(r"\b(real|decimal|floating)").is_match(&text) {
        return text.into_owned();
    }
    // Among integers, `100.000` has a thousands separator.
    let dotted = regex!(r"\b[1-9]\d?\d?([.']000)+\b");
    dotted.replace_all(&text, |found: &Captures| found[0].replace(['.', '\''], "")).into_owned()
}

/// Markdown without formulas puts comparisons and the names in them in backticks, like literals.
fn unquoted(text: &str) -> String {
    let compared = regex!(r"(?:<=?|>=) ?(`[A-Za-z]\w*`)|(`[A-Za-z]\w*`) ?(?:<|>=)");
    let names: HashSet<_> = (compared.captures_iter(text))
        .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str()))
        .collect();
    let text = regex!(r"`([^`\n]+)`").replace_all(text, |found: &Captures| {
        if names.contains(&found[0]) || regex!(r"[\w|] ?(<=|≤|≥|>=| < ) ?[\w|]").is_match(&found[1])
        {
            Converter { rest: &found[1], depth: 0 }.until_closed()
        } else {
            found[0].to_owned()
        }
    });
    text.into_owned()
}

struct Converter<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Converter<'a> {
    /// Up to the end of the current braces.
    fn until_closed(&mut self) -> String {
        let mut out = String::new();
        while let Some(character) = self.next() {
            match character {
                '}' if self.depth > 0 => break,
                '{' => out += &self.group(),
                '`' => out += &self.code(),
                '\\' => self.command(&mut out),
                '_' | '^' => self.script(character, &mut out),
                '$' | '}' | '\u{200b}' | '\u{2061}'..='\u{2064}' => {}
                _ if raised(character).is_some() => {
                    let more = self.take_while(|next| raised(next).is_some());
                    let power = [character].into_iter().chain(more.chars()).filter_map(raised);
                    out.push('^');
                    out.extend(power);
                }
                _ => match symbol(character) {
                    Some(plain) => out += plain,
                    None => out.push(character),
                },
            }
        }
        out
    }

    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|next| !is_wanted(next)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    fn group(&mut self) -> String {
        if self.depth == DEEPEST {
            return String::new();
        }
        self.depth += 1;
        let inside = self.until_closed();
        self.depth -= 1;
        inside
    }

    /// Text in backticks is not LaTeX.
    fn code(&mut self) -> String {
        let fence = self.take_while(|next| next == '`');
        let inside = self.take_while(|next| next != '`' && next != '\n');
        if fence.is_empty() && self.rest.starts_with('`') {
            self.next();
            return format!("`{inside}`");
        }
        let inside = Converter { rest: inside, depth: self.depth }.group();
        format!("`{fence}{inside}")
    }

    fn argument(&mut self) -> String {
        self.take_while(|next| next == ' ');
        match self.next() {
            Some('{') => self.group().trim().into(),
            other => other.into_iter().collect(),
        }
    }

    fn script(&mut self, mark: char, out: &mut String) {
        let after = self.rest.trim_start_matches(' ');
        if !after.starts_with(|next: char| next == '{' || next.is_ascii_alphanumeric()) {
            return out.push(mark);
        }
        out.truncate(out.trim_end_matches(' ').len());
        out.push(mark);
        let script = self.argument().replace(' ', "");
        let is_simple = script.len() == 1 || script.bytes().all(|byte| byte.is_ascii_digit());
        let (opening, closing) = match mark {
            _ if is_simple => ("", ""),
            '_' => ("{", "}"),
            _ => ("(", ")"),
        };
        out.extend([opening, &script, closing]);
        // In `\sum^NA_i`, the power is one letter.
        if mark == '^'
            && script.chars().all(char::is_alphabetic)
            && self.rest.starts_with(char::is_alphabetic)
        {
            out.push(' ');
        }
    }

    fn command(&mut self, out: &mut String) {
        let name = self.take_while(|next| next.is_ascii_alphabetic());
        match name {
            "" => match self.next() {
                Some('\\' | '\n') => out.push('\n'),
                Some(',' | ';' | ':' | ' ') => out.push(' '),
                Some('(' | ')' | '[' | ']' | '!') | None => {}
                Some(escaped) => out.push(escaped),
            },
            "frac" | "dfrac" | "tfrac" => {
                let parts = [self.argument(), self.argument()].map(|part| {
                    if part.chars().all(char::is_alphanumeric) { part } else { format!("({part})") }
                });
                *out += &parts.join("/");
            }
            "texttt" | "mathtt" | "t" => out.extend(["`", &self.argument(), "`"]),
            "section" | "subsection" | "subsubsection" | "paragraph" => {
                self.take_while(|next| next == '*');
                out.extend(["\n## ", &self.argument(), "\n"]);
            }
            "begin" | "end" => {
                let environment = self.argument();
                let is_heading =
                    name == "begin" && matches!(&*environment, "Input" | "Output" | "example");
                out.extend(["\n", if is_heading { &environment } else { "" }, "\n"]);
            }
            "hspace" | "vspace" | "color" | "textcolor" | "label" | "phantom" => {
                self.argument();
            }
            "ldots" | "cdots" | "dots" | "dotsc" | "dotsb" | "vdots" | "ddots" => {
                // `S_1S_2\ldots S_N` has no space in it; the last one only ends the command.
                if out.ends_with(|last: char| last.is_alphanumeric() || last == '}') {
                    self.take_while(|next| next == ' ');
                }
                *out += "...";
            }
            _ => match command(name) {
                Some(plain) => *out += plain,
                None => out.extend(["\\", name, " "]),
            },
        }
    }
}

fn command(name: &str) -> Option<&str> {
    Some(match name {
        "le" | "leq" | "leqq" | "leqslant" => "<=",
        "ge" | "geq" | "geqq" | "geqslant" => ">=",
        "lt" => "<",
        "gt" => ">",
        "ne" | "neq" => "!=",
        "not" => "!",
        "times" | "cdot" | "ast" => "*",
        "div" => "/",
        "bmod" | "mod" => "%",
        "vert" | "lvert" | "rvert" | "mid" => "|",
        "lbrace" => "{",
        "rbrace" => "}",
        "lfloor" => "(",
        "rfloor" => ")",
        "in" => " in ",
        "ell" => "l",
        "Rightarrow" | "implies" => ", then ",
        "to" | "rightarrow" => " to ",
        "sum" | "Sigma" => " sum ",
        "min" | "max" | "gcd" => name,
        "quad" | "qquad" | "space" | "enspace" | "thinspace" => " ",
        "item" => "\n- ",
        "InputFile" => "\nInput\n",
        "OutputFile" => "\nOutput\n",
        "Example" | "Examples" => "\nExamples\n",
        "Scoring" => "\nScoring\n",
        "left" | "right" | "big" | "bigl" | "bigr" | "Big" | "displaystyle" | "limits" | "rm"
        | "bf" | "it" | "tt" | "em" | "emph" | "text" | "textrm" | "textbf" | "textit"
        | "mathrm" | "mathbf" | "mathit" | "mathsf" | "operatorname" | "mbox" | "underline"
        | "noindent" | "boldsymbol" | "bm" | "textsf" | "mathnormal" => "",
        _ => return None,
    })
}

fn symbol(character: char) -> Option<&'static str> {
    Some(match character {
        '≤' | '≦' | '⩽' => "<=",
        '≥' | '≧' | '⩾' => ">=",
        '＜' => "<",
        '≠' => "!=",
        '×' | '·' | '⋅' | '∙' | '∗' => "*",
        '−' | '–' | '‑' => "-",
        '…' | '⋯' | '⋮' | '︙' | '⋱' => "...",
        '∣' => "|",
        '∈' => " in ",
        '∑' | 'Σ' => " sum ",
        '⌊' | '（' => "(",
        '⌋' | '）' => ")",
        '“' | '”' | '«' | '»' => "\"",
        '‘' | '’' | '′' => "'",
        '，' => ",",
        '~' => " ",
        _ => return None,
    })
}

fn raised(character: char) -> Option<char> {
    let place = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".chars().position(|raised| raised == character)?;
    "0123456789-".chars().nth(place)
}
