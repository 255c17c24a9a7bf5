//! What a problem and its contest are called for short, from what the extension sends.

/// Not yet fit for a path.
#[derive(Debug, PartialEq, Eq)]
pub struct ShortNames<'a> {
    pub judge: &'a str,
    pub contest: &'a str,
    pub problem: &'a str,
}

const CODEFORCES: &str = "codeforces";
const ATCODER: &str = "atcoder";
const LONGEST_LABEL: usize = 4;

/// `group` is `Judge - Contest`, or the judge alone.
pub fn of<'a>(title: &'a str, url: &'a str, group: &'a str) -> ShortNames<'a> {
    let link = Link::new(url);
    let (judge, category) = match group.split_once(" - ") {
        Some((judge, category)) => (judge, Some(category)),
        None => (if group.is_empty() { link.host } else { group }, None),
    };
    let last = link.path.last().copied();
    let (contest, problem) = if let Some(names) = numbered(title, url) {
        return names;
    } else if link.is_on("codechef") {
        (link.path.first().copied().filter(|_| link.path.len() == 3), last)
    } else if link.is_on("cses") {
        (None, last)
    } else if link.is_on("kattis") {
        let contest = link.after(&["contests", "sessions"]);
        (contest, contest.and(label(title)).or(last))
    } else {
        // `Mr. X` has no label, and outside a contest every other problem is an A.
        let is_plain = |label: &&str| label.bytes().skip(1).all(|byte| byte.is_ascii_digit());
        (None, category.and(label(title)).filter(is_plain))
    };
    let contest = contest.or(category).unwrap_or(judge);
    ShortNames { judge, contest, problem: problem.unwrap_or(title) }
}

/// For the judges on which a contest and a letter tell one problem, whatever link led to it.
pub fn numbered<'a>(title: &'a str, url: &'a str) -> Option<ShortNames<'a>> {
    let link = Link::new(url);
    // The second is a mirror, codeforc.es.
    let (judge, contest) = if link.is_on(CODEFORCES) || link.is_on("codeforc") {
        let contest = link.after(&["contest", "gym", "gymProblem"]);
        (CODEFORCES, contest.or(link.after(&["problem"]))?)
    } else if link.is_on(ATCODER) {
        (ATCODER, link.after(&["contests"])?)
    } else {
        return None;
    };
    // The link may be the whole contest's, or have the letter of another division.
    Some(ShortNames { judge, contest, problem: label(title)? })
}

/// What stands first in `C1. Sum`, `Ex - Sum` and `Problem 2. Sum`.
fn label(title: &str) -> Option<&str> {
    let title = title.strip_prefix("Problem ").unwrap_or(title);
    let (label, rest) = title.split_at(title.find(|letter: char| !letter.is_ascii_alphanumeric())?);
    let is_set_off = [". ", " - ", ": "].iter().any(|mark| rest.starts_with(mark));
    (is_set_off && (1..=LONGEST_LABEL).contains(&label.len())).then_some(label)
}

struct Link<'a> {
    host: &'a str,
    path: Vec<&'a str>,
}

impl<'a> Link<'a> {
    fn new(url: &'a str) -> Self {
        let place = url.split(['?', '#']).next().unwrap_or_default();
        let mut parts = place.split('/').skip(1).filter(|part| !part.is_empty());
        Self { host: parts.next().unwrap_or_default(), path: parts.collect() }
    }

    fn is_on(&self, site: &str) -> bool {
        self.host.rsplit('.').nth(1) == Some(site)
    }

    fn after(&self, words: &[&str]) -> Option<&'a str> {
        self.path.windows(2).find(|pair| words.contains(&pair[0])).map(|pair| pair[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The link, the title, the group, and the contest and the problem that they give.
    const SENT: &str = "\
codeforces.com/contest/1343/problem/C?locale=ru | C. Ряд | Codeforces - Round 636 | 1343 C
m2.codeforces.com/problemset/problem/1560/F2 | F2. Hard | Codeforces - Round 739 | 1560 F2
codeforc.es/contest/7/problems | B. Disk | Codeforces - Round 7 | 7 B
codeforces.com/gym/102001/problem/K#x | K. Bus | Codeforces - Regional | 102001 K
codeforces.com/problemset/gymProblem/102001/K | K. Bus | Codeforces - Regional | 102001 K
codeforces.com/group/Ab1/contest/219158/problem/Z | Z. End | Codeforces - Sheet | 219158 Z
codeforces.com/edu/course/2/lesson/6/1/practice/contest/283911/problem/A | A. B | Codeforces | 283911 A
codeforces.com/problemsets/acmsguru/problem/99999/100 | 100. A+B | Codeforces - sgu | 99999 100
atcoder.jp/contests/abc300/tasks/abc300_h | Ex - Sum | AtCoder - Contest 300 | abc300 Ex
atcoder.jp/contests/abc058/tasks/arc071_a?lang=en | C - Text | AtCoder - Contest 58 | abc058 C
www.codechef.com/START12B/problems/PAIRS | Good Pairs | CodeChef - START12 | START12B PAIRS
www.codechef.com/problems/PAIRS | Good Pairs | CodeChef - Practice | Practice PAIRS
cses.fi/problemset/task/1068/ | Weird | CSES - CSES Problem Set | CSES Problem Set 1068
cses.fi/300/task/B | Trees | CSES - Open | Open B
open.kattis.com/problems/hello | Hello World! | Kattis | Kattis hello
open.kattis.com/contests/x1y2/problems/hello | Problem B - Hello | Kattis - Cup | x1y2 B
usaco.org/index.php?page=viewproblem2&cpid=9 | Problem 3. Cows | USACO - 2019, Gold | 2019, Gold 3
judge.example/1 | D: Sum | Judge - Round 1 | Round 1 D
judge.example/1 | Mr. X | Judge - Round 1 | Round 1 Mr. X
judge.example/1 | A. Sum |  | judge.example A. Sum
notcodeforces.com/contest/1/problem/A | A. Sum | Other | Other A. Sum";

    #[test]
    fn each_judge_gives_its_usual_names() {
        for line in SENT.lines() {
            let [url, title, group, expected] = line.split(" | ").collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let url = format!("https://{url}");
            let ShortNames { contest, problem, .. } = of(title, &url, group);
            assert_eq!(format!("{contest} {problem}"), expected);
        }
    }
}
