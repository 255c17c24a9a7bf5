fn main() {
    let n: usize = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    assert!(n < 90_000);
    std::hint::black_box(vec![1u8; n * 3000]);
}
