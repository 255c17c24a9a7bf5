//! Takes an input of several cases apart.

use std::ops::Range;

use crate::document::{Document, Scope, Value};
use crate::spec::{Extent, Kind, Spec};

impl Spec {
    /// `None` if the spec has no `cases`.
    pub fn case_count(&self, document: &Document) -> Option<usize> {
        match document.0.get(self.cases_slot()?)? {
            Value::Rows(cases) => Some(cases.len()),
            _ => None,
        }
    }

    /// The input with only these cases, if that is a valid one.
    pub fn with_cases(&self, document: &Document, stretch: Range<usize>) -> Option<Vec<u8>> {
        let slot = self.cases_slot()?;
        let (Kind::Repeat(repeat), Value::Rows(cases)) = (&self.root[slot].kind, &document.0[slot])
        else {
            return None;
        };
        let kept = Value::Rows(cases.get(stretch.clone())?.to_vec());
        let frame = [&document.0[..slot], &[kept], &document.0[slot + 1..]].concat();
        let mut scope = Scope { frames: vec![frame], ..Scope::default() };
        if let Extent::Exactly(length) = &repeat.extent {
            scope.fit(length, stretch.len());
        }
        Some(self.write(&Document(scope.frames.pop()?))).filter(|text| self.validate(text).is_ok())
    }
}
