//! Chains of comparisons, such as `1 <= l, r <= n`, and the facts in them.

use super::conditions::mirrored;
use super::facts::{Bound, Fact, Side, Variable};
use super::formula::{argument_of, expression, is_constant};
use super::tokens::{Kind, Names, Token, tokens};
use crate::syntax::{Expr, Function, Operator, Order};

/// Facts are drawn from all pairs of terms, so their number is limited.
const MOST_TERMS: usize = 16;

#[derive(Clone, Debug)]
pub struct Chain {
    /// One more than `relations`. Each term of a group stands in the relations to its neighbours.
    groups: Vec<Vec<Expr>>,
    relations: Vec<Operator>,
    /// From lists such as `a_1 < ... < a_n`.
    orders: Vec<Fact>,
}

impl Chain {
    /// The chain at the start of `tokens`, and how many of them it takes.
    pub fn parse(tokens: &[Token], names: &Names) -> Option<(Self, usize)> {
        let (first, mut at) = expression(tokens, names)?;
        let mut group = vec![first];
        if !is_constant(&group[0])
            && let Some((more, end)) = more_terms(tokens, at, names)
        {
            group.extend(more);
            at = end;
        }
        let mut chain = Self { groups: vec![group], relations: Vec::new(), orders: Vec::new() };
        let second = at + 1;
        while let Some(relation) = tokens.get(at).and_then(|token| relation(&token.text))
            && let Some((term, count)) = expression(&tokens[at + 1..], names)
        {
            at += 1 + count;
            chain.relations.push(relation);
            let mut group = vec![term];
            if let Some((more, end)) = more_terms(tokens, at, names)
                && chain.continues_with(&group[0], &more, &tokens[end..], names)
            {
                group.extend(more);
                at = end;
            } else if let [Operator::AtMost | Operator::Less] = chain.relations[..]
                && is_constant(&chain.groups[0][0])
                && let Some(more) = last_names(&tokens[at..])
            {
                at += 2 * more.len();
                group.extend(more);
            }
            chain.groups.push(group);
        }
        chain.orders = tokens[..at].iter().filter_map(order_of_list).collect();
        if let Some(list) = tokens[..at].get(second) {
            chain.fix_first_element(list, names);
        }
        let terms: Vec<_> = chain.groups.iter().flatten().collect();
        // `a, b, a < b` names two variables before its chain starts.
        let repeats = |at: usize| !is_constant(terms[at]) && terms[..at].contains(&terms[at]);
        let is_sound = terms.len() <= MOST_TERMS && !(0..terms.len()).any(repeats);
        (is_sound && !(chain.relations.is_empty() && chain.orders.is_empty()))
            .then_some((chain, at))
    }

    /// In `0 = a_1 < ... < a_n`, the first element is 0, and the others are at least that.
    fn fix_first_element(&mut self, list: &Token, names: &Names) {
        if let (Some(Operator::Equal), Kind::List(_, separator)) =
            (self.relations.first(), &list.kind)
            && let Some(side) = relation(separator).and_then(side)
            && let Some((first, _)) = expression(&tokens(&list.text, names), names)
        {
            self.orders.push(Fact::condition(first, Operator::Equal, self.groups[0][0].clone()));
            self.relations[0] =
                if side == Side::Upper { Operator::AtMost } else { Operator::AtLeast };
        }
    }

    /// `n <= 9` as it reads after "the sum of".
    pub fn as_total(&self) -> Option<Fact> {
        match (&self.groups[..], &self.relations[..]) {
            ([term, limit], [Operator::AtMost]) if term.len() == 1 && is_constant(&limit[0]) => {
                Some(Fact::Total { term: term[0].clone(), limit: limit[0].clone() })
            }
            _ => None,
        }
    }

