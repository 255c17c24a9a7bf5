//! What can be known of a spec without an input: which numbers are sizes, and how large things get.

use crate::expr::{Expr, Operator};
use crate::spec::{Block, Extent, Kind, Purpose, Range, Spec};
use crate::{LONGEST, SpecError};

/// The least and the most that an expression can be, or a wider pair.
type Interval = (i128, i128);

/// Beyond every limit, yet safe to add and to negate.
const HUGE: i128 = 1 << 120;

/// What is known of one number of an open block.
#[derive(Clone, Copy)]
struct Known {
    interval: Interval,
    purpose: Purpose,
}

#[derive(Default)]
struct Analysis {
    blocks: Vec<Vec<Known>>,
    largest_size: i128,
    most_cases: Option<i128>,
}

pub fn complete(spec: &mut Spec) -> Result<(), SpecError> {
    let mut analysis = Analysis::default();
    analysis.block(&mut spec.root)?;
    spec.largest_size = analysis.largest_size.min(LONGEST) as u64;
    spec.most_cases = analysis.most_cases.map(|most| most.max(0) as u64);
    Ok(())
}

impl Analysis {
    fn block(&mut self, block: &mut Block) -> Result<(), SpecError> {
        let depth = self.blocks.len();
        self.blocks.push(Vec::new());
        for step in block.iter_mut() {
            let interval = self.step(&mut step.kind).map_err(|it| step.place.error(it))??;
            self.blocks[depth].push(Known { interval, purpose: Purpose::Value });
        }
        // Backwards, because a size makes sizes of the earlier numbers that bound it.
        for (slot, step) in block.iter_mut().enumerate().rev() {
            if let Kind::Number(range, purpose) = &mut step.kind {
                let known = self.blocks[depth][slot];
                *purpose = known.purpose;
                if known.purpose == Purpose::Size {
                    self.largest_size = self.largest_size.max(known.interval.1);
                    self.mark(&range.low, Purpose::Size);
                    self.mark(&range.high, Purpose::Size);
                }
            }
        }
        self.blocks.pop();
        Ok(())
    }

    /// The outer error is this step's own; the inner one comes from a block inside it.
    fn step(&mut self, kind: &mut Kind) -> Result<Result<Interval, SpecError>, String> {
        let mut inner = Ok(());
        match kind {
            Kind::Number(range, _) => return self.range(range).map(Ok),
            Kind::List(list) => {
                let (shortest, _) = self.length(&list.length, Purpose::Size)?;
                let (low, high) = self.range(&list.range)?;
                if list.is_distinct && shortest > high - low + 1 {
                    return Err(format!("there are no {shortest} distinct values in this range"));
                }
            }
            Kind::Cells(cells) => {
                let mut length = (0, 0);
                for side in &cells.sides {
                    length = self.extent(side, Purpose::Size)?;
                }
                for mark in &cells.marks {
                    self.range(&mark.count)?;
                    self.mark(&mark.count.low, Purpose::Size);
                }
                return Ok(Ok(length));
            }
            Kind::Graph(graph) => {
                self.length(&graph.vertices, Purpose::Size)?;
                self.length(&graph.edges, Purpose::Size)?;
                graph.labels.iter().try_for_each(|(_, range)| self.range(range).map(drop))?;
            }
            Kind::Repeat(repeat) => {
                let purpose = if repeat.is_cases { Purpose::CaseCount } else { Purpose::Size };
                let (_, most) = self.extent(&repeat.extent, purpose)?;
                self.most_cases = self.most_cases.or(repeat.is_cases.then_some(most));
                inner = self.block(&mut repeat.body);
            }
            Kind::Either(branches) => inner = branches.iter_mut().try_for_each(|it| self.block(it)),
            Kind::Word(_) | Kind::Blank | Kind::Require(_) | Kind::Sum { .. } => {}
        }
        Ok(inner.map(|()| (0, 0)))
    }

    fn range(&self, range: &Range) -> Result<Interval, String> {
        let (low, high) = (self.interval(&range.low), self.interval(&range.high));
        if low.0 > high.1 {
            return Err("this range is always empty".into());
        }
        if low.1 < i64::MIN.into() || high.0 > i64::MAX.into() {
            return Err("numbers must fit in 64 bits; describe longer ones as strings".into());
        }
        Ok((low.0, high.1))
    }

    fn extent(&mut self, extent: &Extent, purpose: Purpose) -> Result<Interval, String> {
        match extent {
            Extent::Exactly(length) => self.length(length, purpose),
            Extent::Between(range) => {
                let (least, _) = self.range(range)?;
                let (_, most) = self.length(&range.high, purpose)?;
                if purpose == Purpose::Size {
                    self.largest_size = self.largest_size.max(most);
                }
                Ok((least, most))
            }
        }
    }

    fn length(&mut self, length: &Expr, purpose: Purpose) -> Result<Interval, String> {
        self.mark(length, purpose);
        match self.interval(length) {
            (_, ..0) => Err("this length is always negative".into()),
            interval @ (_, ..=LONGEST) => Ok(interval),
            _ => Err(format!("a length here can pass the limit of {LONGEST}; bound it with min()")),
        }
    }

    fn mark(&mut self, expr: &Expr, purpose: Purpose) {
        expr.any_leaf(&mut |leaf| {
            if let Expr::Variable(variable) = leaf {
                let known = &mut self.blocks[variable.depth][variable.slot].purpose;
                *known = if *known == Purpose::Size { Purpose::Size } else { purpose };
            }
            false
        });
    }

    fn interval(&self, expr: &Expr) -> Interval {
        let (operator, a, b) = match expr {
            Expr::Constant(constant) => {
                return ((*constant).clamp(-HUGE, HUGE), (*constant).clamp(-HUGE, HUGE));
            }
            Expr::Variable(variable) => return self.blocks[variable.depth][variable.slot].interval,
            Expr::Position => return (1, LONGEST),
            Expr::Binary(operator, sides) => {
                (*operator, self.interval(&sides[0]), self.interval(&sides[1]))
            }
        };
        let at_corners = || {
            let corners = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(a, b)| {
                let overflow = if (a < 0) == (b < 0) { HUGE } else { -HUGE };
                operator.apply(a, b).unwrap_or(overflow).clamp(-HUGE, HUGE)
            });
            corners.into_iter().fold((HUGE, -HUGE), |(low, high), it| (low.min(it), high.max(it)))
        };
        match operator {
            Operator::Add
            | Operator::Subtract
            | Operator::Multiply
            | Operator::Min
            | Operator::Max => at_corners(),
            Operator::Divide if b.0 > 0 => at_corners(),
            Operator::Power if a.0 > 0 && b.0 >= 0 => at_corners(),
            Operator::Divide | Operator::Power => (-HUGE, HUGE),
            Operator::Remainder => (0, b.0.abs().max(b.1.abs())),
            _ => (0, 1),
        }
    }
}
