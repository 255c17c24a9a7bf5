//! What is known of each field before any constraint: its name, its type and its samples.

use crate::infer::fit::{self, Scope, Sighting};
use crate::infer::format::Format;
use crate::infer::formula;
use crate::infer::layout::{BlockId, Count, FieldId, Label, Layout, Node, Path, Shape, Size};
use crate::infer::sample::{Sample, Token};
use crate::statement::{Reading, Variable};
use crate::syntax::Expr;

/// Names that mean something else in a spec.
const RESERVED: &[&str] = &[
    "i", "j", "in", "and", "or", "not", "with", "cases", "repeat", "either", "grid", "tree",
    "graph", "blank", "require", "sum", "inline",
];

pub struct Model<'a> {
    pub format: &'a Format,
    pub layout: &'a Layout,
    pub reading: &'a Reading,
    /// In the order of the spec, without tags.
    pub fields: Vec<Field<'a>>,
    /// For each block, the most times that a sample repeats it.
    pub most_rows: Vec<i64>,
    purpose: Purpose,
}

/// What the spec is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Generating,
    /// The caller then checks that the rows are cases, by running the solution on some of them.
    Splitting,
}

pub struct Field<'a> {
    pub id: FieldId,
    /// Its index in [`Model::fields`].
    pub order: usize,
    pub name: String,
    pub label: Option<&'a Label>,
    pub shape: &'a Shape,
    pub path: Path,
    pub kind: Kind,
    pub evidence: Evidence<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Integer,
    Real { decimals: u32, is_guess: bool },
    Text,
}

/// What the samples show of a field.
#[derive(Clone, Default)]
pub struct Evidence<'a> {
    /// Its tokens, each time that it is read.
    pub sightings: Vec<Vec<Token<'a>>>,
    /// The earlier integers that always equal its number of characters.
    pub lengths: Vec<FieldId>,
}

