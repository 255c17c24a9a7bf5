//! Turns a drawing of the input, as AtCoder gives it, into a layout.

use super::symbol::{DOTS, Symbol};
use crate::infer::layout::{BlockId, Count, Label, Layout, Node, ROOT, Room, Shape, Size};
use crate::statement::Reading;
use crate::syntax::Expr;

const MOST_LINES: usize = 60;
const MOST_ARRAYS: usize = 6;

/// A part of a drawn line.
#[derive(Clone)]
enum Part {
    Single(Symbol),
    /// `A_1 ... A_N`, or `S_1S_2...S_N` if it is joined.
    List {
        first: Symbol,
        last: Symbol,
        is_joined: bool,
    },
    Literal(String),
}

/// `None` is a row of dots.
type DrawnLine = Option<Vec<Part>>;

struct Builder<'a> {
    layout: Layout,
    /// The blocks that are left to draw a test case or a query.
    later: &'a [Vec<String>],
}

/// Whether the first block draws the whole input. Where prose goes through the lines, the blocks
/// are only kinds of query.
pub fn is_present(reading: &Reading) -> bool {
    let says = |words| {
        reading.input.iter().take(2).any(|sentence| sentence.to_lowercase().contains(words))
    };
    says("standard input") && says("format") || !says("line")
}

/// The layout as it is drawn, then those in which arrays are strings: a drawing often has spaces
/// that the input has not.
pub fn layouts(reading: &Reading) -> Vec<Layout> {
    let Some((first, later)) = reading.formats.split_first().filter(|_| is_present(reading)) else {
        return Vec::new();
    };
    let mut builder = Builder { layout: Layout::new(), later };
    if builder.block(ROOT, first).is_none() {
        return Vec::new();
    }
    let drawn = builder.layout;
    let (mut layouts, mut all_joined) = (vec![drawn.clone()], drawn.clone());
    for (id, field) in drawn.fields.iter().enumerate() {
        if let Shape::Array(size) = &field.shape
            && layouts.len() <= MOST_ARRAYS
        {
            let mut layout = drawn.clone();
            layout.fields[id].shape = Shape::Joined(size.clone());
            all_joined.fields[id].shape = Shape::Joined(size.clone());
            layouts.push(layout);
        }
    }
    if layouts.len() > 2 {
        layouts.push(all_joined);
    }
    layouts
}

impl Builder<'_> {
    fn block(&mut self, block: BlockId, lines: &[String]) -> Option<()> {
        let lines =
            lines.iter().map(|line| if line == DOTS { Some(None) } else { parts(line).map(Some) });
        let lines: Vec<DrawnLine> =
            lines.collect::<Option<_>>().filter(|all: &Vec<_>| all.len() <= MOST_LINES)?;
        let mut rest = &lines[..];
        while let Some(dots) = rest.iter().position(Option::is_none) {
            let (before, after) = (&rest[..dots], &rest[dots + 1..]);
            let period = (1..=before.len().min(after.len()))
                .find(|&period| are_alike(&before[dots - period..], &after[..period]))?;
            let is_row = |lines: &&[DrawnLine]| are_alike(lines, &after[..period]);
            let start = dots - period * before.rchunks(period).take_while(is_row).count();
            // Rows that count from 1 again belong to the next repetition.
            let is_late_row = |lines: &&[DrawnLine]| is_row(lines) && !starts_at_one(lines);
            let mut end = period * after.chunks(period).take_while(is_late_row).count().max(1);
            // So do those that lead to more dots.
            if after.get(end).is_some_and(Option::is_none) {
                end = period;
            }
            self.lines(block, &before[..start], None)?;
            self.repeat(block, &before[start..start + period], &after[end - period..end])?;
            rest = &after[end..];
        }
        self.lines(block, rest, None)?;
        self.layout.blocks[block].room = Room::Full;
        Some(())
    }

    fn repeat(&mut self, block: BlockId, first: &[DrawnLine], last: &[DrawnLine]) -> Option<()> {
        let (symbol, last_symbol) = (leading_symbol(first)?, leading_symbol(last)?);
        let (position, first_index, count) = symbol.span(last_symbol)?;
        let (count, body) = (Count::Exactly(self.size(&count)?), self.layout.add_block(Room::Any));
        self.layout.add_node(block, Node::Repeat(count, body));
        let is_alone = matches!(first, [Some(parts)] if matches!(parts[..], [Part::Single(_)]));
        if is_alone && is_placeholder(&symbol.base) {
            return self.placeholder(body);
        }
        self.lines(body, first, Some((position, first_index)))?;
        self.layout.blocks[body].room = Room::Full;
        Some(())
    }

    /// Fills the body of `query_1 ... query_Q` from the later blocks, or leaves it to the search.
    fn placeholder(&mut self, body: BlockId) -> Option<()> {
        let Some((next, later)) = self.later.split_first() else { return Some(()) };
        let kinds: Vec<_> = self.later.iter().flatten().map_while(|line| parts(line)).collect();
        let is_kind = |parts: &&Vec<Part>| matches!(parts.first(), Some(Part::Literal(_)));
        if kinds.iter().take_while(is_kind).count() == 0 {
            self.later = later;
            return self.block(body, next);
        }
        let mut branches: Vec<BlockId> = Vec::new();
        for parts in kinds.iter().filter(is_kind) {
            let is_known = |&branch| matches!(&parts[0], Part::Literal(tag) if self.layout.tag(branch) == Some(tag));
            if !branches.iter().any(is_known) {
                let branch = self.layout.add_block(Room::OneLine);
                self.lines(branch, &[Some(parts.clone())], None)?;
                branches.push(branch);
            }
        }
        self.layout.add_node(body, Node::Either(branches));
        self.layout.blocks[body].room = Room::Full;
        Some(())
    }

    /// In a row, `running` is the position of the index that counts the rows, and its first value.
    fn lines(
        &mut self,
        block: BlockId,
        lines: &[DrawnLine],
        running: Option<(usize, i64)>,
    ) -> Option<()> {
        for line in lines {
            let mut fields = Vec::new();
            for part in line.as_ref()? {
                let (shape, label) = self.field(part, running)?;
                fields.push(self.layout.add_field(shape, label));
            }
            self.layout.add_node(block, Node::Line(fields));
        }
        Some(())
    }

    fn field(&self, part: &Part, running: Option<(usize, i64)>) -> Option<(Shape, Option<Label>)> {
        Some(match part {
            Part::Literal(text) => (Shape::Tag(text.clone()), None),
            Part::Single(symbol) => {
                let is_only_index = running.is_some() && symbol.indices.len() == 1;
                let is_in_query =
                    matches!(self.layout.blocks.last(), Some(block) if block.room == Room::OneLine);
                let label = symbol.label(|position, index| {
                    let is_running = index == "i" || is_in_query && index.parse::<u8>().is_err();
                    !is_only_index && !is_running && running.is_none_or(|row| row.0 != position)
                });
                (Shape::Token, Some(Label { first_index: running.map_or(1, |row| row.1), ..label }))
            }
            Part::List { first, last, is_joined } => {
                let (position, first_index, length) = first.span(last)?;
                let label = first
                    .label(|other, index| running.is_none() && other != position && index != "i");
                let shape = if *is_joined { Shape::Joined } else { Shape::Array };
                (shape(self.size(&length)?), Some(Label { first_index, ..label }))
            }
        })
    }

    fn size(&self, expr: &Expr) -> Option<Size> {
        let latest = |is_it: &dyn Fn(&Label) -> bool| {
            self.layout.fields.iter().rposition(|field| {
                field.shape == Shape::Token && field.label.as_ref().is_some_and(is_it)
            })
        };
        Size::from_expr(expr, &|name| {
            latest(&|label| label.text() == name)
                .or_else(|| latest(&|label| name.split('_').next() == Some(&label.base)))
                .or_else(|| latest(&|label| label.text().eq_ignore_ascii_case(name)))
        })
    }
}

