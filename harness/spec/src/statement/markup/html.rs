//! Removes HTML, from a whole page or from Markdown. Formulas come out as LaTeX.

use std::borrow::Cow;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

/// How far back an end tag looks for its start tag.
const MOST_UNCLOSED: usize = 64;
const VOID: [&str; 9] = ["br", "hr", "img", "input", "link", "meta", "source", "col", "wbr"];
/// Translations, and the drawn copies of formulas whose source is also in the page.
const HIDDEN_CLASSES: [&str; 7] = [
    "lang-ja",
    "katex-html",
    "MathJax_Preview",
    "MathJax_CHTML",
    "MathJax_SVG",
    "MJX_Assistive_MathML",
    "btn-copy",
];

#[derive(Default)]
struct Element {
    name: String,
    is_hidden: bool,
    keeps_lines: bool,
    children: usize,
    closing: String,
}

pub fn to_text(source: &str) -> String {
    let is_page = source.trim_start().starts_with('<') && !source.contains("\n## ");
    let source = if is_page { source.into() } else { with_comparisons_escaped(source) };
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut text = String::new();
    let mut root = Element { keeps_lines: !is_page, ..Element::default() };
    let mut open: Vec<Element> = Vec::new();
    for Ok(token) in Tokenizer::new_with_emitter(&*source, emitter) {
        let parent = open.last_mut().unwrap_or(&mut root);
        match token {
            Token::StartTag(tag) => {
                let element = start(&tag, parent, &mut text);
                if !tag.self_closing && !VOID.contains(&&*element.name) {
                    open.push(element);
                }
            }
            Token::EndTag(tag) => {
                let mut nearest = open.iter().rev().take(MOST_UNCLOSED);
                if let Some(depth) = nearest.position(|it| it.name.as_bytes() == &tag.name[..]) {
                    text.extend(open.drain(open.len() - depth - 1..).rev().map(|it| it.closing));
                }
            }
            Token::String(bytes) if !parent.is_hidden => {
                let piece = String::from_utf8_lossy(&bytes);
                let keeps_lines = parent.keeps_lines;
                text.extend(piece.chars().map(|c| if c == '\n' && !keeps_lines { ' ' } else { c }));
            }
            _ => {}
        }
    }
    text
}

/// Outside a page, `a<b` is more likely a comparison than the start of a tag.
fn with_comparisons_escaped(source: &str) -> Cow<'_, str> {
    let is_tag = |rest: &str| {
        let Some((inside, _)) = rest.split_once('>') else { return false };
        let inside = inside.trim_matches(['/', ' ']);
        let (name, attributes) = inside.split_once(' ').unwrap_or((inside, ""));
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-')
            && (attributes.is_empty() || attributes.contains("=\"") || attributes.contains("='"))
    };
    let mut pieces = source.split('<');
    let mut escaped = pieces.next().unwrap_or_default().to_owned();
    for rest in pieces {
        escaped += if is_tag(rest) || rest.starts_with("!--") { "<" } else { "&lt;" };
        escaped += rest;
    }
    escaped.into()
}

fn start(tag: &StartTag<()>, parent: &mut Element, text: &mut String) -> Element {
    let name = String::from_utf8_lossy(&tag.name).into_owned();
    let attribute = |key: &str| {
        let value = tag.attributes.get(key.as_bytes());
        value.map(|value| String::from_utf8_lossy(value)).unwrap_or_default()
    };
    let classes = attribute("class");
    let has_class = |class| classes.split(' ').any(|other| other == class);
    let is_hidden = parent.is_hidden
        || matches!(&*name, "style" | "title" | "annotation" | "button" | "nav" | "svg")
        || name == "script" && !attribute("type").starts_with("math/tex")
        || name == "span" && has_class("MathJax")
        || HIDDEN_CLASSES.into_iter().any(has_class);
    let keeps_lines = parent.keeps_lines || name == "pre";
    if is_hidden {
        return Element { name, is_hidden, ..Element::default() };
    }
    parent.children += 1;
    let (before, after) = match (&*parent.name, parent.children) {
        ("msub" | "msubsup" | "munder" | "munderover", 2) => ("_{", "}"),
        ("msup", 2) | ("msubsup" | "munderover", 3) => ("^{", "}"),
        ("mfrac", _) => ("{", "}"),
        _ => ("", ""),
    };
    let (opening, closing) = match &*name {
        "sub" => ("_{", "}"),
        "sup" => ("^{", "}"),
        "mfrac" => ("\\frac", ""),
        "msqrt" => ("\\sqrt{", "}"),
        "math" | "script" | "var" => ("$", "$"),
        "code" | "tt" | "samp" | "kbd" if parent.name != "pre" => ("`", "`"),
        _ if has_class("tex-font-style-tt") => ("`", "`"),
        // Older statements hold some formulas only as pictures.
        "img" if has_class("tex-formula") => ("\\picture ", ""),
        "li" => ("\n- ", "\n"),
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => ("\n\n## ", "\n\n"),
        "p" | "div" | "pre" | "section" | "ul" | "ol" | "tr" | "blockquote" => ("\n\n", "\n\n"),
        "br" => ("\n", ""),
        "td" | "th" | "mspace" => (" ", ""),
        _ => ("", ""),
    };
    text.extend([before, opening]);
    Element { name, is_hidden, keeps_lines, children: 0, closing: [closing, after].concat() }
}
