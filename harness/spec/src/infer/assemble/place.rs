//! Finds where each constraint of the statement belongs.

use super::model::{Field, Kind, Model, is_running};
use super::rule::{Demand, Options, Rule, demands, only};
use super::translate::{Spot, Translator};
use super::{bounds, digits, edges, strings};
use crate::infer::formula;
use crate::infer::layout::{Label, Shape};
use crate::infer::sample::Token;
use crate::statement::{Bound, Constraint, Fact, Unnamed, Variable};
use crate::syntax::{Expr, Filter, Function, GraphProperty, Operator};

pub struct Placer<'a> {
    pub model: &'a Model<'a>,
    pub rules: &'a [Rule],
    /// The index of the constraint's sentence in the input section.
    pub sentence: Option<usize>,
    pub text: &'a str,
    /// The tag of the only kind of query that it speaks of.
    kind: Option<&'a str>,
}

/// Facts are laid in this order, because the later ones depend on the earlier.
pub fn rank(fact: &Fact) -> u8 {
    match fact {
        Fact::Graph(GraphProperty::Directed) | Fact::OneOf { .. } => 0,
        Fact::Alphabet { variable: None, .. } | Fact::Size { variable: None, .. } => 2,
        Fact::Bound { .. } | Fact::Size { .. } | Fact::Alphabet { .. } => 1,
        Fact::Graph(GraphProperty::Loops) => 4,
        _ => 3,
    }
}

/// The options for each place where the constraint must hold, or `None` if it has no place.
pub fn places(model: &Model, rules: &[Rule], constraint: &Constraint) -> Option<Vec<Options>> {
    let placer = Placer::of(model, rules, constraint);
    let places = match &constraint.fact {
        Fact::Bound { variable, bound } => placer.bound(variable, bound),
        Fact::Size { variable, bound } => placer.size(variable.as_ref(), bound),
        Fact::Condition(condition) => bounds::condition(&placer, condition),
        Fact::Total { term, limit } => bounds::total(model, rules, term, limit),
        Fact::OneOf { variable, .. } if placer.is_tag(variable) => vec![vec![Vec::new()]],
        Fact::OneOf { variable, values }
            if let Some(value) = extra_value(model, constraint, variable, values) =>
        {
            placer.each(variable, |field| placer.on_value(field, Demand::Besides(value)))
        }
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
        Fact::Spelling { variable, spelling } => placer.spelling(variable.as_ref(), spelling),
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
        Fact::MostCases(limit) => super::cases::places(model, limit),
        Fact::Tree => placer.tree(),
        Fact::Graph(property) => placer.graph(Some(*property)),
        Fact::NoLoops => placer.graph(None),
    };
    (!places.is_empty()).then_some(places)
}

/// Whether a bound that holds for one kind of query falls on no field of another.
pub fn is_on_own_branch(model: &Model, constraint: &Constraint) -> bool {
    let (Fact::Bound { variable, .. }, Some(kind)) = (&constraint.fact, &constraint.query_kind)
    else {
        return false;
    };
    let fields = Placer::of(model, &[], constraint).fields(variable);
    fields.iter().all(|field| model.layout.tag(field.block()) == Some(kind))
}

/// In `a = -1 or 1 <= a <= n`, one sentence gives both a value and bounds that leave it out.
fn extra_value(
    model: &Model,
    constraint: &Constraint,
    variable: &Variable,
    values: &[String],
) -> Option<i64> {
    let is_bound = |other: &Constraint| {
        other.sentence == constraint.sentence
            && matches!(&other.fact, Fact::Bound { variable: own, .. } if own == variable)
    };
    let [value] = values else { return None };
    value.parse().ok().filter(|_| model.reading.constraints.iter().any(is_bound))
}

impl<'a> Placer<'a> {
    pub fn new(model: &'a Model<'a>, rules: &'a [Rule], text: &'a str) -> Self {
        let sentence = model.reading.input.iter().position(|sentence| sentence == text);
        Self { model, rules, sentence, text, kind: None }
    }

    /// Where kinds of query share a name and each has its own bounds, a bound stays with its kind.
    fn of(model: &'a Model<'a>, rules: &'a [Rule], constraint: &'a Constraint) -> Self {
        let has_rival = |other: &Constraint| {
            matches!((&constraint.fact, &other.fact),
                (Fact::Bound { variable, .. }, Fact::Bound { variable: same, .. }) if variable == same)
                && other.query_kind.is_some()
                && other.query_kind != constraint.query_kind
        };
        // Where the tags start at 0, "the second kind" need not be 2.
        let is_from_zero = model.fields.iter().any(|it| model.layout.tag(it.block()) == Some("0"));
        let is_own = !is_from_zero && model.reading.constraints.iter().any(has_rival);
        let kind = constraint.query_kind.as_deref().filter(|_| is_own);
        Self { kind, ..Self::new(model, rules, &constraint.sentence) }
    }