    /// The whole chain as one condition, if it has no lists.
    pub fn condition(&self) -> Option<Expr> {
        let mut terms = self.groups.iter().map(|group| group[0].clone().into());
        let is_plain = self.orders.is_empty() && self.groups.iter().all(|it| it.len() == 1);
        let first = Box::new(terms.next().filter(|_| is_plain)?);
        Some(Expr::Comparison(first, self.relations.iter().copied().zip(terms).collect()))
    }

    /// Tells `1 <= n, m <= 9` from `1 <= k <= n, m <= 9`, where a new chain starts at the comma.
    fn continues_with(&self, term: &Expr, more: &[Expr], rest: &[Token], names: &Names) -> bool {
        let indices = |expr| Variable::from_expr(expr).map(|it| it.indices).unwrap_or_default();
        let are_alike = !indices(term).is_empty() && indices(term) == indices(&more[0]);
        let direction = self.relations.last().copied().and_then(side);
        let is_name = |expr| Variable::from_expr(expr).or_else(|| size_of(expr)).is_some();
        // In `l <= a, b <= r`, the input has given both limits before the values.
        let are_between = || {
            let (last, _) = expression(&rest[1..], names)?;
            let limits = [Variable::from_expr(&self.groups[0][0])?, Variable::from_expr(&last)?];
            let values = [Variable::from_expr(term)?, Variable::from_expr(&more[0])?];
            Some(names.come_before(&limits, &values))
        };
        is_name(term)
            && more.iter().all(|it| is_name(it) || more.len() > 1)
            && direction.is_some()
            && direction == relation(&rest[0].text).and_then(side)
            && (self.relations.len() == 1
                && (!is_name(&self.groups[0][0]) || are_between() == Some(true))
                || are_alike)
            && !more
                .iter()
                .any(|it| it == term || self.groups.iter().flatten().any(|old| old == it))
    }

    pub fn is_equation(&self) -> bool {
        self.relations.contains(&Operator::Equal)
    }

    /// `1 <= |s| = |t| <= 9` is an equation, but gives no name a value.
    pub fn may_define(&self) -> bool {
        self.is_equation() && !(self.relations.len() > 1 && is_constant(&self.groups[0][0]))
    }

    /// Whether it only says which values an index takes, as `1 <= i < j <= n` does.
    pub fn ranges_over(&self, is_index: impl Fn(&str) -> bool) -> bool {
        let is_index = |term: &Expr| matches!(term, Expr::Name(name) if is_index(name));
        match &self.groups[..] {
            [left, right] => {
                left.iter().all(is_index) || right.iter().all(is_index) && is_constant(&left[0])
            }
            [_, middle @ .., _] => middle.iter().flatten().all(is_index),
            _ => false,
        }
    }

    /// The variable and the number of `x = 1`.
    pub fn assignment(&self) -> Option<(Variable, String)> {
        let ([Operator::Equal], [left, right]) = (&self.relations[..], &self.groups[..]) else {
            return None;
        };
        let variable = Variable::from_expr(&left[0]).filter(|_| left.len() == 1)?;
        is_constant(&right[0]).then(|| (variable, right[0].to_string()))
    }

    /// The variables that it bounds on both sides.
    pub fn inner_variables(&self) -> Vec<Variable> {
        let inner = self.groups.iter().take(self.relations.len()).skip(1);
        inner.flatten().filter_map(Variable::from_expr).collect()
    }

    /// The bounds in `1 <= x <= n`.
    pub fn range_of(&self, variable: &Variable) -> Option<Vec<Bound>> {
        let ([low, inner, high], [first, second]) = (&self.groups[..], &self.relations[..]) else {
            return None;
        };
        let bound = |side, limit: &[Expr], relation| Bound {
            side,
            limit: limit[0].clone(),
            is_strict: is_strict(relation),
        };
        (*inner == [variable.to_expr()] && side(*first) == Some(Side::Upper))
            .then(|| vec![bound(Side::Lower, low, *first), bound(Side::Upper, high, *second)])
    }

