//! Inputs that are smaller than a failing one, but that no cut of it would give.

use std::collections::HashSet;

use cpjudge_spec::{Request, SHAPES, Spec};

use super::clues::LARGEST_PARENT;
use super::reference_speed::InputSize;

/// Far from the seeds of `stress`, whose inputs are known to pass.
const FIRST_SEED: u64 = 1 << 40;
/// Sizes rise in so many steps from the least to half that of the failing input, and start again.
const STEPS: u64 = 16;
const LEAST_SIZE: f64 = 3.0;
/// Below this size, a fixed shape gives too few different inputs.
const LEAST_SHAPED: u64 = 24;
/// Larger inputs take longer to try than a cut does.
const MOST_ITEMS: usize = 20_000;

/// Fresh inputs and mutations by turns, without end. `None` stands for a draw that gave nothing new.
pub fn inputs(spec: &Spec, failing: &[u8]) -> impl Iterator<Item = Option<Vec<u8>>> {
    let items = InputSize::of(failing).items();
    let most_items = items.min(MOST_ITEMS);
    let mut seen = HashSet::new();
    (0..).map(move |draw: u64| {
        let (seed, step) = (FIRST_SEED + draw, draw / 2);
        let input = if draw % 2 == 1 {
            (failing.len() <= LARGEST_PARENT).then(|| spec.mutate_smaller(failing, seed))??
        } else {
            let ratio = (most_items as f64 / 2.0 / LEAST_SIZE).max(2.0);
            let size = (LEAST_SIZE * ratio.powf((step % STEPS + 1) as f64 / STEPS as f64)) as u64;
            let shape = SHAPES.get(step as usize % (SHAPES.len() + 2));
            let shape = shape.filter(|_| size >= LEAST_SHAPED);
            spec.generate(&Request { shape, most_items, ..Request::new(seed, size) }).ok()?.text
        };
        (InputSize::of(&input).items() < items && seen.insert(blake3::hash(&input)))
            .then_some(input)
    })
}