    pub fn translator<'m>(&'m self, anchor: &'m Field, spot: Spot) -> Translator<'m> {
        Translator::new(self.model, anchor, spot).in_sentence(self.sentence)
    }

    /// What was read of the sentence.
    pub fn laid(&self) -> impl Iterator<Item = &Demand> {
        let is_own = |index: usize| self.model.reading.constraints[index].sentence == self.text;
        let rules = self.rules.iter().filter(move |it| it.origin.constraint().is_some_and(is_own));
        rules.map(|rule| &rule.demand)
    }

    /// Whether the field's name is in the sentence. `a` counts only with a subscript.
    pub fn names(&self, field: &Field) -> bool {
        let Some(label) = field.label else { return false };
        let mut words = self.text.split(|it: char| !it.is_alphanumeric() && !"_-'".contains(it));
        words.any(|word| match word.split_once('_') {
            Some((base, _)) => base == label.base,
            None => word == label.base && !word.eq_ignore_ascii_case("a") && !word.is_empty(),
        })
    }

    /// Whether the sentence has one of these words or phrases, or its plural.
    pub fn says(&self, phrases: &[&str]) -> bool {
        let words = self.text.split(|it: char| !it.is_alphanumeric() && !"-'".contains(it));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let text = format!(" {} ", words.join(" ").to_lowercase());
        let has = |phrase| ["", "s"].iter().any(|end| text.contains(&format!(" {phrase}{end} ")));
        phrases.iter().any(has)
    }

    /// Of several fields with one name, a sentence that introduces some speaks of those alone.
    pub fn fields(&self, variable: &Variable) -> Vec<&'a Field<'a>> {
        if let Some(subject) = Unnamed::called(&variable.name) {
            return self.unnamed(subject);
        }
        let mut fields: Vec<_> =
            self.model.fields.iter().filter(|field| field.answers_to(variable)).collect();
        // A statement may slip from `n` to `N`, or from `s'` to `s`.
        if fields.is_empty() && !self.model.has_name(&variable.name) && !is_running(&variable.name)
        {
            let bare = |name: &str| name.trim_end_matches('\'').to_lowercase();
            let is_alike = |field: &&Field| {
                field.label.is_some_and(|label| {
                    bare(&label.base) == bare(&variable.name)
                        && label.is_indexed != variable.indices.is_empty()
                }) && !edges::is_bounded(self.model, field)
            };
            return self.model.fields.iter().filter(is_alike).collect();
        }
        // `S_x` is no row of the grid `S`, if the input has a number of that name.
        let is_exact = |field: &&Field| field.label.is_some_and(|it| it.suffix == variable.indices);
        if !variable.indices.is_empty() && fields.iter().any(is_exact) {
            fields.retain(is_exact);
        }
        let is_of_kind = |field: &&Field| self.model.layout.tag(field.block()) == self.kind;
        if self.kind.is_some() && fields.iter().any(is_of_kind) {
            fields.retain(is_of_kind);
        }
        // Where there are both `n` and `n_1`, the plain name means only the first.
        let is_plain =
            |field: &&Field| field.label.is_some_and(|it| it.suffix.is_empty() && !it.is_indexed);
        if variable.indices.is_empty() && fields.iter().any(is_plain) {
            fields.retain(|field| field.label.is_some_and(|label| label.suffix.is_empty()));
        }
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
        let is_alike = |field: &&Field| {
            field.label.is_some_and(|label| label.is_indexed != variable.indices.is_empty())
        };
        let is_outer = |field: &Field| field.path.len() == 1 && !field.is_array();
        // Where there are both `n` and `n_i`, each means its own.
        if fields.iter().any(is_alike)
            && fields.iter().any(|field| is_outer(field))
            && fields.iter().all(|field| field.label.is_some_and(|label| label.suffix.is_empty()))
        {
            fields.retain(is_alike);
        }
        fields
    }

    /// The kinds of query that the samples show are within any bounds on their tag.
    fn is_tag(&self, variable: &Variable) -> bool {
        let tags = self.model.layout.fields.iter().filter(|field| field.is_tag());
        tags.flat_map(|tag| &tag.label).any(|label| label.base == variable.name)
    }

    pub fn each(&self, variable: &Variable, options: impl Fn(&Field) -> Options) -> Vec<Options> {
        self.fields(variable).into_iter().map(options).collect()
    }

