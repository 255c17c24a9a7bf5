//! `require u != v` and `sum n <= 2e5`, which read nothing.

use std::sync::Arc;

use crate::document::Value;
use crate::error::Result;
use crate::expr::{Expr, Variable};
use crate::generate::allowance::Allowance;
use crate::generate::generator::UNMET;
use crate::generate::split::Split;
use crate::lower::{Lowerer, Meaning, Purpose};
use crate::random::Random;
use crate::repair::{self, Goal};
use crate::scope::Scope;
use crate::sequence::{Domain, Sequence};
use crate::step::{Construct, Failure, Generator, Invalid, Reader, Rebuilder, Step};
use crate::syntax::{self, Operator, Spanned};

#[derive(Debug)]
pub struct Require {
    condition: Expr,
    /// Its own, and the others that a change of its subjects could undo.
    goals: Vec<Goal>,
    splits: Vec<Split>,
}

impl Require {
    pub fn lower(
        condition: &Spanned<syntax::Expr>,
        above: &mut [Step],
        lowerer: &mut Lowerer,
    ) -> Result<Self> {
        let (condition, depth) = (lowerer.names.condition(condition)?, lowerer.depth());
        let own = repair::goals(&condition, depth);
        let is_subject = |sequence: &Arc<Sequence>| own.iter().any(|goal| goal.changes(sequence));
        let earlier = above.iter().filter_map(|step| step.construct.requirement());
        let earlier = earlier.flat_map(|earlier| repair::goals(earlier, depth));
        let implied = lowerer.names.sequences[depth].iter().flat_map(repair::implied_goals);
        let mut goals: Vec<Goal> =
            earlier.chain(implied).filter(|goal| goal.subjects.iter().any(is_subject)).collect();
        goals.extend(own);
        let mut splits = Vec::new();
        for (slot, split) in condition.conjuncts().iter().filter_map(|part| Split::of(part, depth))
        {
            lowerer.give_purpose(&split.total, Purpose::Size);
            above[slot].split = Some(split.clone());
            splits.push(split);
        }
        Ok(Self { condition, goals, splits })
    }

    /// What an array is left to need whose elements are drawn one by one, each from its own range.
    pub fn arrangement_of(array: &Arc<Sequence>) -> Option<Self> {
        let Domain::Numbers(range) = &array.elements.domain else { return None };
        let goals = repair::implied_goals(array);
        let conditions = goals.iter().map(|goal| goal.condition.clone());
        let condition = conditions.reduce(|a, b| Expr::binary(Operator::And, a, b))?;
        (range.uses_position() || range.gaps.is_some()).then_some(Self {
            condition,
            goals,
            splits: Vec::new(),
        })
    }

    fn check(&self, scope: &Scope) -> Result<Value, String> {
        match scope.eval(&self.condition)? {
            0 => Err(UNMET.into()),
            _ => Ok(Value::Nothing),
        }
    }

    fn needs_repair(&self, scope: &Scope) -> bool {
        !self.goals.is_empty() && scope.try_eval(&self.condition) == Ok(0)
    }
}

impl Construct for Require {
    fn validate(&self, _: &Step, reader: &mut Reader) -> Result<Value, Invalid> {
        Ok(self.check(&reader.scope)?)
    }

    fn generate(&self, _: &Step, generator: &mut Generator) -> Result<Value, Failure> {
        let (visits, scope) = (generator.scope.visits.get(), &mut generator.scope);
        if self.needs_repair(scope) {
            repair::meet(&self.goals, scope, generator.random, false);
            // A repair that could not finish may have left another goal undone.
            if self.goals.iter().any(|goal| scope.try_eval(&goal.condition) == Ok(0)) {
                generator.work += ((scope.visits.get() - visits) / 4) as usize;
                return Err(Failure::Unmet);
            }
        }
        if scope.eval(&self.condition)? == 0 { Err(Failure::Unmet) } else { Ok(Value::Nothing) }
    }

    fn is_condition(&self) -> bool {
        true
    }

    fn requirement(&self) -> Option<&Expr> {
        Some(&self.condition)
    }

    fn rebuild(&self, _: &Step, _: &Value, rebuilder: &mut Rebuilder) -> Option<Value> {
        self.splits.iter().for_each(|split| split.correct_total(&mut rebuilder.scope));
        if self.needs_repair(&rebuilder.scope) {
            repair::meet(&self.goals, &mut rebuilder.scope, &mut Random::new(0), true);
            rebuilder.is_repaired = true;
        }
        rebuilder.is_row_lost |= self.check(&rebuilder.scope).is_err();
        Some(Value::Nothing)
    }

    fn try_sizes(&self, _: &Step, generator: &mut Generator) -> Option<Value> {
        (generator.scope.eval(&self.condition) != Ok(0)).then_some(Value::Nothing)
    }
}

/// A bound on the total of `term` over the whole input.
#[derive(Debug)]
pub struct Sum {
    /// In [`Scope::sums`].
    index: usize,
    term: Expr,
    limit: Expr,
}

impl Sum {
    pub fn lower(
        term: &Spanned<syntax::Expr>,
        limit: &Spanned<syntax::Expr>,
        above: &mut [Step],
        lowerer: &mut Lowerer,
    ) -> Result<Self> {
        let (term, limit, _) = lowerer.names.aligned(term, limit)?;
        let (index, depth) = (lowerer.summary.sum_count, lowerer.depth());
        lowerer.summary.sum_count += 1;
        let last = (0..above.len()).rfind(|&slot| term.mentions(Variable { depth, slot }));
        if let Some(step) = last.map(|slot| &mut above[slot])
            && let Meaning::Number(range) | Meaning::String(range) = step.construct.meaning()
        {
            step.allowances.push(Allowance {
                index,
                term: term.clone(),
                limit: limit.clone(),
                range,
            });
        }
        Ok(Self { index, term, limit })
    }

    fn next_total_and_limit(&self, scope: &Scope) -> Result<(i128, i128), String> {
        let total = scope.sums[self.index].saturating_add(scope.eval(&self.term)?);
        Ok((total, scope.eval(&self.limit)?))
    }

    fn add(&self, scope: &mut Scope) -> Result<Value, String> {
        let (total, limit) = self.next_total_and_limit(scope)?;
        scope.sums[self.index] = total;
        if total > limit {
            return Err(format!("the sum reaches {total}, more than {limit}"));
        }
        Ok(Value::Nothing)
    }
}

impl Construct for Sum {
    fn validate(&self, _: &Step, reader: &mut Reader) -> Result<Value, Invalid> {
        Ok(self.add(&mut reader.scope)?)
    }

    fn generate(&self, _: &Step, generator: &mut Generator) -> Result<Value, Failure> {
        Ok(self.add(&mut generator.scope)?)
    }

    fn is_condition(&self) -> bool {
        true
    }

    fn try_sizes(&self, _: &Step, generator: &mut Generator) -> Option<Value> {
        let next = self.next_total_and_limit(&generator.scope).ok();
        next.is_none_or(|(total, limit)| total <= limit).then_some(Value::Nothing)
    }
}
