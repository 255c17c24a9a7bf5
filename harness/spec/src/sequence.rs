//! What has elements: an array, a string, a grid, a field of repeated rows, or a label of edges.

use std::sync::Arc;

use crate::document::Value;
use crate::expr::{Expr, Range, Variable};
use crate::lower::{Meaning, Purpose};
use crate::scope::{Fault, Scope};
use crate::step::Block;
use crate::syntax::Order;

/// The indices of an element, from 0. The second is 0 where there is only one.
pub type Cell = [usize; 2];

#[derive(Clone, Debug)]
pub struct Sequence {
    /// The step that holds it.
    pub variable: Variable,
    /// The least and the most that an element can be.
    pub interval: (i128, i128),
    pub elements: Elements,
}

/// What a construct tells of the elements that it holds.
#[derive(Clone, Debug)]
pub struct Elements {
    pub name: String,
    pub layout: Layout,
    pub domain: Domain,
    pub is_distinct: bool,
    pub order: Option<Order>,
    /// For a field of repeated rows, what else must hold of the row.
    pub row: Arc<Row>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    /// An array or a string.
    Line,
    Grid,
    /// The number or the character in this slot of each row.
    Column(usize),
    /// The array or the string in this slot of each row.
    Matrix(usize),
    /// One of so many numbers on each edge.
    Label {
        offset: usize,
        count: usize,
    },
}

#[derive(Clone, Debug)]
pub enum Domain {
    Numbers(Range),
    /// As an element, a character is its code. Those that are `counted` have a `with`.
    Characters {
        all: Vec<u8>,
        counted: Vec<u8>,
    },
    /// Others depend on it, as on a length, so it cannot be changed afterwards.
    Fixed(Range),
}

#[derive(Debug, Default)]
pub struct Row {
    /// The slot and the range of each single number.
    pub numbers: Vec<(usize, Range)>,
    pub conditions: Vec<Expr>,
}

/// `a[i]` or `row[i][j]`
#[derive(Debug)]
pub struct Element {
    pub sequence: Arc<Sequence>,
    pub indices: Vec<Expr>,
}

/// The sequences that the fields of a block form when it is repeated.
pub fn columns(body: &Block) -> Vec<Elements> {
    let (mut row, mut columns) = (Row::default(), Vec::new());
    for (slot, step) in body.0.iter().enumerate() {
        row.conditions.extend(step.construct.requirement().cloned());
        if let Meaning::Number(range) = step.construct.meaning() {
            let is_free = step.purpose == Purpose::Value;
            row.numbers.extend(is_free.then(|| (slot, range.clone())));
            let domain = if is_free { Domain::Numbers(range) } else { Domain::Fixed(range) };
            columns.push(Elements::new(&step.name, Layout::Column(slot), domain));
        }
        if let Meaning::Word(parts) = step.construct.meaning()
            && let [choices] = &parts[..]
            && choices.iter().all(|choice| choice.len() == 1)
        {
            let domain = Domain::Characters { all: choices.concat(), counted: Vec::new() };
            columns.push(Elements::new(&step.name, Layout::Column(slot), domain));
        }
        let lines =
            step.construct.sequences(step).into_iter().filter(|inner| inner.layout == Layout::Line);
        columns
            .extend(lines.map(|line| Elements::new(&line.name, Layout::Matrix(slot), line.domain)));
    }
    let row = Arc::new(row);
    columns.into_iter().map(|column| Elements { row: row.clone(), ..column }).collect()
}

impl Elements {
    pub fn new(name: &str, layout: Layout, domain: Domain) -> Self {
        let (name, row) = (name.into(), Arc::default());
        Self { name, layout, domain, is_distinct: false, order: None, row }
    }
}

impl Row {
    /// Whether a row may be valid at one position and not at another.
    pub fn uses_position(&self) -> bool {
        self.numbers.iter().any(|(_, range)| range.uses_position())
            || self.conditions.iter().any(Expr::depends_on_position)
    }
}

impl Element {
    pub fn cell(&self, scope: &Scope) -> Result<Cell, Fault> {
        let mut cell = [0; 2];
        for (place, index) in cell.iter_mut().zip(&self.indices) {
            let index = scope.try_eval(index)?.saturating_sub(1);
            *place = index.try_into().map_err(|_| Fault::NoElement)?;
        }
        Ok(cell)
    }
}

impl Sequence {
    pub fn dimensions(&self) -> usize {
        1 + usize::from(matches!(self.elements.layout, Layout::Grid | Layout::Matrix(_)))
    }

