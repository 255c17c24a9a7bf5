//! Prints the sum of the numbers on stdin.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", input.split_whitespace().map(|word| word.parse::<u64>().unwrap()).sum::<u64>());
}
