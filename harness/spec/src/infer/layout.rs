//! The format of an input: which fields stand on which lines, and what repeats.

use super::formula;
use crate::syntax::{Expr, Operator};

/// An index into [`Layout::fields`].
pub type FieldId = usize;
/// An index into [`Layout::blocks`].
pub type BlockId = usize;
/// The block and the index of each node that leads to a line, the outermost first.
pub type Path = Vec<(BlockId, usize)>;

pub const ROOT: BlockId = 0;

#[derive(Clone, Debug)]
pub struct Layout {
    pub blocks: Vec<Block>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub nodes: Vec<Node>,
    pub room: Room,
    pub starts_with_blank: bool,
}

/// What the search may still add to a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    Full,
    OneLine,
    Any,
}

#[derive(Clone, Debug)]
pub enum Node {
    Line(Vec<FieldId>),
    Repeat(Count, BlockId),
    /// Each branch is one line that starts with a [`Shape::Tag`].
    Either(Vec<BlockId>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Count {
    Exactly(Size),
    /// Until this line, or else until the end of the input.
    Until(Option<String>),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub shape: Shape,
    pub label: Option<Label>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Token,
    Array(Size),
    /// One token of this many characters.
    Joined(Size),
    RestOfLine,
    /// The word or number that tells a kind of query.
    Tag(String),
}

/// What the statement calls a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub base: String,
    /// The subscripts that do not run: `1` in `x_1` and in `x_{i,1}`.
    pub suffix: Vec<String>,
    /// All the subscripts of a single value as they are written, such as `d_i` in `h_{d_i}`.
    pub subscripts: Vec<String>,
    /// It is written with a running index, as `n_i` is and `n` is not.
    pub is_indexed: bool,
    /// The index of the first element or row: 2 in `p_2 ... p_n`.
    pub first_index: i64,
    /// The index of the sentence that introduces it, in the input section.
    pub sentence: Option<usize>,
}

/// A length or a count.
#[derive(Clone, Debug, PartialEq)]
pub enum Size {
    Fixed(i64),
    Field(FieldId),
    /// The element of an array that has the number of the row: `k_i`.
    Element(FieldId),
    /// The number of the row.
    Position,
    Binary(Operator, Box<[Size; 2]>),
}

impl Layout {
    /// Whether it is one line, and then a known number of single lines.
    pub fn is_counted_lines(&self) -> bool {
        matches!(self.blocks[ROOT].nodes[..], [Node::Line(_), Node::Repeat(Count::Exactly(_), body)]
            if matches!(self.blocks[body].nodes[..], [Node::Line(_)]))
    }

    pub fn new() -> Self {
        let mut layout = Self { blocks: Vec::new(), fields: Vec::new() };
        layout.add_block(Room::Any);
        layout
    }

    pub fn add_block(&mut self, room: Room) -> BlockId {
        self.blocks.push(Block { nodes: Vec::new(), room, starts_with_blank: false });
        self.blocks.len() - 1
    }

    pub fn add_field(&mut self, shape: Shape, label: Option<Label>) -> FieldId {
        self.fields.push(Field { shape, label });
        self.fields.len() - 1
    }

    pub fn add_node(&mut self, block: BlockId, node: Node) {
        let block = &mut self.blocks[block];
        block.nodes.push(node);
        if block.room == Room::OneLine {
            block.room = Room::Full;
        }
    }

    pub fn node(&self, (block, index): (BlockId, usize)) -> &Node {
        &self.blocks[block].nodes[index]
    }

    /// The tag that a branch starts with.
    pub fn tag(&self, branch: BlockId) -> Option<&str> {
        let Node::Line(fields) = self.blocks[branch].nodes.first()? else { return None };
        let Shape::Tag(tag) = &self.fields[*fields.first()?].shape else { return None };
        Some(tag)
    }

    /// The count of the innermost repetition on a path.
    pub fn rows(&self, path: &[(BlockId, usize)]) -> Option<&Count> {
        path.iter().rev().find_map(|&step| match self.node(step) {
            Node::Repeat(count, _) => Some(count),
            _ => None,
        })
    }

    /// How often a block is repeated, if that is known beforehand.
    pub fn count_of(&self, block: BlockId) -> Option<&Size> {
        self.blocks.iter().flat_map(|outer| &outer.nodes).find_map(|node| match node {
            Node::Repeat(Count::Exactly(size), body) if *body == block => Some(size),
            _ => None,
        })
    }

