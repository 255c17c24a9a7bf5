//! What a text shows beyond its sizes and ranges, such as how its words start or that a column has
//! no repeats. A rule that the spec lacks often shows as a trait that no test has.

use std::collections::{HashMap, HashSet};

use cpjudge_spec::text::kind;

/// A line with more tokens is an array, and not a row of a table.
const WIDEST_ROW: usize = 8;
/// Further down, a line's number does not tell which field it is.
const LAST_KNOWN_LINE: usize = 3;
/// It takes so many items to show a habit.
const ENOUGH: usize = 3;
/// A longer token of an answer is data, and has no fixed pattern.
const LONGEST_PATTERN: usize = 24;

/// Something to ask of a text. Words are told apart by their column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    Word(usize),
    /// The number of different characters in a word.
    Variety(usize),
    Start(usize),
    /// The first two characters of one of the first lines.
    Prefix(usize),
    /// Two kinds of character that stand side by side.
    Neighbours(usize),
    /// The characters of a grid's first or last row.
    Edge {
        is_first: bool,
    },
    RepeatsInLine(usize),
    RepeatsInColumn {
        width: usize,
        column: usize,
    },
    Lines,
    AnswerToken,
    AnswerTokens,
    AnswerLines,
}

/// What a text shows of each aspect that it has.
#[derive(Default)]
pub struct Traits(HashMap<Aspect, Shown>);

#[derive(Default)]
struct Shown {
    values: HashSet<Vec<u8>>,
    /// How many items were looked at.
    items: usize,
}

impl Traits {
    pub fn add_input(&mut self, text: &[u8]) {
        let lines = lines(text);
        self.add(Aspect::Lines, [lines.len().to_le_bytes()]);
        let mut columns: HashMap<Aspect, Vec<&[u8]>> = HashMap::new();
        for (index, line) in lines.iter().enumerate() {
            let width = line.len();
            for (column, &token) in line.iter().enumerate() {
                if !is_number(token) {
                    self.add_word(if width > WIDEST_ROW { 0 } else { column }, token);
                } else if index > 0 && (2..=WIDEST_ROW).contains(&width) {
                    let aspect = Aspect::RepeatsInColumn { width, column };
                    columns.entry(aspect).or_default().push(token);
                }
            }
            if index <= LAST_KNOWN_LINE && !is_number(line[0]) {
                self.add(Aspect::Prefix(index), line[0].chunks(2).next());
            }
            if (1..=LAST_KNOWN_LINE).contains(&index) && line.iter().all(|it| is_number(it)) {
                self.add_repeats(Aspect::RepeatsInLine(index), line);
            }
        }
        for (aspect, column) in &columns {
            self.add_repeats(*aspect, column);
        }
        let rows = lines.iter().filter(|line| line.len() == 1 && !is_number(line[0]));
        let rows: Vec<_> = rows.map(|line| line[0]).collect();
        if let [first, .., last] = rows[..]
            && rows.iter().all(|row| row.len() == first.len())
        {
            self.add(Aspect::Edge { is_first: true }, first.chunks(1));
            self.add(Aspect::Edge { is_first: false }, last.chunks(1));
        }
    }

    pub fn add_answer(&mut self, text: &[u8]) {
        let lines = lines(text);
        let tokens = lines.concat();
        self.add(Aspect::AnswerLines, (lines.len() > 1).then_some("several"));
        self.add(Aspect::AnswerTokens, (tokens.len() > 1).then_some("several"));
        self.add(Aspect::AnswerToken, tokens.into_iter().flat_map(patterns));
    }

    /// Those of `self` that the `tests` could have shown, and do not.
    pub fn new_to(self, tests: &Self) -> impl Iterator<Item = (Aspect, Vec<u8>)> {
        self.0.into_iter().flat_map(|(aspect, own)| {
            let known = tests.0.get(&aspect).filter(|known| known.is_habit(aspect));
            let is_new = move |value: &Vec<u8>| known.is_some_and(|it| !it.values.contains(value));
            // One unknown word is as odd as another, and shrinking may change it.
            let is_counted = matches!(
                aspect,
                Aspect::Word(_) | Aspect::Prefix(_) | Aspect::Variety(_) | Aspect::Lines
            );
            let new = own.values.into_iter().filter(is_new);
            new.map(move |value| (aspect, if is_counted { Vec::new() } else { value }))
        })
    }

    fn add_word(&mut self, column: usize, word: &[u8]) {
        let mut is_seen = [false; 256];
        let variety =
            word.iter().filter(|&&it| !std::mem::replace(&mut is_seen[it as usize], true));
        self.add(Aspect::Variety(column), [variety.count().to_le_bytes()]);
        self.add(Aspect::Word(column), [word]);
        self.add(Aspect::Start(column), [[kind(word[0])]]);
        let pairs = word.windows(2).map(|pair| [kind(pair[0]), kind(pair[1])]);
        self.add(Aspect::Neighbours(column), pairs);
    }

