//! The shapes that inputs take on purpose, because uniform noise hides most bugs.

use crate::syntax::Order;

/// A choice for everything that can vary, so that inputs of different sizes are alike.
#[derive(Debug)]
pub struct Shape {
    pub name: &'static str,
    pub(crate) spread: Spread,
    pub(crate) order: Option<Order>,
    pub(crate) skeleton: Skeleton,
    pub(crate) pattern: Pattern,
    /// Whether sizes that are bounded by other sizes, such as a number of edges, are at their most.
    pub(crate) is_dense: bool,
}

/// Where in their range numbers fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    Uniform,
    /// Two or three numbers next to zero, however long the input is.
    Tiny,
    /// Near zero, so that they collide.
    Small,
    /// Up to 10, 100 or 1000.
    Moderate,
    Bounds,
    High,
    Equal,
    /// Any number of digits is as likely as any other.
    Magnitudes,
    /// Edges of types, powers, squares, primes and the like, with their neighbours.
    Notable,
    /// Two or three numbers of any size.
    Few,
    /// Each number in a way of its own.
    Mixed,
    /// The greatest prime up to the size that was asked for, which then bounds no length.
    Prime,
}

/// The tree that a graph is built round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skeleton {
    Random,
    Path,
    Star,
    Binary,
    Deep,
}

/// What a grid or a string looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Noise,
    /// Mostly the first character.
    Sparse,
    Plain,
    Corridor,
    /// Half full of the nth character that may occur many times.
    Crowded(usize),
    Periodic,
}

pub const SHAPES: &[Shape] = &[
    Shape {
        name: "random",
        spread: Spread::Uniform,
        order: None,
        skeleton: Skeleton::Random,
        pattern: Pattern::Sparse,
        is_dense: false,
    },
    Shape {
        name: "flat",
        spread: Spread::Equal,
        order: None,
        skeleton: Skeleton::Star,
        pattern: Pattern::Plain,
        is_dense: false,
    },
    Shape {
        name: "long",
        spread: Spread::Uniform,
        order: Some(Order::Ascending),
        skeleton: Skeleton::Path,
        pattern: Pattern::Corridor,
        is_dense: false,
    },
    Shape {
        name: "crowded",
        spread: Spread::Uniform,
        order: Some(Order::Descending),
        skeleton: Skeleton::Deep,
        pattern: Pattern::Crowded(0),
        is_dense: true,
    },
    Shape {
        name: "extreme",
        spread: Spread::Bounds,
        order: None,
        skeleton: Skeleton::Binary,
        pattern: Pattern::Crowded(1),
        is_dense: false,
    },
];

/// The shape in which the numbers grow with the size, and all lengths stay at their least.
pub const VALUES: Shape = Shape { name: "values", spread: Spread::Prime, ..SHAPES[0] };

impl Shape {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        SHAPES.iter().chain([&VALUES])
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|shape| shape.name == name)
    }
}

pub const SPREADS: &[Spread] = {
    use Spread::{
        Bounds, Equal, Few, High, Magnitudes, Mixed, Moderate, Notable, Small, Tiny, Uniform,
    };
    &[
        Tiny, Tiny, Small, Small, Small, Small, Moderate, Moderate, Moderate, Uniform, Uniform,
        Bounds, Bounds, High, Equal, Magnitudes, Notable, Notable, Notable, Few, Mixed, Mixed,
    ]
};
pub const ORDERS: &[Option<Order>] =
    &[None, None, None, None, Some(Order::Ascending), Some(Order::Descending)];
pub const SKELETONS: &[Skeleton] = {
    use Skeleton::{Binary, Deep, Path, Random, Star};
    &[Random, Random, Path, Star, Binary, Deep]
};
pub const PATTERNS: &[Pattern] = {
    use Pattern::{Corridor, Crowded, Noise, Periodic, Plain, Sparse};
    &[
        Noise,
        Noise,
        Noise,
        Sparse,
        Sparse,
        Sparse,
        Sparse,
        Plain,
        Corridor,
        Crowded(0),
        Crowded(1),
        Periodic,
    ]
};
