//! Splits plain text into its sections, and those into sentences and format blocks.

#[derive(Default)]
pub struct Sections {
    pub story: Vec<String>,
    pub constraints: Vec<String>,
    pub input: Vec<String>,
    pub formats: Vec<Vec<String>>,
    pub output: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Story,
    Constraints,
    Input,
    Output,
    /// Its limits hold for only some of the tests.
    Scoring,
    Samples,
}

impl Sections {
    pub fn of(text: &str) -> Self {
        // Converters of HTML write a nested list so, and its second dash is no minus.
        let text = with_line_breaks(text).replace("-   - ", "\n- ");
        let lines: Vec<String> = (text.lines())
            .map(|line| line.trim_start_matches([' ', '>']).split_whitespace().collect::<Vec<_>>())
            .map(|words| words.join(" "))
            .collect();
        let mut sorted = by_section(&lines);
        // Somebody who pastes no headings pastes the part that matters.
        if !sorted.iter().any(|(it, _)| matches!(it, Section::Input | Section::Constraints)) {
            for (section, _) in sorted.iter_mut().filter(|(it, _)| *it == Section::Story) {
                *section = Section::Input;
            }
        }
        let lines_of = |wanted| sorted.iter().filter(move |it| it.0 == wanted).map(|it| it.1);
        let mut sections = Self {
            story: sentences(lines_of(Section::Story)),
            constraints: sentences(lines_of(Section::Constraints)),
            output: sentences(lines_of(Section::Output)),
            ..Self::default()
        };
        sections.add_input(lines_of(Section::Input));
        sections
    }

    fn add_input<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        let mut prose = Vec::new();
        let (mut is_in_block, mut previous) = (false, "");
        for line in lines {
            if line.is_empty() || line.starts_with("```") {
                prose.push("");
            } else if is_drawn(line) && (is_in_block || !continues(previous, line)) {
                if !is_in_block {
                    self.formats.push(Vec::new());
                }
                let (block, line) = (self.formats.last_mut(), drawn(line));
                if let Some(block) = block.filter(|it| line != "..." || it.last() != Some(&line)) {
                    block.push(line);
                }
                is_in_block = true;
            } else {
                prose.push(line);
                is_in_block = false;
            }
            previous = line;
        }
        self.input = sentences(prose.into_iter());
    }

    /// The bytes of all sentences and format lines.
    pub fn size(&self) -> usize {
        let parts = [&self.story, &self.constraints, &self.input, &self.output];
        parts.into_iter().chain(&self.formats).flatten().map(String::len).sum()
    }
}

/// A statement that was pasted as one line still has its headings, between its sentences.
fn with_line_breaks(text: &str) -> String {
    if text.trim().contains('\n') {
        return text.into();
    }
    let heading = regex!(r"([.)] +|  )(Input|Output|Constraints|Examples?|Note) +([A-Z\d])");
    heading.replace_all(text, "$1\n$2\n$3").into_owned()
}

fn by_section(lines: &[String]) -> Vec<(Section, &str)> {
    let mut section = Section::Story;
    let mut sorted = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        // Above the story, `input` and `standard input` say where the input comes from.
        let names_stream = || {
            let next = lines[at + 1..].iter().find(|next| !next.is_empty());
            next.is_some_and(|it| regex!(r"^(standard \w+|stdin|stdout|\w+\.\w+)$").is_match(it))
        };
        match heading(line) {
            Some((next, rest)) if !names_stream() => {
                // Samples have headings of their own, such as `Input`.
                if section != Section::Samples || next == Section::Constraints {
                    section = next;
                }
                sorted.extend([(section, ""), (section, rest)]);
            }
            _ => sorted.push((section, &**line)),
        }
    }
    sorted
}

/// The section that a line starts, and any text after the heading.
fn heading(line: &str) -> Option<(Section, &str)> {
    let heading = regex!(
        r"(?ix)^\#*\ ?(?:the\ )?(?:
          ((?:samples?|examples?)(?:\ (?:input|output|tests?))?s?(?:\ \#?\d+)?(?:\ copy)?|```\ ?input\d+)
        | (inputs?(?:\ (?:format|specification|description|data))?|input\ limit.*\ 100\ points[^:]*)
        | (print|outputs?(?:\ (?:format|specification|description|data))?)
        | (constraints?|limits|restrictions)
        | (scoring|subtasks?(?:\ \d+)?|partial\ (?:scores?|points)|grading|hacks?|hack\ format
          |subscores?|interaction|input\ limit.*\ points[^:]*)
        | (problem\ statement|statement|description|notes?)
        )(?:\ \([^)]*\))?(?:$|:\ ?(.*))"
    );
    let found = heading.captures(line)?;
    let rest = found.get(7).map_or("", |rest| rest.as_str());
    let sections = {
        use Section::{Constraints, Input, Output, Samples, Scoring, Story};
        [Samples, Input, Output, Constraints, Scoring, Story]
    };
    let (section, _) = sections.into_iter().zip(1..).find(|it| found.get(it.1).is_some())?;
    // `Example: ...` and `Note: ...` are remarks within a section.
    (rest.is_empty() || !matches!(section, Section::Samples | Section::Story))
        .then_some((section, rest))
}

/// Whether it is a line of a format block, such as `A_1 A_2 ... A_N`.
fn is_drawn(line: &str) -> bool {
    !regex!(r"[<>=]|^[-*•#] \S*\w\w|^- |^## |\b[A-Za-z][a-z]+,? [a-z][a-z]+\b|[\w)`][.:]$|^Copy$")
        .is_match(line)
}

fn drawn(line: &str) -> String {
    let line = line.replace('`', "");
    let line = regex!(r"\.( ?\.)+|^[:.]( [:.])*$|\B:\B").replace_all(&line, "...");
    if line.split(' ').all(|token| token == "...") { "...".into() } else { line.trim().into() }
}

/// Whether a line was only wrapped.
fn continues(previous: &str, line: &str) -> bool {
    !previous.is_empty()
        && !regex!(r"^([-*•]|\d+\.|#+) ").is_match(line)
        && (regex!(r"(\b[a-z][a-z]+|[,(=<*])$").is_match(previous)
            || !previous.ends_with(['.', ':']) && regex!(r"^([a-z][a-z]+\b|[(<—])").is_match(line))
}

fn sentences<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut paragraphs: Vec<String> = Vec::new();
    let mut previous = "";
    for line in lines {
        match paragraphs.last_mut() {
            _ if line.is_empty() || line.starts_with("```") => {}
            Some(paragraph) if continues(previous, line) => paragraph.extend([" ", line]),
            _ => paragraphs.push(regex!(r"^([*•]|-|#+) ").replace(line, "").into()),
        }
        previous = line;
    }
    paragraphs.iter().flat_map(|paragraph| split(paragraph)).map(Into::into).collect()
}

fn split(paragraph: &str) -> Vec<&str> {
    // All but the last alternative hold a full stop that ends no sentence.
    let stop = regex!(
        r#"`[^`]*`|"[^" ]*"|'[^' ]'|\b(?:i\. ?e|e\. ?g|etc|Mr|Mrs|Dr)\.|\.\.+| \. [a-z(]|([.!?]) "#
    );
    let mut sentences = Vec::new();
    let mut start = 0;
    for end in stop.captures_iter(paragraph).filter_map(|found| Some(found.get(1)?.end())) {
        sentences.push(paragraph[start..end].trim());
        start = end;
    }
    sentences.push(paragraph[start..].trim());
    sentences.retain(|sentence| sentence.contains(char::is_alphanumeric));
    sentences
}