    pub fn facts(&self) -> Vec<Fact> {
        let mut facts = self.orders.clone();
        for (from, lefts) in self.groups.iter().enumerate() {
            for (to, rights) in self.groups.iter().enumerate().skip(from + 1) {
                let Some(relation) = implied(&self.relations[from..to]) else { break };
                for (left, right) in lefts.iter().flat_map(|l| rights.iter().map(move |r| (l, r))) {
                    facts.extend(compared(left, relation, right, to == from + 1));
                }
            }
        }
        facts
    }
}

/// The terms after commas from `at` on, if a relation follows them, and where that is.
fn more_terms(tokens: &[Token], mut at: usize, names: &Names) -> Option<(Vec<Expr>, usize)> {
    let mut terms = Vec::new();
    while tokens.get(at)?.is(",") && terms.len() < MOST_TERMS {
        let (term, count) =
            expression(&tokens[at + 1..], names).filter(|it| !is_constant(&it.0))?;
        terms.push(term);
        at += 1 + count;
    }
    (!terms.is_empty() && tokens[at].is_relation()).then_some((terms, at))
}

/// The `, m, k` that ends `1 <= n, m, k`, where nothing else follows.
fn last_names(tokens: &[Token]) -> Option<Vec<Expr>> {
    let name = |pair: &[Token]| match pair {
        [comma, Token { kind: Kind::Variable(it), .. }] if comma.is(",") => Some(it.to_expr()),
        _ => None,
    };
    let names: Vec<_> = tokens.chunks(2).map_while(name).take(MOST_TERMS).collect();
    let is_end =
        tokens.get(2 * names.len()).is_none_or(|it| it.is(".") || it.is(")") || it.is(";"));
    (is_end && !names.is_empty()).then_some(names)
}

fn relation(symbol: &str) -> Option<Operator> {
    use Operator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    let mut relations = [Less, AtMost, Greater, AtLeast, Unequal].into_iter();
    relations.find(|it| it.symbol() == symbol).or((symbol == "=").then_some(Equal))
}

/// On which side the right term bounds the left one.
fn side(relation: Operator) -> Option<Side> {
    match relation {
        Operator::Less | Operator::AtMost => Some(Side::Upper),
        Operator::Greater | Operator::AtLeast => Some(Side::Lower),
        _ => None,
    }
}

fn is_strict(relation: Operator) -> bool {
    matches!(relation, Operator::Less | Operator::Greater)
}

/// The relation between the ends of a part of a chain.
fn implied(relations: &[Operator]) -> Option<Operator> {
    if let [only] = relations {
        return Some(*only);
    }
    // `1 <= u != v <= n` means both bounds for both.
    let mut orderings = relations.iter().copied().filter(|it| side(*it).is_some());
    let strongest =
        relations.iter().copied().find(|it| is_strict(*it)).or(orderings.clone().next())?;
    orderings.all(|it| side(it) == side(strongest)).then_some(strongest)
}

fn sorted(variable: Variable, relation: Operator) -> Option<Fact> {
    let order = if side(relation)? == Side::Upper { Order::Ascending } else { Order::Descending };
    Some(Fact::Sorted { variable: Some(variable), order, is_strict: is_strict(relation) })
}

fn order_of_list(token: &Token) -> Option<Fact> {
    let Kind::List(variable, separator) = &token.kind else { return None };
    sorted(variable.clone(), relation(separator)?)
}

