//! Points that must differ from each other, or from a given point.

use super::{Phrase, Rule, variables};
use crate::statement::conditions::joined;
use crate::statement::facts::{Fact, Variable};
use crate::statement::sentence::Item;
use crate::syntax::{Expr, Operator};

pub const RULES: &[Rule] = &[
    (
        r"(the )?((points|cells|squares|positions|pairs) )?(?<points>\( V , V \) and \( {VALUE}, {VALUE}\) )
        ({BE}(distinct|different) |do(es)? not coincide )",
        |phrase| {
            let values: Vec<_> = phrase.group("points").iter().filter_map(Item::expr).collect();
            let named = variables(phrase.group("points"));
            // `(x_i, y_i)` and `(x_j, y_j)` are any two rows.
            (named.iter().all(|it| it.indices != ["j"]))
                .then(|| apart(&named[..2], values[2..].to_vec()).into_iter().collect())
        },
    ),
    (
        r"(the |these |both |two |each |every |all )+{WORD}{1,8}?
        (({BE})?((located|situated|placed|lie|stand) )?(in|at|on) (distinct|different) {WORD}
        |{BE}(distinct|different|not the same|non-degenerate) |do(es)? not coincide |(has|have) (a )?(positive|non-zero) length )",
        two_points,
    ),
    (
        r"(no {WORD}{1,3}(coincides with|(is located|is|lies) (at|in)) |there {BE}no )
        (the origin |(the )?({WORD}?(point|cell) )?(?<points>\( N [,;] N \) ))
        |(the )?(points?|cells?) (?<listed>(\( {VALUE}[,;] {VALUE}\) (and )?)+)
        (does not (appear|occur)|do not (appear|occur)|(is|are) not (present|given|listed|among|in)) (in )?((the|this|these) {WORD}{1,2})?",
        excluded,
    ),
];

/// That a tuple differs from these values.
pub fn apart(tuple: &[Variable], values: Vec<Expr>) -> Option<Fact> {
    let parts = tuple.iter().zip(values);
    let parts = parts.map(|(one, other)| Expr::compare(one.to_expr(), Operator::Unequal, other));
    joined(Operator::Or, parts).map(Fact::Condition)
}

/// "The start and the finish are different cells", where the input has just two points.
fn two_points(phrase: &Phrase) -> Option<Vec<Fact>> {
    let (first, second) = phrase.names.two_points()?.split_at(2);
    let is_of_places = phrase.says(pattern!(
        "(points|positions?|locations?|cells?|squares?|places|ends|endpoints|segments?|start|coincide) "
    ));
    // Of rows, "all points are distinct" says more.
    let is_of_all =
        phrase.says(pattern!("all ")) && !phrase.says(pattern!("(length|non-degenerate) "));
    phrase.is_guess.set(true);
    (is_of_places && !is_of_all && phrase.starts_clause())
        .then(|| apart(first, second.iter().map(Variable::to_expr).collect()).into_iter().collect())
}

fn excluded(phrase: &Phrase) -> Option<Vec<Fact>> {
    let point = phrase.topic.numbers.get(..2).filter(|_| phrase.ends_clause())?;
    let written = phrase.group("points").iter().chain(phrase.group("listed"));
    let mut values: Vec<_> = written.filter_map(Item::expr).collect();
    if values.is_empty() {
        values = vec![0.into(); 2];
    }
    phrase.is_guess.set(phrase.topic.numbers.len() > 2);
    values.chunks(2).map(|it| apart(point, it.to_vec())).collect()
}