pub fn is_placeholder(base: &str) -> bool {
    let base = base.to_lowercase();
    ["query", "case", "test", "operation", "event"].iter().any(|word| base.contains(word))
}

fn parts(line: &str) -> Option<Vec<Part>> {
    let (mut parts, mut words) = (Vec::new(), line.split(' ').peekable());
    while let Some(word) = words.next() {
        if word != DOTS {
            parts.push(part(word)?);
            continue;
        }
        let mut last = Symbol::parse(words.next()?)?;
        let is_sibling =
            |symbol: &Symbol, last: &Symbol| symbol.base == last.base && !symbol.indices.is_empty();
        while let Some(word) =
            words.next_if(|word| Symbol::parse(word).is_some_and(|next| is_sibling(&next, &last)))
        {
            last = Symbol::parse(word)?;
        }
        let mut first = None;
        while let Some(Part::Single(symbol)) =
            parts.pop_if(|part| matches!(part, Part::Single(symbol) if is_sibling(symbol, &last)))
        {
            first = Some(symbol);
        }
        parts.push(Part::List { first: first?, last, is_joined: false });
    }
    Some(parts)
}

fn part(word: &str) -> Option<Part> {
    // A Greek letter is no literal, and a spec cannot use it as a name.
    if word.starts_with(|c: char| c == '\\' || !c.is_ascii() && c.is_alphabetic()) {
        return None;
    }
    let bare = word.trim_matches('`');
    if bare != word || !word.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return (!bare.is_empty()).then(|| Part::Literal(bare.into()));
    }
    let (first, mut rest) = Symbol::take(word)?;
    let mut last = None;
    while !rest.is_empty() {
        let (symbol, after) = Symbol::take(rest.trim_start_matches('.'))?;
        (last, rest) = (Some(symbol).filter(|symbol| symbol.base == first.base), after);
        last.as_ref()?;
    }
    Some(match last {
        Some(last) => Part::List { first, last, is_joined: true },
        None => Part::Single(first),
    })
}

fn symbol(part: &Part) -> Option<&Symbol> {
    match part {
        Part::Single(first) | Part::List { first, .. } => Some(first),
        Part::Literal(_) => None,
    }
}

fn leading_symbol(lines: &[DrawnLine]) -> Option<&Symbol> {
    lines.first()?.as_ref()?.iter().find_map(symbol)
}

fn starts_at_one(lines: &[DrawnLine]) -> bool {
    leading_symbol(lines).is_some_and(|symbol| symbol.indices.iter().all(|index| index == "1"))
}

/// Whether the lines could be two rows of one repetition.
fn are_alike(left: &[DrawnLine], right: &[DrawnLine]) -> bool {
    fn bases(line: &DrawnLine) -> Option<Vec<Option<(&str, bool)>>> {
        let symbols = line.as_ref()?.iter().map(symbol);
        Some(
            symbols.map(|symbol| symbol.map(|s| (s.base.as_str(), s.indices.is_empty()))).collect(),
        )
    }
    left.iter().map(bases).eq(right.iter().map(bases))
}
