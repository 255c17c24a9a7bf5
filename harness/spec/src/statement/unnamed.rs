//! Subjects that a sentence gives no name, such as "these numbers". Only the format can tell which
//! fields they are, so a fact holds them as variables with names that no statement can write.

use super::facts::Variable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unnamed {
    /// The numbers that this sentence introduces, or else the one before it.
    These,
    /// The numbers that have no range of their own.
    Others,
    /// Every number of the input.
    All,
    /// The coordinates in a row.
    Points,
    /// The two ends in a row, in either order.
    Pairs,
    /// Whole rows, or the elements of an array.
    Items,
    /// One value of each item, such as its price.
    Attribute,
    Cases,
    /// The sizes of a test case.
    Sizes,
    /// The number that tells the kinds of query apart.
    Kind,
}

const NAMES: [(Unnamed, &str); 10] = [
    (Unnamed::These, "#these"),
    (Unnamed::Others, "#others"),
    (Unnamed::All, "#all"),
    (Unnamed::Points, "#points"),
    (Unnamed::Pairs, "#pairs"),
    (Unnamed::Items, "#items"),
    (Unnamed::Attribute, "#attribute"),
    (Unnamed::Cases, "#cases"),
    (Unnamed::Sizes, "#sizes"),
    (Unnamed::Kind, "#kind"),
];

impl Unnamed {
    pub fn called(name: &str) -> Option<Self> {
        NAMES.iter().find(|it| it.1 == name).map(|it| it.0)
    }

    pub fn variable(self) -> Variable {
        let name = NAMES.iter().find(|it| it.0 == self).map_or("", |it| it.1);
        Variable { name: name.into(), indices: Vec::new() }
    }
}
