//! Columns that line up.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::style::paint;

/// Each cell is text that is safe to show, with its style.
pub fn rows(table: &[Vec<(Style, String)>]) -> Vec<String> {
    let width = |column: usize| {
        table.iter().filter_map(|row| row.get(column)).map(|(_, text)| text.width()).max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<(Style, String)>| {
        let cell = |((style, text), width): (&(Style, String), &usize)| {
            paint(*style, text) + &" ".repeat(width - text.width())
        };
        row.iter().zip(&widths).map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    table.iter().map(line).collect()
}
