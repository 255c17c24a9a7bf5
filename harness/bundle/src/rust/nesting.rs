//! Refuses code that would take the parser, which recurses, too deep.
//!
//! `!!!x`, `a + b + c`, `Vec<Vec<T>>` and `else if` nest with no brackets, but each level takes a
//! token. So the tokens that may belong to one unfinished construct are a bound on its depth.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

const DEEPEST_BRACKET: usize = 256;
const LONGEST_CONSTRUCT: usize = 10_000;
/// Enough for the longest construct in a debug build. Only what is used takes memory.
pub const PARSER_STACK: usize = 512 << 20;

pub fn check(stream: TokenStream) -> syn::Result<()> {
    check_inside(stream, 0, 0).map(drop)
}

/// `outer` counts the tokens of the constructs round `stream`. Returns the most that it adds to them.
fn check_inside(stream: TokenStream, depth: usize, outer: usize) -> syn::Result<usize> {
    // `inner` is the most that a bracket in this construct added. Whatever follows, such as
    // `+ 1 + 1`, may put that bracket lower in the tree.
    let (mut length, mut inner, mut most) = (0, 0, 0);
    // Generic arguments and a closure's parameters have commas, but no brackets round them.
    let mut may_be_in_list = false;
    let mut previous = None;
    for tree in stream {
        if starts_anew(previous.as_ref(), &tree, may_be_in_list) {
            (length, inner, may_be_in_list) = (0, 0, false);
        }
        length += 1;
        let refuse = |message| Err(syn::Error::new(tree.span(), message));
        match &tree {
            TokenTree::Group(_) if depth == DEEPEST_BRACKET => {
                return refuse(format!("brackets are nested more than {DEEPEST_BRACKET} deep"));
            }
            TokenTree::Group(group) => {
                inner = inner.max(check_inside(group.stream(), depth + 1, outer + length)?);
            }
            TokenTree::Punct(mark) => may_be_in_list |= matches!(mark.as_char(), '<' | '|'),
            _ => {}
        }
        if outer + length + inner > LONGEST_CONSTRUCT {
            return refuse(format!("an expression or type runs over {LONGEST_CONSTRUCT} tokens"));
        }
        most = most.max(length + inner);
        previous = Some(tree);
    }
    Ok(most)
}

/// Whether all that was begun before `tree`, inside the same brackets, has surely ended.
fn starts_anew(previous: Option<&TokenTree>, tree: &TokenTree, may_be_in_list: bool) -> bool {
    match (previous, tree) {
        (_, TokenTree::Punct(mark)) if mark.as_char() == ';' => true,
        (_, TokenTree::Punct(mark)) if mark.as_char() == ',' => !may_be_in_list,
        (Some(TokenTree::Punct(first)), TokenTree::Punct(second)) => {
            (first.as_char(), second.as_char()) == ('=', '>')
        }
        (Some(TokenTree::Group(block)), next) if block.delimiter() == Delimiter::Brace => {
            match next {
                TokenTree::Ident(word) => {
                    !["as", "else", "in"].iter().any(|keyword| word == keyword)
                }
                TokenTree::Punct(mark) => mark.as_char() == '#',
                _ => false,
            }
        }
        _ => false,
    }
}
