//! Takes an input of several cases apart.

use std::ops::Range;

use crate::document::{Document, Value};
use crate::expr::Extent;
use crate::lower::Cases;
use crate::scope::Scope;
use crate::spec::Spec;

impl Spec {
    /// `None` if the spec has no `cases`.
    pub fn case_count(&self, document: &Document) -> Option<usize> {
        match document.0.get(self.summary.cases.as_ref()?.slot)? {
            Value::Rows(cases) => Some(cases.len()),
            _ => None,
        }
    }

    /// The input with only these cases, if that is a valid one.
    pub fn with_cases(&self, document: &Document, stretch: Range<usize>) -> Option<Vec<u8>> {
        let Cases { slot, ref extent, .. } = *self.summary.cases.as_ref()?;
        let Value::Rows(cases) = &document.0[slot] else { return None };
        let kept = Value::Rows(cases.get(stretch.clone())?.to_vec());
        let frame = [&document.0[..slot], &[kept], &document.0[slot + 1..]].concat();
        let mut scope = Scope { frames: vec![frame], ..Scope::default() };
        if let Extent::Exactly(length) = extent {
            scope.fit(length, stretch.len());
        }
        Some(self.write(&Document(scope.close()))).filter(|text| self.validate(text).is_ok())
    }
}
