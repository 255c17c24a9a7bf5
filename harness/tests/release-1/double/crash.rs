fn main() {
    panic!("always");
}
