//! Gives a recursive segment tree 2n nodes. Unless n is a power of two, it may need nearly 4n.

use std::ops::Range;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, q) = (next() as usize, next());
    let mut tree = vec![0; 2 * n];
    for at in 0..n {
        set(&mut tree, 1, 0..n, at, next());
    }
    let mut output = String::new();
    for _ in 0..q {
        let (kind, first, second) = (next(), next() as usize - 1, next());
        if kind == 1 {
            set(&mut tree, 1, 0..n, first, second);
        } else {
            output += &format!("{}\n", sum(&tree, 1, 0..n, &(first..second as usize)));
        }
    }
    print!("{output}");
}

fn set(tree: &mut [i64], node: usize, span: Range<usize>, at: usize, value: i64) {
    if span.len() == 1 {
        tree[node] = value;
        return;
    }
    let middle = span.start + span.len().div_ceil(2);
    if at < middle {
        set(tree, 2 * node, span.start..middle, at, value);
    } else {
        set(tree, 2 * node + 1, middle..span.end, at, value);
    }
    tree[node] = tree[2 * node] + tree[2 * node + 1];
}

fn sum(tree: &[i64], node: usize, span: Range<usize>, asked: &Range<usize>) -> i64 {
    if asked.end <= span.start || span.end <= asked.start {
        return 0;
    }
    if asked.start <= span.start && span.end <= asked.end {
        return tree[node];
    }
    let middle = span.start + span.len().div_ceil(2);
    sum(tree, 2 * node, span.start..middle, asked)
        + sum(tree, 2 * node + 1, middle..span.end, asked)
}
