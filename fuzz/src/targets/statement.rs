//! Reading a statement, and inferring a spec from it and a sample.

use cpjudge_spec::{Spec, infer, statement};

use super::{assert_printable, halves};

pub fn run(data: &[u8]) {
    let (text, sample) = halves(data);
    let text = String::from_utf8_lossy(text);
    let Ok(reading) = statement::read(&text) else { return };
    assert_eq!(statement::read(&text).as_ref(), Ok(&reading));
    reading.unread.iter().for_each(|sentence| assert_printable(sentence));
    if let Ok(inferred) = infer::infer(&reading, &[sample]) {
        assert_printable(&inferred);
        Spec::parse(&inferred).unwrap();
    }
}