impl<'a> Model<'a> {
    pub fn new(
        format: &'a Format,
        reading: &'a Reading,
        samples: &[Sample<'a>],
        purpose: Purpose,
    ) -> Self {
        let layout = &format.layout;
        let mut evidence = vec![Evidence::default(); layout.fields.len()];
        let mut most_rows = vec![0; layout.blocks.len()];
        for sample in samples {
            // The search has seen that it fits.
            let _ = fit::read(layout, sample, |sighting| match sighting {
                Sighting::Field(field, tokens, scope) => evidence[field].add(tokens, scope),
                Sighting::Row(..) => {}
                Sighting::Rows(block, rows) => most_rows[block] = rows.max(most_rows[block]),
            });
        }
        let strings = evidence
            .iter()
            .filter(|seen| seen.sightings.iter().flatten().any(|token| token.text.len() > 2));
        let widths: Vec<_> = strings.flat_map(|seen| seen.lengths.clone()).collect();
        let mut model = Self { format, layout, reading, fields: Vec::new(), most_rows, purpose };
        let paths = layout.paths().into_iter().filter(|(id, _)| !layout.fields[*id].is_tag());
        for (order, (id, path)) in paths.enumerate() {
            let (label, shape) = (layout.fields[id].label.as_ref(), &layout.fields[id].shape);
            let evidence = std::mem::take(&mut evidence[id]);
            let mut field = Field {
                id,
                order,
                name: String::new(),
                label,
                shape,
                path,
                kind: Kind::Integer,
                evidence,
            };
            field.kind = model.kind(&field);
            field.name = model.free_name(&field, layout.is_size(id) || widths.contains(&id));
            model.fields.push(field);
        }
        model
    }

    /// `None` for a tag.
    pub fn field(&self, id: FieldId) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.id == id)
    }

    pub fn expr(&self, size: &Size) -> Expr {
        size.to_expr(&|id| self.field(id).map(|field| field.name.clone()).unwrap_or_default())
    }

    /// The single integers that a bound of the field can name.
    pub fn integers_above<'m>(
        &'m self,
        field: &'m Field,
    ) -> impl DoubleEndedIterator<Item = &'m Field<'a>> {
        self.fields[..field.order]
            .iter()
            .filter(|other| other.is_integer() && other.is_open_at(field))
    }

    /// The sentence of the input section that introduces it. One that the statement does not name
    /// belongs to the next sentence that speaks of a line.
    pub fn sentence(&self, field: &Field) -> Option<usize> {
        let stated = |field: &Field| field.label.and_then(|label| label.sentence);
        stated(field).or_else(|| {
            let above = self.fields[..field.order].last()?;
            let mut own = self.sentence(above)?;
            if above.path != field.path {
                let goes_on = |text: &String| ["line", "follow"].iter().any(|it| text.contains(it));
                own += 1 + self.reading.input[own + 1..].iter().position(goes_on).unwrap_or(0);
            }
            let next = self.fields[field.order..].iter().find_map(stated);
            Some(own.min(next.unwrap_or(self.reading.input.len() - 1)))
        })
    }

    /// The sentences from the one that introduces it to the one that introduces another field.
    pub fn description(&self, field: &Field) -> String {
        let Some(start) = self.sentence(field) else { return String::new() };
        let mut later = self.fields[field.order..].iter().filter_map(|it| self.sentence(it));
        let end = later.find(|&end| end > start).unwrap_or(self.reading.input.len());
        self.reading.input[start..end].join(" ")
    }

    /// Whether an expression in the spec's names may stand in the field's range.
    pub fn is_known_at(&self, expr: &Expr, field: &Field) -> bool {
        let is_above = |name: &str| self.integers_above(field).any(|above| above.name == name);
        formula::names(expr).into_iter().all(is_above)
    }

    /// Whether some field has this name in the statement.
    pub fn has_name(&self, name: &str) -> bool {
        self.fields.iter().filter_map(|field| field.label).any(|label| label.base == name)
    }

    /// The fields on the same line.
    pub fn line<'m>(&'m self, field: &'m Field) -> impl Iterator<Item = &'m Field<'a>> {
        self.fields.iter().filter(|other| other.path == field.path)
    }

    /// Whether the field stands directly in a repeated block.
    pub fn is_in_rows(&self, field: &Field) -> bool {
        matches!(field.path[..], [.., outer, _] if matches!(self.layout.node(outer), Node::Repeat(..)))
    }

    /// Whether it stands directly in a repetition that is not that of the test cases.
    pub fn is_in_table(&self, field: &Field) -> bool {
        self.is_in_rows(field) && Some(field.block()) != self.cases()
    }

    /// Whether it is a single value in a table.
    pub fn is_column(&self, field: &Field) -> bool {
        !field.is_array() && self.is_in_table(field)
    }

    /// The block of a test case, if the input is a series of independent ones.
    pub fn cases(&self) -> Option<BlockId> {
        let body = match &self.layout.blocks[0].nodes[..] {
            [Node::Repeat(Count::Until(_), body)] => return Some(*body),
            [Node::Line(count), Node::Repeat(_, body)] if count.len() == 1 => *body,
            _ => return None,
        };
        let Reading { input, formats, .. } = self.reading;
        let speaks_of_cases = |text: &String| {
            let is_about_cases = |word: &str| {
                ["test", "cases", "case_", "dataset", "sets", "independent"]
                    .iter()
                    .any(|start| word.starts_with(start))
            };
            text.to_lowercase().split(' ').any(is_about_cases)
        };
        let is_called_t = self.layout.fields[0]
            .label
            .as_ref()
            .is_some_and(|label| label.base.eq_ignore_ascii_case("t"));
        let is_cases = if input.is_empty() && formats.is_empty() {
            self.purpose == Purpose::Splitting || self.layout.blocks[body].nodes.len() > 1
        } else {
            // With nothing before them to change, queries of several lines stand alone.
            let are_queries = self.layout.blocks[body].nodes.len() > 1
                && input.first().is_some_and(|text| text.contains("queries"));
            is_called_t
                || are_queries
                || input.iter().chain(formats.iter().flatten()).any(speaks_of_cases)
        };
        is_cases.then_some(body)
    }

    pub fn is_case_count(&self, field: &Field) -> bool {
        field.path.len() == 1 && self.cases().is_some()
    }

    /// Those for a field that the statement does not name.
    fn usual_names(&self, field: &Field, is_size: bool) -> Vec<String> {
        let letters = match field.kind {
            Kind::Text => "swc",
            _ if self.is_case_count(field) => "t",
            _ if is_size => "nmkq",
            _ if field.is_array() => "abcd",
            _ => "xyzwuvpr",
        };
        let labels = || self.layout.fields.iter().flat_map(|field| &field.label);
        let is_unused = |name: &String| labels().all(|label| label.base != *name);
        letters.chars().map(String::from).filter(is_unused).chain(["value".into()]).collect()
    }

    /// The statement's name if it has one. Only different kinds of query share a name.
    fn free_name(&self, field: &Field, is_size: bool) -> String {
        let in_branch = |field: &Field| self.layout.tag(field.block()).is_some();
        let is_free = |name: &String| {
            let clashes = |other: &Field| {
                other.name == *name && !(in_branch(other) && other.path != field.path)
            };
            !RESERVED.contains(&name.as_str()) && !self.fields.iter().any(clashes)
        };
        let is_kept = |c: &char| c.is_ascii_alphanumeric() || *c == '_';
        let stated = field.label.filter(|label| !label.base.is_empty());
        let stems = stated.map_or_else(
            || self.usual_names(field, is_size),
            |label| vec![label.text().chars().filter(is_kept).collect()],
        );
        let numbered = (2..).map(|number| format!("{}{number}", stems[0]));
        stems.iter().cloned().chain(numbered).find(is_free).unwrap_or_default()
    }
}

