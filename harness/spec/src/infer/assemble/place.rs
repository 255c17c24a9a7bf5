//! Finds where each constraint of the statement belongs.

use super::model::{Field, Kind, Model, is_running};
use super::rule::{Demand, Options, Rule, demands, only};
use super::translate::{Spot, Translator};
use super::{bounds, edges};
use crate::infer::formula;
use crate::infer::layout::{Label, Shape};
use crate::statement::{Bound, Constraint, Fact, Side, Variable};
use crate::syntax::{Expr, Filter, Function, GraphProperty, Operator, Order};

struct Placer<'a> {
    model: &'a Model<'a>,
    rules: &'a [Rule],
    /// The index of the constraint's sentence in the input section.
    sentence: Option<usize>,
}

/// Facts are laid in this order, because the later ones depend on the earlier.
pub fn rank(fact: &Fact) -> u8 {
    match fact {
        Fact::Graph(GraphProperty::Directed) => 0,
        Fact::Alphabet { variable: None, .. } | Fact::Size { variable: None, .. } => 2,
        Fact::Bound { .. } | Fact::Size { .. } | Fact::Alphabet { .. } | Fact::OneOf { .. } => 1,
        Fact::Graph(GraphProperty::Loops) => 4,
        _ => 3,
    }
}

/// The options for each place where the constraint must hold, or `None` if it has no place.
pub fn places(model: &Model, rules: &[Rule], constraint: &Constraint) -> Option<Vec<Options>> {
    let sentence = model.reading.input.iter().position(|sentence| *sentence == constraint.sentence);
    let placer = Placer { model, rules, sentence };
    let places = match &constraint.fact {
        Fact::Bound { variable, bound } => placer.bound(variable, bound),
        Fact::Size { variable, bound } => placer.size(variable.as_ref(), bound),
        Fact::Condition(condition) => bounds::condition(model, rules, condition),
        Fact::Total { term, limit } => bounds::total(model, rules, term, limit),
        Fact::OneOf { variable, values } => placer.one_of(variable, values),
        Fact::Alphabet { variable, characters } => placer.alphabet(variable.as_ref(), characters),
        Fact::Once(character) => {
            let texts = model
                .fields
                .iter()
                .filter(|field| field.tokens().any(|token| token.text.contains(*character)));
            vec![
                texts
                    .filter(|field| field.kind == Kind::Text)
                    .map(|field| vec![(field.id, Demand::Once(*character))])
                    .collect(),
            ]
        }
        Fact::Filter { variable, filter } => {
            placer.each(variable, |field| placer.filter(field, filter))
        }
        Fact::Decimals { variable, .. } => {
            let is_named = |field: &&Field| {
                variable.as_ref().is_none_or(|variable| field.answers_to(variable))
            };
            let reals = model
                .fields
                .iter()
                .filter(is_named)
                .filter(|field| matches!(field.kind, Kind::Real { is_guess: false, .. }));
            reals.map(|_| vec![Vec::new()]).collect()
        }
        Fact::Distinct(variables) => placer.distinct(variables),
        Fact::Permutation { variable, is_from_zero } => {
            placer.on_sequences(variable.as_ref(), |field| placer.permutation(field, *is_from_zero))
        }
        Fact::Sorted { variable, order, is_strict } => {
            placer.on_sequences(variable.as_ref(), |field| placer.sorted(field, *order, *is_strict))
        }
        Fact::Tree => placer.tree(),
        Fact::Graph(property) => placer.graph(Some(*property)),
        Fact::NoLoops => placer.graph(None),
    };
    (!places.is_empty()).then_some(places)
}

fn expr(variable: &Variable) -> Expr {
    let indices = variable
        .indices
        .iter()
        .map(|index| formula::parse(index).unwrap_or_else(|| index.as_str().into()).into());
    if variable.indices.is_empty() {
        Expr::Name(variable.name.clone())
    } else {
        Expr::Element(variable.name.clone().into(), indices.collect())
    }
}

impl<'a> Placer<'a> {
    /// Of several fields with one name, a sentence that introduces some speaks of those alone.
    fn fields(&self, variable: &Variable) -> Vec<&'a Field<'a>> {
        let mut fields: Vec<_> =
            self.model.fields.iter().filter(|field| field.answers_to(variable)).collect();
        let is_here = |field: &Field| {
            self.sentence.is_some()
                && field.label.is_some_and(|label| label.sentence == self.sentence)
        };
        let here: Vec<_> = fields
            .iter()
            .filter(|field| is_here(field))
            .map(|field| field.label.map(Label::text))
            .collect();
        fields.retain(|field| is_here(field) || !here.contains(&field.label.map(Label::text)));
        fields
    }

    fn each(&self, variable: &Variable, options: impl Fn(&Field) -> Options) -> Vec<Options> {
        self.fields(variable).into_iter().map(options).collect()
    }