    /// The fields that a sentence with no variable may speak of, the likeliest first: those that
    /// it introduces, then those before it, the latest first.
    pub fn nearest(&self, is_fit: impl Fn(&Field) -> bool) -> Vec<&'a Field<'a>> {
        let mut fields: Vec<_> = self.model.fields.iter().filter(|field| is_fit(field)).collect();
        fields.sort_by_key(|field| self.distance(field).unwrap_or(usize::MAX));
        fields
    }

    /// How many sentences before this one the field was introduced.
    pub fn distance(&self, field: &Field) -> Option<usize> {
        self.sentence?.checked_sub(self.model.sentence(field)?)
    }

    pub fn introduces(&self, field: &Field) -> bool {
        self.distance(field) == Some(0)
    }

    fn bound(&self, variable: &Variable, bound: &Bound) -> Vec<Options> {
        let (fields, subject) = (self.fields(variable), variable.to_expr());
        let is_index = |name: &str| {
            is_running(name) && self.model.fields.iter().all(|field| field.name != name)
        };
        if fields.is_empty() {
            if is_index(&variable.name) || self.is_tag(variable) {
                return vec![vec![Vec::new()]];
            }
            if let Some((string, offset)) = strings::with_length(self.model, &variable.name) {
                if self.is_mirrored(string, &bound.limit) {
                    return vec![vec![Vec::new()]];
                }
                let limit = formula::plus(&bound.limit, offset);
                return vec![self.length(string, &Bound { limit, ..bound.clone() })];
            }
            // It may be one element, as in `a_1 >= 1`.
            return bounds::condition(self, &bound.comparison(subject));
        }
        let place = |field: &Field| {
            // `n/2 <= k <= n` also bounds n by n/2, which follows from the bounds of k.
            let is_circular = variable.indices.is_empty()
                && formula::names(&bound.limit) == [&variable.name]
                && !matches!(bound.limit, Expr::Element(..));
            // So does `1 <= j <= n`, where `j` runs through something else.
            let is_quantifier = matches!(&bound.limit, Expr::Name(name)
                if name != "i" && is_index(name) && !self.model.has_name(name)
                    && !variable.indices.contains(name));
            if is_circular || is_quantifier || self.is_mirrored(field, &bound.limit) {
                vec![vec![Vec::new()]]
            } else if field.kind == Kind::Text
                && variable.indices.is_empty()
                && field.tokens().all(Token::is_word)
            {
                // "A sequence of n letters" has its length for a name.
                self.size(Some(variable), bound)
            } else if field.kind == Kind::Text
                && (variable.indices.is_empty() || self.model.is_column(field))
                && let Some(base) = self.model.base(field)
            {
                vec![digits::spelled(field, base, bound)]
            } else if field.kind == Kind::Text {
                vec![self.digits(field, bound)]
            } else {
                bounds::bound(self, field, &subject, bound)
            }
        };
        fields.into_iter().flat_map(place).collect()
    }

    /// Whether the limit is a variable that is read later, and has the same bound the other way round.
    pub fn is_mirrored(&self, field: &Field, limit: &Expr) -> bool {
        let names_field = |name: &&str| {
            field.label.is_some_and(|label| label.base == *name)
                || strings::with_length(self.model, name).is_some_and(|it| it.0.id == field.id)
        };
        let is_mirror = |constraint: &Constraint| {
            let (variable, bound, subject) = match &constraint.fact {
                Fact::Bound { variable, bound } => (variable, bound, variable.to_expr()),
                Fact::Size { variable: Some(variable), bound } => {
                    (variable, bound, Expr::call(Function::Abs, [variable.to_expr()]))
                }
                _ => return false,
            };
            subject == *limit
                && self.model.fields[field.order + 1..]
                    .iter()
                    .any(|later| later.answers_to(variable))
                && formula::names(&bound.limit).iter().any(names_field)
        };
        (*limit == "i".into() || self.translator(field, Spot::Range).expr(limit).is_none())
            && self.model.reading.constraints.iter().any(is_mirror)
    }

    fn one_of(&self, variable: &Variable, values: &[String]) -> Vec<Options> {
        if self.fields(variable).is_empty()
            && let [value] = values
        {
            let value =
                value.parse::<i64>().map_or_else(|_| Expr::Quoted(value.clone()), Expr::from);
            return bounds::condition(
                self,
                &Expr::compare(variable.to_expr(), Operator::Equal, value),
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
    pub fn on_value(&self, field: &Field, demand: Demand) -> Options {
        if edges::with_end(self.model, self.rules, field).is_some() {
            Vec::new()
        } else {
            only(field.id, demand)
        }
    }

    fn filter(&self, field: &Field, filter: &Filter) -> Options {
        let filter = match filter {
            Filter::MultipleOf(step) => self
                .translator(field, Spot::Range)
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
}