    /// Every field, in the order of the spec.
    pub fn paths(&self) -> Vec<(FieldId, Path)> {
        let mut paths = Vec::new();
        self.collect_paths(ROOT, &mut Vec::new(), &mut paths);

        paths
    }

    fn collect_paths(&self, block: BlockId, path: &mut Path, paths: &mut Vec<(FieldId, Path)>) {
        for (index, node) in self.blocks[block].nodes.iter().enumerate() {
            path.push((block, index));
            match node {
                Node::Line(fields) => paths.extend(fields.iter().map(|&id| (id, path.clone()))),
                Node::Repeat(_, body) => self.collect_paths(*body, path, paths),
                Node::Either(branches) => {
                    for &branch in branches {
                        self.collect_paths(branch, path, paths);
                    }
                }
            }
            path.pop();
        }
    }

    /// Whether a length or a count depends on the field.
    pub fn is_size(&self, field: FieldId) -> bool {
        self.sizes().any(|size| size.uses(field))
    }

    /// Every length and count.
    pub fn sizes(&self) -> impl Iterator<Item = &Size> {
        let lengths = self.fields.iter().filter_map(|other| match &other.shape {
            Shape::Array(size) | Shape::Joined(size) => Some(size),
            _ => None,
        });
        let nodes = self.blocks.iter().flat_map(|block| &block.nodes);
        let counts = nodes.filter_map(|node| match node {
            Node::Repeat(Count::Exactly(size), _) => Some(size),
            _ => None,
        });
        lengths.chain(counts)
    }
}

impl Field {
    pub fn is_tag(&self) -> bool {
        matches!(self.shape, Shape::Tag(_))
    }
}

impl Label {
    pub fn new(base: &str, suffix: Vec<String>) -> Self {
        let (base, subscripts) = (base.into(), Vec::new());
        Self { base, suffix, subscripts, is_indexed: false, first_index: 1, sentence: None }
    }

    /// Whether a variable is spelled as this was, or with its subscripts run in, as `vmax` is.
    pub fn is_written_as(&self, name: &str, indices: &[String]) -> bool {
        !self.subscripts.is_empty()
            && name.strip_prefix(&self.base).is_some_and(|rest| match indices {
                [] => rest == self.subscripts.concat(),
                _ => rest.is_empty() && indices == self.subscripts,
            })
    }

    /// As in `x_1`.
    pub fn text(&self) -> String {
        self.suffix.iter().fold(self.base.clone(), |text, part| text + "_" + part)
    }
}

impl Size {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub fn from_expr(expr: &Expr, field: &impl Fn(&str) -> Option<FieldId>) -> Option<Self> {
        match expr {
            Expr::Name(name) => field(name).map(Self::Field),
            Expr::Group(inner) => Self::from_expr(&inner.node, field),
            // `a_{1k_1}` lacks a comma, and its length looks like a product.
            Expr::Binary(Operator::Multiply, sides) if sides[0].node == 1.into() => {
                Self::from_expr(&sides[1].node, field)
            }
            Expr::Binary(operator, sides) => {
                let [left, right] = sides.each_ref().map(|side| Self::from_expr(&side.node, field));
                Some(Self::binary(*operator, left?, right?))
            }
            _ => formula::constant(expr)?.try_into().ok().map(Self::Fixed),
        }
    }

    pub fn to_expr(&self, name: &impl Fn(FieldId) -> String) -> Expr {
        match self {
            Self::Fixed(value) => (*value).into(),
            Self::Field(field) => Expr::Name(name(*field)),
            Self::Element(field) => {
                Expr::Element(name(*field).into(), vec![Expr::from("i").into()])
            }
            Self::Position => "i".into(),
            Self::Binary(operator, sides) => {
                Expr::binary(*operator, sides[0].to_expr(name), sides[1].to_expr(name))
            }
        }
    }

    /// `variable` gives the value of a field, an element or the position.
    pub fn value(&self, variable: &impl Fn(&Self) -> Option<i64>) -> Option<i64> {
        match self {
            Self::Fixed(value) => Some(*value),
            Self::Field(_) | Self::Element(_) | Self::Position => variable(self),
            Self::Binary(operator, sides) => {
                let [left, right] = sides.each_ref().map(|side| side.value(variable));
                formula::apply(*operator, left?.into(), right?.into())?.try_into().ok()
            }
        }
    }

    pub fn uses(&self, field: FieldId) -> bool {
        match self {
            Self::Binary(_, sides) => sides.iter().any(|side| side.uses(field)),
            Self::Field(own) | Self::Element(own) => *own == field,
            Self::Fixed(_) | Self::Position => false,
        }
    }
}
