//! Slides a window, whose start jumps past the last occurrence of each new letter.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    for text in input.split_whitespace().skip(2).step_by(2) {
        let mut after_last = [0; 26];
        let (mut start, mut best) = (0, 0);
        for (at, letter) in text.bytes().enumerate() {
            let letter = usize::from(letter - b'a');
            start = start.max(after_last[letter]);
            after_last[letter] = at + 1;
            best = best.max((at + 1).saturating_sub(start));
        }
        println!("{best}");
    }
}
