//! Adds the details that do not decide between formats.

use super::mentions::Mentions;
use super::sizes;
use crate::infer::fit::{self, Sighting};
use crate::infer::layout::{Layout, Shape};
use crate::infer::sample::Sample;

const MOST_JOINED: usize = 4;

pub fn finish(mut layout: Layout, mentions: &Mentions, samples: &[Sample]) -> Layout {
    join_characters(&mut layout, mentions, samples);
    mark_blanks(&mut layout, samples);
    layout
}

/// A token that is said to be "n digits" is a string of that length.
fn join_characters(layout: &mut Layout, mentions: &Mentions, samples: &[Sample]) {
    let labels: Vec<_> = layout.fields.iter().map(|field| field.label.clone()).collect();
    let texts = mentions.all.iter().filter(|mention| mention.is_text);
    let spelled = texts.filter_map(|mention| {
        let id = labels.iter().position(|label| label.as_ref() == Some(&mention.label))?;
        Some((id, mention.length.as_ref()?))
    });
    for (id, length) in spelled.take(MOST_JOINED) {
        let Some(size) = sizes::resolve(length, layout, &labels) else { continue };
        if layout.fields[id].shape == Shape::Token && !layout.is_size(id) {
            layout.fields[id].shape = Shape::Joined(size);
            if samples.iter().any(|sample| fit::read(layout, sample, |_| {}).is_err()) {
                layout.fields[id].shape = Shape::Token;
            }
        }
    }
}

/// Finds a block that starts with a blank line every time, where the samples have no others.
fn mark_blanks(layout: &mut Layout, samples: &[Sample]) {
    let mut blocks: Vec<_> = (0..layout.blocks.len()).collect();
    let mut has_blanks = false;
    for sample in samples {
        let mut starts = vec![Vec::new(); layout.blocks.len()];
        // The search has seen that it fits.
        let _ = fit::read(layout, sample, |sighting| {
            if let Sighting::Row(block, line) = sighting {
                starts[block].push(line);
            }
        });
        let blanks = &sample.after_blanks[..];
        let blanks = blanks.strip_suffix(&[sample.lines.len()]).unwrap_or(blanks);
        has_blanks |= !blanks.is_empty();
        blocks.retain(|&block| starts[block] == blanks);
    }
    if let Some(&block) = blocks.first().filter(|_| has_blanks) {
        layout.blocks[block].starts_with_blank = true;
    }
}