    /// The fields that a sentence with no variable may speak of, the likeliest first: those that
    /// it introduces, then those before it, the latest first.
    fn nearest(&self, is_fit: impl Fn(&Field) -> bool) -> Vec<&'a Field<'a>> {
        let mut fields: Vec<_> = self.model.fields.iter().filter(|field| is_fit(field)).collect();
        fields.sort_by_key(|field| {
            let own = field.label.and_then(|label| label.sentence);
            self.sentence
                .zip(own)
                .and_then(|(here, own)| here.checked_sub(own))
                .unwrap_or(usize::MAX)
        });
        fields
    }

    fn bound(&self, variable: &Variable, bound: &Bound) -> Vec<Options> {
        let (fields, subject) = (self.fields(variable), expr(variable));
        let is_index = |name: &str| {
            is_running(name) && self.model.fields.iter().all(|field| field.name != name)
        };
        if fields.is_empty() {
            if is_index(&variable.name) {
                return vec![vec![Vec::new()]];
            }
            // It may be one element, as in `a_1 >= 1`.
            return bounds::condition(self.model, self.rules, &bounds::comparison(&subject, bound));
        }
        let place = |field: &Field| {
            if self.is_mirrored(field, &bound.limit) {
                vec![vec![Vec::new()]]
            } else if field.kind == Kind::Text {
                vec![self.digits(field, bound)]
            } else {
                bounds::bound(self.model, self.rules, field, &subject, bound)
            }
        };
        fields.into_iter().flat_map(place).collect()
    }

    /// Whether the limit is a variable that is read later, and has the same bound the other way round.
    fn is_mirrored(&self, field: &Field, limit: &Expr) -> bool {
        let is_here = Translator::new(self.model, field, Spot::Range).expr(limit).is_some();
        !is_here
            && self.model.reading.constraints.iter().any(|constraint| match &constraint.fact {
                Fact::Bound { variable, bound } if expr(variable) == *limit => {
                    let names_field =
                        |name: &&str| field.label.is_some_and(|label| label.base == *name);
                    self.model.fields[field.order + 1..]
                        .iter()
                        .any(|later| later.answers_to(variable))
                        && formula::names(&bound.limit).iter().any(names_field)
                }
                _ => false,
            })
    }

    /// `0 <= s_i <= 9` on a string bounds its characters.
    fn digits(&self, field: &Field, bound: &Bound) -> Options {
        let Some(limit @ 0..=9) = formula::constant(&bound.limit).filter(|_| !bound.is_strict)
        else {
            return Vec::new();
        };
        let digits =
            if bound.side == Side::Lower { format!("{limit}-9") } else { format!("0-{limit}") };
        let is_digits = field.tokens().all(|token| !token.is_word())
            && edges::with_end(self.model, self.rules, field).is_none();
        if is_digits { only(field.id, Demand::Alphabet(digits)) } else { Vec::new() }
    }

    fn size(&self, variable: Option<&Variable>, bound: &Bound) -> Vec<Options> {
        let length = |field: &Field| match (
            field.shape,
            Translator::new(self.model, field, Spot::Range).expr(&bound.limit),
        ) {
            (Shape::Joined(size), Some(limit)) if self.model.expr(size) == limit => {
                vec![Vec::new()]
            }
            (Shape::Joined(_), _) | (_, None) => Vec::new(),
            (_, Some(limit)) => {
                only(field.id, Demand::Bound(bound.side, bounds::inclusive(field, &limit, bound)))
            }
        };
        let Some(variable) = variable else {
            let is_open = |field: &Field| {
                field.kind == Kind::Text && bounds::limits(self.rules, field, bound.side).is_empty()
            };
            return vec![self.nearest(is_open).into_iter().flat_map(length).collect()];
        };
        let subject = Expr::call(Function::Abs, [expr(variable)]);
        let place = |field: &Field| match (field.kind, bound.side) {
            (Kind::Text, _) if !length(field).is_empty() => vec![length(field)],
            (Kind::Integer, _)
                if matches!(field.shape, Shape::Array(size) if self.model.expr(size) == bound.limit)
                    && variable.indices.is_empty() =>
            {
                vec![vec![Vec::new()]]
            }
            (Kind::Integer | Kind::Real { .. }, Side::Upper) => {
                let limit = Expr::Negated(Box::new(bound.limit.clone().into()));
                let lower = Bound { side: Side::Lower, limit, is_strict: bound.is_strict };
                [&lower, bound]
                    .map(|bound| {
                        bounds::bound(self.model, self.rules, field, &expr(variable), bound)
                    })
                    .concat()
            }
            (Kind::Integer, Side::Lower)
                if formula::constant(&bound.limit) == Some(0) && !bound.is_strict =>
            {
                vec![vec![Vec::new()]]
            }
            _ => {
                let places =
                    bounds::condition(self.model, self.rules, &bounds::comparison(&subject, bound));
                if places.is_empty() { vec![Vec::new()] } else { places }
            }
        };
        self.fields(variable).into_iter().flat_map(place).collect()
    }

