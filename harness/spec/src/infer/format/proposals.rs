//! The ways to fill a gap in a layout, each with its cost. Common formats cost least.

use super::Cost;
use super::sizes::{self, Choice};
use crate::infer::fit::Gap;
use crate::infer::layout::{Count, FieldId, Layout, Node, ROOT, Room, Shape, Size};
use crate::infer::sample::{Sample, Token};
use crate::syntax::Operator::{Multiply, Subtract};

const MOST_SINGLE_FIELDS: usize = 10;
const MOST_BRANCHES: usize = 8;
const DEEPEST: usize = 3;

/// `stated` holds the lengths and counts that the statement gives.
pub fn fill(layout: &Layout, gap: &Gap, sample: &Sample, stated: &[Size]) -> Vec<(Cost, Layout)> {
    let (block, rest) = (&layout.blocks[gap.block], &sample.lines[gap.line..]);
    let sizes = sizes::choices(layout, gap, stated);
    if gap.is_branch {
        return branches(layout, gap, &sizes, &rest[0]);
    }
    let mut proposals = Vec::new();
    let mut propose = |cost, change: &dyn Fn(&mut Layout) -> Node| {
        let mut layout = layout.clone();
        let node = change(&mut layout);
        let cost = cost + if reuses_count(&layout, gap, &node) { 4 } else { 0 };
        layout.add_node(gap.block, node);
        proposals.push((cost, layout));
    };
    let line = rest.first().map_or(&[][..], Vec::as_slice);
    for (cost, shapes) in lines(layout.fields.len(), &sizes, line) {
        propose(cost, &|layout| add_line(layout, &shapes));
    }
    let is_body = gap.block != ROOT;
    if is_body && block.nodes.is_empty() && line.first().is_some_and(is_tag) {
        propose(3, &|layout| {
            layout.blocks[gap.block].room = Room::Full;
            Node::Either(Vec::new())
        });
    }
    if block.room == Room::Any && gap.scope.positions.len() < DEEPEST {
        for (cost, count, room) in repetitions(gap, &sizes, rest) {
            // A block seldom starts with rows: their count comes first.
            let is_stated =
                matches!(&count, Count::Exactly(size @ Size::Fixed(_)) if stated.contains(size));
            let cost = cost + if is_body && block.nodes.is_empty() && !is_stated { 5 } else { 0 };
            propose(cost, &|layout| Node::Repeat(count.clone(), layout.add_block(room)));
        }
    }
    if is_body && !block.nodes.is_empty() && !is_proposed_as_one_line(layout, gap) {
        let mut layout = layout.clone();
        layout.blocks[gap.block].room = Room::Full;
        proposals.push((0, layout));
    }
    proposals
}

/// Whether a size in a block of several lines depends on the count of those blocks. It seldom does.
fn reuses_count(layout: &Layout, gap: &Gap, node: &Node) -> bool {
    let Some(&Size::Field(count)) = layout.count_of(gap.block) else { return false };
    let is_long = |&field: &FieldId| matches!(&layout.fields[field].shape, Shape::Array(size) if size.uses(count));
    layout.blocks[gap.block].room == Room::Any
        && match node {
            Node::Line(fields) => fields.iter().any(is_long),
            Node::Repeat(Count::Exactly(size), _) => size.uses(count),
            _ => false,
        }
}

/// A block of one line has a twin with [`Room::OneLine`], unless the statement drew it.
fn is_proposed_as_one_line(layout: &Layout, gap: &Gap) -> bool {
    let is_drawn = layout.fields.iter().any(|field| field.label.is_some());
    !is_drawn && matches!(layout.blocks[gap.block].nodes[..], [Node::Line(_)])
}

fn add_line(layout: &mut Layout, shapes: &[Shape]) -> Node {
    Node::Line(shapes.iter().map(|shape| layout.add_field(shape.clone(), None)).collect())
}

fn is_tag(token: &Token) -> bool {
    let is_short = token.text.len() <= 16 && !token.text.contains(['"', '\'']);
    token.integer.map_or(token.is_word() && is_short, |value| (0..10).contains(&value))
}

fn branches(layout: &Layout, gap: &Gap, sizes: &[Choice], line: &[Token]) -> Vec<(Cost, Layout)> {
    let mut lines = lines(layout.fields.len() + 1, sizes, &line[1..]);
    if line.len() == 1 {
        lines = vec![(2, Vec::new())];
    }
    let with_branch = |(cost, mut shapes): (Cost, Vec<Shape>)| {
        let mut layout = layout.clone();
        shapes.insert(0, Shape::Tag(line[0].text.into()));
        let (branch, node) = (layout.add_block(Room::OneLine), add_line(&mut layout, &shapes));
        layout.add_node(branch, node);
        let Node::Either(mut branches) = layout.blocks[gap.block].nodes.pop()? else { return None };
        branches.push(branch);
        branches.sort_by_key(|&branch| layout.tag(branch));
        let is_allowed = branches.len() <= MOST_BRANCHES && is_tag(&line[0]);
        layout.add_node(gap.block, Node::Either(branches));
        is_allowed.then_some((cost, layout))
    };
    lines.into_iter().filter_map(with_branch).collect()
}

