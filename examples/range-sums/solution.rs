//! Keeps the sums in a Fenwick tree.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, q) = (next() as usize, next());
    let mut values = vec![0; n + 1];
    let mut tree = vec![0; n + 1];
    for (at, value) in values.iter_mut().enumerate().skip(1) {
        *value = next();
        add(&mut tree, at, *value);
    }
    let mut output = String::new();
    for _ in 0..q {
        if next() == 1 {
            let (at, value) = (next() as usize, next());
            add(&mut tree, at, value - values[at]);
            values[at] = value;
        } else {
            let (left, right) = (next() as usize, next() as usize);
            output += &format!("{}\n", prefix(&tree, right) - prefix(&tree, left - 1));
        }
    }
    print!("{output}");
}

fn add(tree: &mut [i64], mut at: usize, change: i64) {
    while at < tree.len() {
        tree[at] += change;
        at += at & at.wrapping_neg();
    }
}

fn prefix(tree: &[i64], mut end: usize) -> i64 {
    let mut sum = 0;
    while end > 0 {
        sum += tree[end];
        end &= end - 1;
    }
    sum
}