impl<'a> Field<'a> {
    pub fn tokens(&self) -> impl Iterator<Item = &Token<'a>> {
        self.evidence.sightings.iter().flatten()
    }

    pub fn integers(&self) -> impl Iterator<Item = i64> {
        self.tokens().filter_map(|token| token.integer)
    }

    pub fn block(&self) -> BlockId {
        self.path[self.path.len() - 1].0
    }

    pub fn is_array(&self) -> bool {
        matches!(self.shape, Shape::Array(_))
    }

    /// A single one.
    pub fn is_integer(&self) -> bool {
        self.kind == Kind::Integer && !self.is_array()
    }

    /// Whether its block is still being read at the other field.
    pub fn is_open_at(&self, other: &Field) -> bool {
        other.path.iter().any(|&(block, _)| block == self.block())
    }

    pub fn first_index(&self) -> i64 {
        self.label.map_or(1, |label| label.first_index)
    }

    /// `a_i` stands for `a`, and for each of `a_1` and `a_2`; `a_2` does not stand for `a_1`.
    pub fn answers_to(&self, variable: &Variable) -> bool {
        let Some(label) = self.label else { return false };
        if label.is_written_as(&variable.name, &variable.indices) {
            return true;
        }
        if label.text() == variable.name {
            // `a_p` is any element, but `a_n` may be the last.
            let is_any =
                |index: &str| label.is_indexed && ["p", "q", "t", "v", "x"].contains(&index);
            return variable.indices.iter().all(|index| is_running(index) || is_any(index));
        }
        let fixed: Vec<_> = variable.indices.iter().filter(|index| !is_running(index)).collect();
        label.base == variable.name
            && (fixed.iter().all(|index| label.suffix.contains(index))
                && (fixed.len() < 2 || fixed.iter().copied().eq(&label.suffix)))
    }
}

/// Whether an index stands for every position.
pub fn is_running(index: &str) -> bool {
    ["i", "j", "k", "ij"].contains(&index)
}

impl<'a> Evidence<'a> {
    fn add(&mut self, tokens: &[Token<'a>], scope: &Scope) {
        if self.sightings.is_empty() {
            self.lengths = (0..scope.values.len()).collect();
        }
        let is_length =
            |value: Option<i64>| tokens.iter().all(|token| value == Some(token.text.len() as i64));
        self.lengths.retain(|&field| is_length(scope.values[field]));
        self.sightings.push(tokens.to_vec());
    }
}
