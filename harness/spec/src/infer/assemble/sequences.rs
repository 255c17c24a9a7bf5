//! Places what is said of arrays and rows as a whole: their order, their differences, their graph.

use super::edges;
use super::limits::limits;
use super::model::{Field, Kind};
use super::place::Placer;
use super::rule::{Demand, Options, demands, only, required};
use crate::infer::formula;
use crate::infer::layout::{Count, Shape};
use crate::statement::{Side, Unnamed, Variable};
use crate::syntax::{Call, Expr, Function, GraphProperty, Operator, Order};

impl Placer<'_> {
    /// For a fact about the elements of an array or a column.
    pub fn on_sequences(
        &self,
        variable: Option<&Variable>,
        options: impl Fn(&Field) -> Options,
    ) -> Vec<Options> {
        if let Some(places) = variable
            .map(|variable| self.each(variable, &options))
            .filter(|places| !places.is_empty())
        {
            return places;
        }
        let arrays = self.nearest(|field| field.is_array() && self.introduces(field));
        if arrays.len() > 1 {
            return arrays.into_iter().map(options).collect();
        }
        let is_sequence = |field: &Field| field.is_array() || self.model.is_column(field);
        vec![self.nearest(is_sequence).into_iter().flat_map(options).collect()]
    }

    fn on_column(&self, field: &Field, condition: Expr) -> Options {
        if self.model.is_column(field) {
            self.on_value(field, Demand::Require { condition, is_below_rows: true })
        } else {
            Vec::new()
        }
    }

    pub fn permutation(&self, field: &Field, is_from_zero: bool) -> Options {
        if field.is_array() && field.kind == Kind::Integer {
            let mut options: Options = [is_from_zero, !is_from_zero]
                .map(|is_from_zero| vec![(field.id, Demand::Permutation { is_from_zero })])
                .into();
            // A table may hold each number once, and not each of its rows.
            if self.model.is_in_table(field) {
                let condition = Expr::call(Function::Distinct, [field.name.as_str()]);
                let is_bounded = !limits(self.rules, field, Side::Upper).is_empty();
                options.extend(
                    is_bounded.then(|| {
                        vec![(field.id, Demand::Require { condition, is_below_rows: true })]
                    }),
                );
            }
            return options;
        }
        let mut options =
            self.on_column(field, Expr::call(Function::Permutation, [field.name.as_str()]));
        if let Some(Count::Exactly(size)) = self.model.layout.rows(&field.path) {
            let range = [(Side::Lower, 1.into()), (Side::Upper, self.model.expr(size))];
            for option in &mut options {
                option.extend(
                    range.clone().map(|(side, limit)| (field.id, Demand::Bound(side, limit))),
                );
            }
        }
        options
    }

    pub fn sorted(&self, field: &Field, order: Order, is_strict: bool) -> Options {
        if field.is_array() && field.kind != Kind::Text {
            let demands =
                [Demand::Sorted(order)].into_iter().chain(is_strict.then_some(Demand::Distinct));
            return vec![demands.map(|demand| (field.id, demand)).collect()];
        }
        let element = |offset| {
            Expr::Element(
                field.name.clone().into(),
                vec![formula::plus(&"i".into(), offset).into()],
            )
        };
        let (low, high) = if order == Order::Ascending { (0, 1) } else { (1, 0) };
        let operator = if is_strict { Operator::Less } else { Operator::AtMost };
        self.on_column(field, Expr::compare(element(low), operator, element(high)))
    }

    pub fn distinct(&self, variables: &[Variable]) -> Vec<Options> {
        if let [only] = variables
            && let Some(subject) = Unnamed::called(&only.name)
        {
            return self.distinct_things(subject).into_iter().collect();
        }
        if variables.is_empty() {
            let whole = |field: &Field| {
                if field.is_array() {
                    self.distinct_tuples(&[field])
                } else {
                    self.distinct_tuples(&self.model.line(field).collect::<Vec<_>>())
                }
            };
            return self.on_sequences(None, whole);
        }
        let named: Vec<_> = variables.iter().map(|variable| self.fields(variable)).collect();
        if named.iter().any(Vec::is_empty) {
            return Vec::new();
        }
        let mut fields = named.concat();
        let is_sequence = |field: &&Field| field.is_array() || self.model.is_column(field);
        // A single `c_0` is no part of the list `c_i`.
        if variables.len() == 1 && fields.iter().any(is_sequence) {
            fields.retain(is_sequence);
        }
        let are_plain =
            variables.len() > 1 && variables.iter().all(|variable| variable.indices.is_empty());
        if fields.iter().any(is_sequence)
            && !(are_plain && fields.iter().all(|field| !field.is_array()))
        {
            return vec![self.distinct_tuples(&fields)];
        }
        let mut pairs = Vec::new();
        for (index, later) in fields.iter().enumerate() {
            for earlier in &fields[..index] {
                let last = if later.order > earlier.order { later } else { earlier };
                let condition =
                    Expr::compare(earlier.name.as_str(), Operator::Unequal, later.name.as_str());
                let on_edge = edges::condition(self.model, self.rules, last, &condition);
                pairs.push(on_edge.unwrap_or_else(|| {
                    only(last.id, Demand::Require { condition, is_below_rows: false })
                }));
            }
        }
        if fields.len() == 1 && fields[0].kind == Kind::Text {
            let condition = Expr::call(Function::Distinct, [fields[0].name.as_str()]);
            pairs.push(only(fields[0].id, Demand::Require { condition, is_below_rows: false }));
        }
        pairs
    }

    pub fn distinct_tuples(&self, fields: &[&Field]) -> Options {
        let Some(last) = fields.iter().max_by_key(|field| field.order) else { return Vec::new() };
        let names: Vec<_> = fields.iter().map(|field| field.name.clone()).collect();
        if let Some(edges) =
            fields.iter().find_map(|field| edges::with_end(self.model, self.rules, field))
        {
            let has_both = edges.ends.iter().all(|end| names.contains(&end.name));
            return if has_both {
                edges::property(self.rules, &edges, Some(GraphProperty::Simple))
            } else {
                Vec::new()
            };
        }
        let condition = Expr::call(Function::Distinct, names.iter().map(String::as_str));
        let are_columns =
            fields.iter().all(|field| self.model.is_column(field) && field.block() == last.block());
        let has_keys = self.rules.iter().any(|rule| {
            matches!(&rule.demand, Demand::DistinctRows(keys) if *keys != names)
                && self.model.field(rule.field).is_some_and(|field| field.block() == last.block())
        });
        let demand = match fields {
            // The rows of a matrix are not meant one by one.
            [array]
                if array.is_array()
                    && self.model.is_in_rows(array)
                    && Some(array.block()) != self.model.cases() =>
            {
                return [true, false]
                    .map(|is_below_rows| {
                        vec![(
                            last.id,
                            Demand::Require { condition: condition.clone(), is_below_rows },
                        )]
                    })
                    .into();
            }
            [array] if array.is_array() => {
                let but_one = demands(self.rules, array.id).filter_map(|demand| {
                    let Demand::Besides(value) = demand else { return None };
                    let (arguments, exception) =
                        (vec![Expr::from(&*array.name).into()], Some(Expr::from(*value).into()));
                    let condition = Expr::Call(Box::new(Call {
                        function: Function::Distinct,
                        arguments,
                        exception,
                    }));
                    Some(Demand::Require { condition, is_below_rows: false })
                });
                // A value such as -1 stands for a gap, and may repeat.
                return but_one.chain([Demand::Distinct]).map(|it| vec![(array.id, it)]).collect();
            }
            _ if are_columns
                && !has_keys
                && edges::all(self.model, self.rules)
                    .all(|edges| edges.ends[0].path != last.path) =>
            {
                Demand::DistinctRows(names)
            }
            _ => Demand::Require { condition, is_below_rows: are_columns },
        };
        only(last.id, demand)
    }

    /// A tree is given by its edges, or by the parent of each vertex.
    pub fn tree(&self) -> Vec<Options> {
        let has_position = |field: &Field| {
            limits(self.rules, field, Side::Upper)
                .iter()
                .any(|limit| formula::names(limit) == ["i"])
        };
        if edges::all(self.model, self.rules).any(|edges| edges.is_tree)
            || self.model.fields.iter().any(has_position)
        {
            return vec![vec![Vec::new()]];
        }
        // The story's tree is not in the input.
        if self.model.fields.iter().all(|field| field.is_integer() && !self.model.is_column(field))
        {
            return vec![vec![Vec::new()]];
        }
        let integers = self.model.fields.iter().filter(|field| field.kind == Kind::Integer);
        vec![integers.flat_map(|field| self.parents(field)).collect()]
    }

    /// The ways in which an array or a column can give the parents in a tree or a forest.
    fn parents(&self, field: &Field) -> Options {
        let count = match (field.shape, self.model.layout.rows(&field.path)) {
            (Shape::Array(size), _) | (_, Some(Count::Exactly(size))) => self.model.expr(size),
            _ => return Vec::new(),
        };
        let is_first = self.model.line(field).next().is_some_and(|first| first.id == field.id);
        if formula::split_offset(&count).1 == -1 && (field.is_array() || is_first) {
            return only(field.id, Demand::Bound(Side::Upper, "i".into()));
        }
        // A root has 0 or -1 for its parent.
        let highs = limits(self.rules, field, Side::Upper);
        if field.integers().all(|it| it > 0) || highs.iter().any(|high| **high != count) {
            return Vec::new();
        }
        let holds = |text: String| required(field, &text, !field.is_array());
        let earlier = only(field.id, Demand::Bound(Side::Upper, formula::plus(&"i".into(), -1)));
        let acyclic = holds(format!("acyclic({})", field.name));
        let mut roots = vec![Vec::new()];
        if self.says(&["tree", "root"]) {
            roots.splice(..0, holds(format!("count({} < 1) == 1", field.name)));
        }
        let forests = earlier.into_iter().chain(acyclic);
        forests.flat_map(|it| roots.iter().map(move |root| [&it[..], root].concat())).collect()
    }

    pub fn graph(&self, property: Option<GraphProperty>) -> Vec<Options> {
        let places: Vec<_> = edges::all(self.model, self.rules)
            .map(|edges| edges::property(self.rules, &edges, property))
            .collect();
        // Neither of these forbids anything.
        let is_freedom = matches!(property, Some(GraphProperty::Directed | GraphProperty::Loops));
        match places[..] {
            [] if is_freedom => vec![vec![Vec::new()]],
            [] => self.tree(),
            _ => places,
        }
    }
}