    pub fn is_text(&self) -> bool {
        matches!(self.elements.domain, Domain::Characters { .. })
    }

    pub fn decimals(&self) -> u32 {
        match &self.elements.domain {
            Domain::Numbers(range) | Domain::Fixed(range) => range.decimals,
            Domain::Characters { .. } => 0,
        }
    }

    /// How far the first index goes.
    pub fn length(&self, scope: &Scope) -> Result<usize, Fault> {
        match scope.get(self.variable) {
            Some(Value::List(numbers)) => Ok(numbers.len()),
            Some(Value::Cells(board)) => Ok(board.sides[0]),
            Some(Value::Rows(rows)) => Ok(rows.len()),
            Some(Value::Graph(edges)) => Ok(edges.ends.len()),
            _ => Err(Fault::Undefined),
        }
    }

    /// How far the second index goes in this row.
    pub fn width(&self, scope: &Scope, row: usize) -> usize {
        match (self.elements.layout, scope.get(self.variable)) {
            (Layout::Grid, Some(Value::Cells(board))) => board.sides[1],
            (Layout::Matrix(slot), Some(Value::Rows(rows))) => {
                match rows.get(row).map(|row| &row[slot]) {
                    Some(Value::Cells(board)) => board.cells.len(),
                    other => other.map_or(0, |value| value.numbers().len()),
                }
            }
            _ => 1,
        }
    }

    pub fn cells(&self, scope: &Scope) -> Result<Vec<Cell>, Fault> {
        let row = |row| (0..self.width(scope, row)).map(move |column| [row, column]);
        let cells: Vec<Cell> = (0..self.length(scope)?).flat_map(row).collect();
        scope.visit(cells.len())?;
        Ok(cells)
    }

    pub fn values(&self, scope: &Scope) -> Result<Vec<i64>, Fault> {
        self.cells(scope)?.into_iter().map(|cell| self.get(scope, cell)).collect()
    }

    pub fn get(&self, scope: &Scope, cell: Cell) -> Result<i64, Fault> {
        let value = scope.get(self.variable).filter(|value| **value != Value::Nothing);
        let value = value.ok_or(Fault::Undefined)?;
        let found = self.locate(value, cell).and_then(|(slot, index)| {
            let value = match value {
                Value::Rows(rows) => &rows.get(cell[0])?[slot],
                _ => value,
            };
            match value {
                Value::Cells(board) => board.cells.get(index).map(|&byte| byte.into()),
                _ => value.numbers().get(index).copied(),
            }
        });
        let found = found.ok_or(Fault::NoElement)?;
        Ok(self.choices().map_or(found, |choices| choices[found as usize].into()))
    }

    /// For a column of single characters, each of which is held as its index among these.
    fn choices(&self) -> Option<&[u8]> {
        match (self.elements.layout, &self.elements.domain) {
            (Layout::Column(_), Domain::Characters { all, .. }) => Some(all),
            _ => None,
        }
    }

    /// Changes an element that exists.
    pub fn set(&self, scope: &mut Scope, cell: Cell, number: i64) {
        let choice =
            self.choices().and_then(|all| all.iter().position(|&code| i64::from(code) == number));
        let number = choice.map_or(number, |choice| choice as i64);
        let Some(value) = scope.get_mut(self.variable) else { return };
        let Some((slot, index)) = self.locate(value, cell) else { return };
        let value = match value {
            Value::Rows(rows) => &mut rows[cell[0]][slot],
            _ => value,
        };
        match value {
            Value::Number(old) => *old = number,
            Value::List(numbers) => numbers[index] = number,
            Value::Cells(board) => board.cells[index] = number as u8,
            Value::Graph(edges) => edges.labels[index] = number,
            _ => {}
        }
    }

    /// The slot in its row, if it lies in rows, and the index in the value that holds it.
    fn locate(&self, value: &Value, [row, column]: Cell) -> Option<(usize, usize)> {
        match (self.elements.layout, value) {
            (Layout::Grid, Value::Cells(board))
                if row < board.sides[0] && column < board.sides[1] =>
            {
                Some((0, row * board.sides[1] + column))
            }
            (Layout::Grid, _) => None,
            (Layout::Line, _) => Some((0, row)),
            (Layout::Column(slot) | Layout::Matrix(slot), _) => Some((slot, column)),
            (Layout::Label { offset, count }, _) => {
                Some((0, row.checked_mul(count)?.checked_add(offset)?))
            }
        }
    }
}