    fn add_repeats(&mut self, aspect: Aspect, numbers: &[&[u8]]) {
        let mut seen = HashSet::new();
        self.add(aspect, numbers.iter().any(|it| !seen.insert(it)).then_some("some"));
        let items = &mut self.0.entry(aspect).or_default().items;
        *items += numbers.len().saturating_sub(1);
    }

    fn add(&mut self, aspect: Aspect, values: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        let shown = self.0.entry(aspect).or_default();
        for value in values {
            shown.items += 1;
            if !shown.values.contains(value.as_ref()) {
                shown.values.insert(value.as_ref().into());
            }
        }
    }
}

impl Shown {
    /// Whether a value that is not among these would be a surprise.
    fn is_habit(&self, aspect: Aspect) -> bool {
        match aspect {
            Aspect::Word(_) | Aspect::Edge { .. } => self.items >= ENOUGH * self.values.len(),
            Aspect::Prefix(_) | Aspect::Variety(_) | Aspect::Lines => {
                self.items >= ENOUGH && self.values.len() == 1
            }
            Aspect::RepeatsInLine(_) | Aspect::RepeatsInColumn { .. } => self.items >= ENOUGH,
            _ => true,
        }
    }
}

fn lines(text: &[u8]) -> Vec<Vec<&[u8]>> {
    let lines = text.split(|&byte| byte == b'\n').map(|line| {
        line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).collect::<Vec<_>>()
    });
    lines.filter(|line| !line.is_empty()).collect()
}

fn is_number(token: &[u8]) -> bool {
    let unsigned = token.strip_prefix(b"-").unwrap_or(token);
    unsigned.first().is_some_and(u8::is_ascii_digit)
        && unsigned.splitn(2, |&byte| byte == b'.').flatten().all(u8::is_ascii_digit)
}

/// A number's sign; the layout of a date or a time; or else the kinds of a word's characters.
fn patterns(token: &[u8]) -> Vec<Vec<u8>> {
    let mut kinds: Vec<_> = token.iter().map(|&it| kind(it)).collect();
    if is_number(token) {
        // A reference often prints 0 where what was promised is not there.
        let sign = match token {
            [b'-', ..] => "negative",
            b"0" => "zero",
            _ => "number",
        };
        vec![sign.into()]
    } else if kinds.contains(&b'0') && kinds.len() <= LONGEST_PATTERN {
        vec![kinds]
    } else {
        kinds.sort_unstable();
        kinds.dedup();
        kinds.into_iter().map(|kind| vec![kind]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn new(add: fn(&mut Traits, &[u8]), tests: &[&str], text: &str) -> HashSet<Aspect> {
        let (mut known, mut own) = (Traits::default(), Traits::default());
        for test in tests {
            add(&mut known, test.as_bytes());
        }
        add(&mut own, text.as_bytes());
        own.new_to(&known).map(|(aspect, _)| aspect).collect()
    }

    #[test]
    fn an_input_is_odd_in_what_the_tests_could_have_shown() {
        use Aspect::*;
        let column = RepeatsInColumn { width: 2, column: 1 };
        let cases: [(&[&str], &str, &str, Aspect); 9] = [
            (&["1\n2", "3\n4", "5\n5"], "7\n8", "7", Lines),
            (&["3\ngo 1\ngo 2\ngo 2"], "1\ngo 70", "1\nog 1", Word(0)),
            (&["xxy", "pqp", "tuuu"], "kkkkl", "kkk", Variety(0)),
            (&["q:ab", "q:c", "q:dd"], "q:xyz", "r:xyz", Prefix(0)),
            (&["@ab@c"], "@z", "z@", Start(0)),
            (&["ab,c.d"], "xy.z,w", "x.,y", Neighbours(0)),
            (&["###\n#..\n.#."], "##\n..", "#.\n..", Edge { is_first: true }),
            (&["4\n5 1 8 2"], "2\n7 9", "2\n7 7", RepeatsInLine(1)),
            (&["4\n1 5\n1 6\n2 7\n2 8"], "2\n3 1\n3 2", "2\n3 1\n4 1", column),
        ];
        for (tests, plain, odd, aspect) in cases {
            assert_eq!(new(Traits::add_input, tests, plain), [].into(), "{plain}");
            assert_eq!(new(Traits::add_input, tests, odd), [aspect].into(), "{odd}");
        }
        // Two numbers differ by chance, and one word is no habit.
        assert_eq!(new(Traits::add_input, &["2\n5 1\nab"], "2\n7 7\nxyz"), [].into());
    }

    #[test]
    fn an_answer_is_odd_in_its_signs_its_patterns_and_its_length() {
        let odd = |tests, answer| new(Traits::add_answer, tests, answer).len();
        let (numbers, times) = (&["4", "0.5"][..], &["09:30 late", "none"][..]);
        assert_eq!(
            ["123456", "-1", "inf", "1 2", "1\n2"].map(|it| odd(numbers, it)),
            [0, 1, 1, 1, 2]
        );
        assert_eq!((odd(numbers, "0"), odd(&["0", "4"], "0")), (1, 0));
        assert_eq!(["17:05 soon", "0:00", "3"].map(|it| odd(times, it)), [0, 1, 1]);
    }
}