    fn one_of(&self, variable: &Variable, values: &[String]) -> Vec<Options> {
        if self.fields(variable).is_empty()
            && let [value] = values
        {
            let value =
                value.parse::<i64>().map_or_else(|_| Expr::Quoted(value.clone()), Expr::from);
            return bounds::condition(
                self.model,
                self.rules,
                &formula::compare(expr(variable), Operator::Equal, value),
            );
        }
        self.each(variable, |field| {
            let are_characters =
                field.kind == Kind::Text && values.iter().all(|value| value.len() == 1);
            let is_string = field.tokens().any(|token| token.text.len() > 1)
                || matches!(field.shape, Shape::Joined(_));
            match field.kind {
                Kind::Text if are_characters && is_string => {
                    only(field.id, Demand::Alphabet(super::guess::set(values.concat().bytes())))
                }
                Kind::Text if matches!(field.shape, Shape::Token | Shape::Array(_)) => {
                    only(field.id, Demand::OneOf(values.to_vec()))
                }
                Kind::Integer if values.iter().all(|value| value.parse::<i64>().is_ok()) => {
                    self.on_value(field, Demand::OneOf(values.to_vec()))
                }
                _ => Vec::new(),
            }
        })
    }

    /// The ends of an edge take no demands of their own.
    fn on_value(&self, field: &Field, demand: Demand) -> Options {
        if edges::with_end(self.model, self.rules, field).is_some() {
            Vec::new()
        } else {
            only(field.id, demand)
        }
    }

    fn filter(&self, field: &Field, filter: &Filter) -> Options {
        let filter = match filter {
            Filter::MultipleOf(step) => Translator::new(self.model, field, Spot::Range)
                .expr(&step.node)
                .map(|step| Filter::MultipleOf(step.into())),
            _ => Some(filter.clone()),
        };
        let is_free = !demands(self.rules, field.id).any(
            |demand| matches!(demand, Demand::Filter(other) if Some(other) != filter.as_ref()),
        );
        filter
            .filter(|_| field.kind == Kind::Integer && is_free)
            .map_or_else(Vec::new, |filter| self.on_value(field, Demand::Filter(filter)))
    }

    fn alphabet(&self, variable: Option<&Variable>, characters: &str) -> Vec<Options> {
        let alphabet = |field: &Field| only(field.id, Demand::Alphabet(characters.into()));
        let named = variable.map(|variable| self.fields(variable)).unwrap_or_default();
        if !named.is_empty() {
            return named
                .into_iter()
                .map(|field| if field.kind == Kind::Text { alphabet(field) } else { Vec::new() })
                .collect();
        }
        let Ok(allowed) = crate::lower::characters(&characters.replace(' ', "").into()) else {
            return Vec::new();
        };
        let fits = |field: &&Field| {
            field.kind == Kind::Text
                && field
                    .tokens()
                    .all(|token| token.text.bytes().all(|byte| allowed.contains(&byte)))
        };
        self.model.fields.iter().filter(fits).map(alphabet).collect()
    }

    /// For a fact about the elements of an array or a column.
    fn on_sequences(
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

    fn permutation(&self, field: &Field, is_from_zero: bool) -> Options {
        if field.is_array() && field.kind == Kind::Integer {
            return [is_from_zero, !is_from_zero]
                .map(|is_from_zero| vec![(field.id, Demand::Permutation { is_from_zero })])
                .into();
        }
        self.on_column(field, Expr::call(Function::Permutation, [field.name.as_str()]))
    }

    fn sorted(&self, field: &Field, order: Order, is_strict: bool) -> Options {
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
        self.on_column(field, formula::compare(element(low), operator, element(high)))
    }

    fn distinct(&self, variables: &[Variable]) -> Vec<Options> {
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
        let fields = named.concat();
        let is_sequence = |field: &&Field| field.is_array() || self.model.is_column(field);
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
                let condition = formula::compare(
                    earlier.name.as_str().into(),
                    Operator::Unequal,
                    later.name.as_str().into(),
                );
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

    fn distinct_tuples(&self, fields: &[&Field]) -> Options {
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
            [array] if array.is_array() => Demand::Distinct,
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

    /// A tree is given by its edges, or by a parent that comes before each vertex.
    fn tree(&self) -> Vec<Options> {
        let has_position = |field: &Field| {
            bounds::limits(self.rules, field, Side::Upper)
                .iter()
                .any(|limit| formula::names(limit) == ["i"])
        };
        if edges::all(self.model, self.rules).any(|edges| edges.is_tree)
            || self.model.fields.iter().any(has_position)
        {
            return vec![vec![Vec::new()]];
        }
        Vec::new()
    }

    fn graph(&self, property: Option<GraphProperty>) -> Vec<Options> {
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
