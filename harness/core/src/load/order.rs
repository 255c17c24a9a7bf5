//! Natural order: `2` comes before `10`.

use std::cmp::Ordering;

/// A total order: names that differ only in case or in leading zeros fall back on their bytes.
pub fn natural(left: &str, right: &str) -> Ordering {
    pieces(left).cmp(pieces(right)).then_with(|| left.cmp(right))
}

/// Each byte, or each run of digits as its length and digits, so that no number can overflow.
fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| {
        if piece[0].is_ascii_digit() {
            let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
            (b'0', digits.len(), digits)
        } else {
            (piece[0].to_ascii_lowercase(), 0, &piece[..0])
        }
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_sort_by_value() {
        let sorted = ["01", "1", "2", "10", "99999999999999999999999", "a-2", "A-10", "a/1", "b"];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|a, b| super::natural(a, b));
        assert_eq!(names, sorted);
    }
}
