//! Writes the spec that a format and its rules amount to.

use super::edges::{self, Edges};
use super::fields::{FieldWriter, single};
use super::model::{Field, Kind, Model};
use super::rule::{Demand, Rule, demands};
use crate::infer::formula;
use crate::infer::layout::{BlockId, Count, FieldId, Node, ROOT, Shape};
use crate::syntax::{
    self, Branch, Expr, FieldKind, Graph, Grid, Label, Line, Range, Repeat, RepeatCount, Statement,
    Tree,
};

struct Writer<'a> {
    model: &'a Model<'a>,
    rules: &'a [Rule],
}

pub fn tree(model: &Model, rules: &[Rule]) -> Tree {
    let mut lines = Writer { model, rules }.block(ROOT);
    let doubt = match model.format {
        format if format.is_in_doubt => Some("guess: the format; another fits as well"),
        format if !format.is_stated => Some("guess: the format, from the samples"),
        _ => None,
    };
    if let Some(first) = lines.first_mut() {
        first.comments_above.extend(doubt.map(Into::into));
    }
    Tree { lines, closing_comments: Vec::new() }
}

impl Writer<'_> {
    fn block(&self, block: BlockId) -> Vec<Line> {
        let is_spaced = self.model.layout.blocks[block].starts_with_blank;
        let mut lines = Vec::from_iter(is_spaced.then(|| Statement::Blank.into()));
        for (index, node) in self.model.layout.blocks[block].nodes.iter().enumerate() {
            lines.push(match node {
                Node::Line(fields) => self.line(fields),
                Node::Repeat(count, body) => self.repetition(count, *body),
                Node::Either(branches) if branches.len() == 1 => self.block(branches[0]).remove(0),
                Node::Either(branches) => {
                    let branch = |&branch| Branch {
                        is_required: super::unnamed::is_required(self.model, self.rules, branch),
                        body: self.block(branch),
                    };
                    Statement::Either(branches.iter().map(branch).collect()).into()
                }
            });
            lines.extend(self.conditions((block, index)));
        }
        lines
    }

    /// The `require` and `sum` lines that belong below a node.
    fn conditions(&self, node: (BlockId, usize)) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        for rule in self.rules {
            let (statement, steps_out) = match rule.demand.clone() {
                Demand::Require { condition, is_below_rows } => {
                    (Statement::Require(condition.into()), usize::from(is_below_rows))
                }
                Demand::Total { term, limit } => {
                    (Statement::Sum { term: term.into(), limit: limit.into() }, 0)
                }
                _ => continue,
            };
            let Some(field) = self.model.field(rule.field) else { continue };
            let place = field.path.iter().rev().nth(steps_out);
            if place == Some(&node) && lines.iter().all(|line| line.statement.node != statement) {
                let comment = rule
                    .origin
                    .is_guess()
                    .then(|| format!("guess: {}", rule.demand.describe(&field.name)));
                lines.push(Line { comment, ..statement.into() });
            }
        }
        lines
    }

    fn line(&self, ids: &[FieldId]) -> Line {
        let mut writer = FieldWriter::new(self.model, self.rules);
        let mut fields: Vec<syntax::Field> = Vec::new();
        for &id in ids {
            let Some(field) = self.model.field(id) else {
                fields.push(self.tag(id));
                continue;
            };
            let kind = writer.kind(field);
            match fields.last_mut() {
                Some(last)
                    if last.kind == kind
                        && matches!(kind, FieldKind::Number(_))
                        && !last.names.is_empty() =>
                {
                    last.names.push(field.name.clone());
                }
                _ => fields.push(syntax::Field::named(&field.name, kind)),
            }
        }
        let mut statement = Statement::Fields(fields.into_iter().map(Into::into).collect());
        if let [id] = *ids
            && let Some(Field { kind: Kind::Text, shape: Shape::Array(size), .. }) =
                self.model.field(id)
        {
            let is_distinct = demands(self.rules, id).any(|demand| *demand == Demand::Distinct);
            let words =
                repeat(RepeatCount::Exactly(self.model.expr(size).into()), vec![statement.into()]);
            statement = Statement::Repeat(Repeat { is_inline: true, is_distinct, ..words });
        }
        Line { comment: writer.comment(), ..statement.into() }
    }

    fn tag(&self, id: FieldId) -> syntax::Field {
        let text = match &self.model.layout.fields[id].shape {
            Shape::Tag(text) => text.as_str(),
            _ => "",
        };
        let number =
            text.parse::<i64>().map(|value| FieldKind::Number(single(value.into()).into()));
        syntax::Field {
            names: Vec::new(),
            kind: number.unwrap_or_else(|_| FieldKind::Word(vec![text.into()])),
        }
    }

    fn repetition(&self, count: &Count, body: BlockId) -> Line {
        let own: Vec<_> = self.model.fields.iter().filter(|field| field.block() == body).collect();
        let keys = own.iter().flat_map(|field| demands(self.rules, field.id)).find_map(|demand| {
            match demand {
                Demand::DistinctRows(keys) => Some(keys.clone()),
                _ => None,
            }
        });
        let (count, comment) = match count {
            Count::Exactly(size) => {
                let count = self.model.expr(size);
                if let Some(edges) =
                    edges::all(self.model, self.rules).find(|edges| edges.ends[0].block() == body)
                {
                    return self.graph(&edges, count, &own[2..]);
                }
                if let [row] = own[..]
                    && keys.is_none()
                    && let Some(grid) = self.grid(row, &count)
                {
                    return grid;
                }
                (RepeatCount::Exactly(count.into()), None)
            }
            Count::Until(terminator) => {
                let stated = super::cases::most(self.model, body);
                let high = stated.cloned().unwrap_or(self.model.most_rows[body].into());
                let (low, high) = (Expr::from(1).into(), high.into());
                (
                    RepeatCount::Until { low, high, terminator: terminator.clone() },
                    stated.is_none().then(|| "guess: the number of cases".into()),
                )
            }
        };
        let rows = Repeat {
            is_cases: self.model.cases() == Some(body),
            is_distinct: keys.is_some(),
            keys: keys
                .filter(|keys| keys.len() < own.len())
                .into_iter()
                .flatten()
                .map(Into::into)
                .collect(),
            ..repeat(count, self.block(body))
        };
        Line { comment, ..Statement::Repeat(rows).into() }
    }

    fn graph(&self, edges: &Edges, count: Expr, labels: &[&Field]) -> Line {
        let mut writer = FieldWriter::new(self.model, self.rules);
        let first = edges.ends[0];
        writer.note_guessed_rules(first);
        let has = |&property: &_| {
            demands(self.rules, first.id).any(|demand| *demand == Demand::Property(property))
        };
        let graph = Graph {
            vertices: edges.vertices.clone().into(),
            edges: (!edges.is_tree).then(|| count.into()),
            properties: syntax::GraphProperty::ALL.into_iter().filter(has).collect(),
            is_from_zero: edges.is_from_zero,
            labels: labels
                .iter()
                .map(|field| Label { name: Some(field.name.clone()), values: writer.values(field) })
                .collect(),
        };
        Line { comment: writer.comment(), ..Statement::Graph(graph).into() }
    }

    /// Rows that are one string each, all as long, unless a condition needs their name.
    fn grid(&self, row: &Field, height: &Expr) -> Option<Line> {
        let is_named = self.rules.iter().any(|rule| match &rule.demand {
            Demand::Require { condition: expr, .. } | Demand::Total { term: expr, .. } => {
                formula::names(expr).contains(&row.name.as_str())
            }
            _ => false,
        });
        let is_whole_row = self.model.layout.blocks[row.block()].nodes.len() == 1
            && self.model.is_column(row) | row.is_array();
        if is_named || !is_whole_row || row.kind != Kind::Text || *row.shape == Shape::RestOfLine {
            return None;
        }
        let mut writer = FieldWriter::new(self.model, self.rules);
        let (width, cells) = match (writer.kind(row), row.shape) {
            (
                FieldKind::String { length: Range { low, high: None }, cells },
                Shape::Array(size),
            ) if low.node == 1.into() => (self.model.expr(size), cells),
            (FieldKind::Characters(mut sets), Shape::Array(size)) => {
                (self.model.expr(size), syntax::Cells { alphabet: sets.pop(), marks: Vec::new() })
            }
            (
                FieldKind::String { length: Range { low, high: None }, cells },
                Shape::Token | Shape::Joined(_),
            ) => (low.node, cells),
            _ => return None,
        };
        let is_rectangle = !formula::names(&width).contains(&"i");
        let grid = Grid {
            sides: vec![height.clone().into(), width.into()],
            is_spaced: row.is_array(),
            cells,
        };
        let comment = writer
            .comment()
            .map(|comment| comment.replace(&format!("of {}", row.name), "of the rows"));
        is_rectangle.then(|| Line { comment, ..Statement::Grid(grid).into() })
    }
}

fn repeat(count: RepeatCount, body: Vec<Line>) -> Repeat {
    Repeat { is_cases: false, count, is_distinct: false, keys: Vec::new(), is_inline: false, body }
}
