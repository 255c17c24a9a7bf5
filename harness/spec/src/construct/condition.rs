//! `require u != v` and `sum n <= 2e5`, which read nothing.

use crate::document::Value;
use crate::error::Result;
use crate::expr::Expr;
use crate::lower::Lowerer;
use crate::scope::Scope;
use crate::step::{Construct, Failure, Generator, Invalid, Reader, Rebuilder, Step};
use crate::syntax::{self, Spanned};

#[derive(Debug)]
pub struct Require(Expr);

impl Require {
    pub fn lower(condition: &Spanned<syntax::Expr>, lowerer: &Lowerer) -> Result<Self> {
        Ok(Self(lowerer.names.scaled(condition)?.0))
    }

    fn check(&self, scope: &Scope) -> Result<Value, String> {
        match scope.eval(&self.0)? {
            0 => Err("a condition does not hold".into()),
            _ => Ok(Value::Nothing),
        }
    }
}

impl Construct for Require {
    fn validate(&self, _: &Step, reader: &mut Reader) -> Result<Value, Invalid> {
        Ok(self.check(&reader.scope)?)
    }

    fn generate(&self, _: &Step, generator: &mut Generator) -> Result<Value, Failure> {
        Ok(self.check(&generator.scope)?)
    }

    fn is_condition(&self) -> bool {
        true
    }

    fn rebuild(&self, _: &Step, _: &Value, rebuilder: &mut Rebuilder) -> Option<Value> {
        rebuilder.is_row_lost |= self.check(&rebuilder.scope).is_err();
        Some(Value::Nothing)
    }

    fn try_sizes(&self, _: &Step, generator: &mut Generator) -> Option<Value> {
        (generator.scope.eval(&self.0) != Ok(0)).then_some(Value::Nothing)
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
        lowerer: &mut Lowerer,
    ) -> Result<Self> {
        let (term, limit, _) = lowerer.names.aligned(term, limit)?;
        lowerer.summary.sum_count += 1;
        Ok(Self { index: lowerer.summary.sum_count - 1, term, limit })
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