/// The ways to read a line whose first field will get the id `first`.
fn lines(first: FieldId, sizes: &[Choice], line: &[Token]) -> Vec<(Cost, Vec<Shape>)> {
    let mut lines = Vec::new();
    let count = line.len() as Cost;
    if (1..=MOST_SINGLE_FIELDS).contains(&line.len()) {
        lines.push((2 + count + count.saturating_sub(4), vec![Shape::Token; line.len()]));
    }
    if line.len() > 2 {
        lines.push((11, vec![Shape::Array(Size::Fixed(line.len() as i64))]));
    }
    if line.iter().any(Token::is_word) {
        lines.push((
            12 + 6 * Cost::from(line.iter().any(|token| token.integer.is_some())),
            vec![Shape::RestOfLine],
        ));
    }
    for (cost, size, value) in sizes.iter().cloned() {
        if matches!(size, Size::Fixed(_)) {
            continue;
        }
        if value == line.len() {
            lines.push((3 + cost + Cost::from(value < 2), vec![Shape::Array(size)]));
        } else if value == 0 && cost <= 1 {
            lines.push((8 + cost, vec![Shape::Array(size)]));
        } else if value + 1 == line.len() && cost == 0 {
            lines.push((10, vec![Shape::Token, Shape::Array(size.clone())]));
            lines.push((11, vec![Shape::Array(size), Shape::Token]));
        }
    }
    // A line may give the length of its own array.
    for singles in 1..=line.len().min(4) {
        for (index, token) in line[..singles].iter().enumerate() {
            let (length, own) = ((line.len() - singles) as i64, Size::Field(first + index));
            let double = |size| Size::binary(Multiply, Size::Fixed(2), size);
            let (cost, size, ends_with_word) = match token.integer.filter(|&value| value <= length)
            {
                Some(value) if value == length => (5, own, false),
                Some(..=0) | None => continue,
                Some(value) if value + 1 == length && line[line.len() - 1].is_word() => {
                    (7, own, true)
                }
                Some(value) if 2 * value == length => (9, double(own), false),
                Some(value) if 2 * (value - 1) == length => {
                    (10, double(Size::binary(Subtract, own, Size::Fixed(1))), false)
                }
                _ => continue,
            };
            let mut shapes = vec![Shape::Token; singles];
            shapes.push(Shape::Array(size));
            shapes.extend(ends_with_word.then_some(Shape::Token));
            lines.push((cost + singles as Cost, shapes));
        }
    }
    lines
}

fn repetitions(gap: &Gap, sizes: &[Choice], rest: &[Vec<Token>]) -> Vec<(Cost, Count, Room)> {
    let mut repetitions = Vec::new();
    let is_numeric =
        rest.first().is_some_and(|line| line.iter().all(|token| token.integer.is_some()));
    // Among equals the first wins. After `n m`, a matrix has n rows, but there are m edges.
    let (matrix, list): (Vec<_>, Vec<_>) =
        sizes.iter().cloned().partition(|(_, _, value)| !is_numeric || *value == rest[0].len());
    for (cost, size, value) in matrix.into_iter().chain(list.into_iter().rev()) {
        let is_plain = matches!(size, Size::Field(_));
        // 2n rows are more often two lists of n.
        let cost = if cost > sizes::STATED && !matches!(size, Size::Fixed(_) | Size::Element(_)) {
            cost + 3
        } else {
            cost
        };
        let count = Count::Exactly(size);
        if is_plain && value > 0 && value * 2 <= rest.len() {
            repetitions.push((3, count.clone(), Room::Any));
        }
        match value {
            0 if cost <= 1 => repetitions.push((4 + cost, count, Room::OneLine)),
            1.. if value <= rest.len() => repetitions.push((2 + cost, count, Room::OneLine)),
            _ => {}
        }
    }
    let alike = rest.iter().take_while(|line| line.len() == rest[0].len()).count();
    if alike > 2 && !sizes.iter().any(|(_, size, _)| *size == Size::Fixed(alike as i64)) {
        repetitions.push((
            if is_numeric { 13 } else { 10 },
            Count::Exactly(Size::Fixed(alike as i64)),
            Room::OneLine,
        ));
    }
    if gap.block == ROOT && rest.len() > 1 {
        let last = &rest[rest.len() - 1];
        let is_mark = |token: &Token| matches!(token.integer, Some(0 | -1));
        let is_end_word = last.len() == 1
            && (last[0].text.len() == 1 && last[0].is_word()
                || last[0].text.eq_ignore_ascii_case("end"));
        let mut ends = vec![(15, None)];
        if last.iter().all(is_mark) || is_end_word {
            let words: Vec<_> = last.iter().map(|token| token.text).collect();
            ends.push((5, Some(words.join(" "))));
        }
        for (cost, end) in ends {
            repetitions.push((cost, Count::Until(end.clone()), Room::OneLine));
            repetitions.push((cost, Count::Until(end), Room::Any));
        }
    }
    repetitions
}
