//! Extends a substring from every start until a letter repeats.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    for text in input.split_whitespace().skip(2).step_by(2).map(str::as_bytes) {
        let length_from = |start: usize| {
            (start..text.len()).take_while(|&at| !text[start..at].contains(&text[at])).count()
        };
        println!("{}", (0..text.len()).map(length_from).max().unwrap());
    }
}
