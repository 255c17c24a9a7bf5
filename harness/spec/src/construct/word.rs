//! `op in "add" | "remove"` and `square in "a-h" "1-8"`: a token from a fixed set.

use crate::document::Value;
use crate::error::Result;
use crate::lower::{Meaning, characters};
use crate::step::{Construct, Failure, Generator, Invalid, Reader, Rebuilder, Step, Target};
use crate::syntax::Spanned;
use crate::validate::cursor::quote;
use crate::write;

/// One choice from each part. Its value is the index of each choice.
#[derive(Debug)]
pub struct Word {
    parts: Vec<Vec<Vec<u8>>>,
}

impl Word {
    pub fn one_of(words: &[String]) -> Self {
        Self { parts: vec![words.iter().map(|word| word.as_bytes().into()).collect()] }
    }

    pub fn from_sets(sets: &[Spanned<String>]) -> Result<Self> {
        let part = |set| Ok(characters(set)?.into_iter().map(|byte| vec![byte]).collect());
        Ok(Self { parts: sets.iter().map(part).collect::<Result<_>>()? })
    }
}

impl Construct for Word {
    fn validate(&self, step: &Step, reader: &mut Reader) -> Result<Value, Invalid> {
        let (parts, name) = (&self.parts, &step.name);
        let token = reader.cursor.token(|| name.into())?;
        let pieces = token.chunks(if parts.len() == 1 { token.len() } else { 1 });
        let has_length = pieces.len() == parts.len();
        let choice = |(part, piece): (&Vec<Vec<u8>>, &[u8])| {
            Some(part.iter().position(|choice| choice == piece)? as i64)
        };
        let choices =
            parts.iter().zip(pieces).map(choice).collect::<Option<_>>().filter(|_| has_length);
        choices.map(Value::List).ok_or_else(|| format!("{name} cannot be {}", quote(token)).into())
    }

    fn generate(&self, step: &Step, generator: &mut Generator) -> Result<Value, Failure> {
        let choose = |part: &Vec<_>| generator.choice(step.id, part.len()) as i64;
        Ok(Value::List(self.parts.iter().map(choose).collect()))
    }

    fn write(&self, value: &Value, text: &mut Vec<u8>) {
        write::separate(text);
        let choices = self.parts.iter().zip(value.numbers());
        text.extend(choices.flat_map(|(part, &choice)| &part[choice as usize]));
    }

    fn rebuild(&self, _: &Step, old: &Value, rebuilder: &mut Rebuilder) -> Option<Value> {
        // A choice is no number of the input, so it does not follow a replacement elsewhere.
        let is_target = rebuilder.change().is_some();
        let choice = |(index, &old)| {
            let new = if is_target { rebuilder.changed(old, index) } else { old };
            new.clamp(0, self.parts[index].len() as i64 - 1)
        };
        Some(Value::List(old.numbers().iter().enumerate().map(choice).collect()))
    }

    fn editable(&self, _: &Step, value: &Value, target: Target) -> usize {
        if target == Target::Numbers { value.numbers().len() } else { 0 }
    }

    fn meaning(&self) -> Meaning {
        Meaning::Word(self.parts.clone())
    }

    fn is_single_token(&self) -> bool {
        true
    }
}
