//! Makes a condition on sequences hold by changing their elements. Drawing a long array again and
//! again would never meet `a[i] != 0` or `sum(a) == 100`.
//!
//! A condition is split into goals, each of a form that has a method. The goals are met in turn, for
//! a few rounds, since one may undo another. A repair can fail, and the validator has the last word.

mod arrange;
mod editor;
mod goal;
mod points;
mod search;

use crate::random::Random;
use crate::scope::Scope;
use editor::Editor;
use goal::Method;
pub use goal::{Goal, goals, implied_goals};

const ROUNDS: usize = 6;

/// While shrinking, it prefers small changes and small numbers to varied ones.
pub fn meet(goals: &[Goal], scope: &mut Scope, random: &mut Random, is_shrinking: bool) {
    for round in 0..ROUNDS {
        let mut has_changed = false;
        for goal in goals {
            if scope.try_eval(&goal.condition) != Ok(0) {
                continue;
            }
            let mut editor = Editor::new(goals, goal, scope, random, is_shrinking);
            let outcome = match &goal.method {
                Method::Everywhere(fold) => editor.meet_everywhere(fold),
                Method::Total(fold, operator, bound) => editor.meet_total(fold, *operator, bound),
                Method::Property(query) => editor.meet_property(&query.kind, round == 0),
                Method::Intervals { columns, gap } => editor.line_up(columns, *gap),
                Method::Other => editor.meet_by_one_change(),
            };
            scope.forget_answers();
            if outcome.is_none() {
                return;
            }
            has_changed = true;
        }
        if !has_changed {
            return;
        }
    }
}