pub fn compared(left: &Expr, relation: Operator, right: &Expr, is_written: bool) -> Vec<Fact> {
    if let Some(fact) = between_elements(left, relation, right) {
        return vec![fact];
    }
    let mut facts = Vec::new();
    if let Some(side) = side(relation) {
        let other_side = if side == Side::Upper { Side::Lower } else { Side::Upper };
        for (term, side, limit) in [(left, side, right), (right, other_side, left)] {
            let bound = Bound { side, limit: limit.clone(), is_strict: is_strict(relation) };
            facts.extend(bounded(term, bound));
        }
    } else if relation == Operator::Equal && argument_of(Function::Abs, left).is_some() {
        let bounds = Bound::exactly(right).into_iter();
        facts.extend(bounds.filter_map(|bound| bounded(left, bound)));
    }
    // A bound of `n` by `a + b` may be of no use where `n` is read first.
    let is_plain = |term| is_constant(term) || Variable::from_expr(term).is_some();
    let is_computed = |term| !is_plain(term) && has_elements(term) && size_of(term).is_none();
    let is_total = facts.iter().any(|fact| matches!(fact, Fact::Total { .. }));
    let is_needed = facts.is_empty() || !is_total && (is_computed(left) || is_computed(right));
    if is_written && is_needed && !(is_constant(left) && is_constant(right)) {
        facts.push(Fact::condition(left.clone(), relation, right.clone()));
    }
    facts
}

fn has_elements(expr: &Expr) -> bool {
    argument_of(Function::Sum, expr).is_some()
        || matches!(expr, Expr::Element(..))
        || expr.operands().iter().any(|it| has_elements(&it.node))
}

fn size_of(term: &Expr) -> Option<Variable> {
    Variable::from_expr(argument_of(Function::Abs, term)?)
}

/// `a_i != a_j`, or `a_i < a_{i+1}`.
fn between_elements(left: &Expr, relation: Operator, right: &Expr) -> Option<Fact> {
    let (left, right) = (Variable::from_expr(left)?, Variable::from_expr(right)?);
    let ((one, row), (other, other_row)) =
        (left.indices.split_last()?, right.indices.split_last()?);
    let is_primed = |(one, other): (&String, &String)| *other == format!("{one}'");
    let is_other_letter =
        |it: &String| regex!("^[a-z]$").is_match(it) && !left.indices.contains(it);
    let are_any_cells = left.indices == ["i", "j"]
        && row.len() == other_row.len()
        && right.indices.iter().all(is_other_letter);
    if left.name == right.name
        && relation == Operator::Unequal
        && (are_any_cells || left.indices.iter().zip(&right.indices).all(is_primed))
    {
        return Some(Fact::Distinct(vec![left]));
    }
    if left.name != right.name || row != other_row {
        return None;
    }
    let is_running = |index: &str| ["i", "j", "k"].contains(&index);
    let are_any_two = is_running(one) && is_running(other);
    let is_before = |one: &str, other: &str| {
        are_any_two && one < other
            || is_running(one) && other == format!("{one}+1")
            || is_running(other) && one == format!("{other}-1")
    };
    let any = if is_running(one) { left.clone() } else { right.clone() };
    if relation == Operator::Unequal {
        are_any_two.then(|| Fact::Distinct(vec![any]))
    } else if is_before(one, other) {
        sorted(any, relation)
    } else {
        sorted(any, mirrored(relation)).filter(|_| is_before(other, one))
    }
}

fn bounded(term: &Expr, bound: Bound) -> Option<Fact> {
    if let Some(variable) = Variable::from_expr(term) {
        // A field may be called `i` too, and is then at most some `n`.
        let is_size = matches!(bound.limit, Expr::Name(_)) || size_of(&bound.limit).is_some();
        let is_capped = bound.side == Side::Upper && !bound.is_strict && is_size;
        let is_position = variable.name == "i" && !is_capped;
        return (!is_position).then_some(Fact::Bound { variable, bound });
    }
    if let Some(variable) = size_of(term) {
        return Some(Fact::Size { variable: Some(variable), bound });
    }
    let term = match argument_of(Function::Sum, term)? {
        Expr::Group(name) => &name.node,
        Expr::Name(_) => return None,
        term => Some(term).filter(|it| size_of(it).is_some() || !has_elements(it))?,
    };
    (bound.side == Side::Upper)
        .then(|| Fact::Total { term: term.clone(), limit: bound.inclusive() })
}
