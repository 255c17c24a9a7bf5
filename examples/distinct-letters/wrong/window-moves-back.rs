//! Moves the window's start to just after a letter's last occurrence, even when that lies before
//! the window.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    for text in input.split_whitespace().skip(2).step_by(2) {
        let mut after_last = [0; 26];
        let (mut start, mut best) = (0, 0);
        for (at, letter) in text.bytes().enumerate() {
            let letter = usize::from(letter - b'a');
            if after_last[letter] > 0 {
                start = after_last[letter];
            }
            after_last[letter] = at + 1;
            best = best.max((at + 1).saturating_sub(start));
        }
        println!("{best}");
    }
}
