//! Turns values into the text of an input.

use std::io::Write;

use super::document::{Board, Document, Edges, Frame, Value};
use super::spec::{Block, Graph, Kind, Spec};

impl Spec {
    pub fn write(&self, document: &Document) -> Vec<u8> {
        let mut text = Vec::new();
        block(&self.root, &document.0, &mut text);
        text
    }
}

pub fn block(steps: &Block, frame: &Frame, text: &mut Vec<u8>) {
    for (step, value) in steps.iter().zip(frame) {
        match (&step.kind, value) {
            (Kind::Number(range, _), Value::Number(it)) => number(*it, range.decimals, text),
            (Kind::List(list), Value::List(numbers)) => {
                for &it in numbers {
                    number(it, list.range.decimals, text);
                }
            }
            (Kind::Word(parts), Value::List(choices)) => {
                separate(text);
                text.extend(parts.iter().zip(choices).flat_map(|(part, &it)| &part[it as usize]));
            }
            (Kind::Cells(cells), Value::Cells(it)) => board(it, cells.is_spaced, text),
            (Kind::Graph(graph), Value::Graph(it)) => edges(graph, it, text),
            (Kind::Repeat(repeat), Value::Rows(rows)) => {
                for row in rows {
                    block(&repeat.body, row, text);
                }
                if let Some(tokens) = &repeat.terminator {
                    text.extend(tokens.join(&b' '));
                    text.push(b'\n');
                }
            }
            (Kind::Either(branches), Value::Chosen(index, row)) => {
                block(&branches[*index], row, text);
            }
            (Kind::Blank, _) => text.push(b'\n'),
            _ => {}
        }
        if step.ends_line {
            text.push(b'\n');
        }
    }
}

/// A scaled integer, as the input shows it.
pub fn shown(value: i64, decimals: u32) -> String {
    let mut text = Vec::new();
    number(value, decimals, &mut text);
    String::from_utf8_lossy(&text).into()
}

fn separate(text: &mut Vec<u8>) {
    if text.last().is_some_and(|&last| last != b'\n') {
        text.push(b' ');
    }
}

fn number(value: i64, decimals: u32, text: &mut Vec<u8>) {
    separate(text);
    let _ = if decimals == 0 {
        write!(text, "{value}")
    } else {
        let (unit, size, width) = (10u64.pow(decimals), value.unsigned_abs(), decimals as usize);
        write!(text, "{}{}.{:0width$}", if value < 0 { "-" } else { "" }, size / unit, size % unit)
    };
}

fn board(Board { sides, cells }: &Board, is_spaced: bool, text: &mut Vec<u8>) {
    let (height, width) = match sides[..] {
        [.., height, width] => (height, width),
        _ if cells.is_empty() => return,
        _ => {
            separate(text);
            return text.extend(cells);
        }
    };
    for (index, row) in cells.chunks(width.max(1)).enumerate() {
        if is_spaced {
            text.extend(row.iter().flat_map(|&cell| [b' ', cell]).skip(1));
        } else {
            text.extend(row);
        }
        text.push(b'\n');
        if sides.len() == 3 && (index + 1) % height == 0 {
            text.push(b'\n');
        }
    }
}

fn edges(graph: &Graph, edges: &Edges, text: &mut Vec<u8>) {
    let mut labels = edges.labels.iter();
    for ends in &edges.ends {
        for &end in ends {
            number(i64::from(end) + graph.first_vertex, 0, text);
        }
        for ((_, range), &label) in graph.labels.iter().zip(&mut labels) {
            number(label, range.decimals, text);
        }
        text.push(b'\n');
    }
}
