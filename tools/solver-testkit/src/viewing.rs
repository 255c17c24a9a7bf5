//! Assertions about `--trace` and `--svg`.

use crate::Solver;

impl Solver {
    /// Asserts that both flags show `outcome` for the first case, and that neither changes an answer.
    #[track_caller]
    pub fn shows_its_search(&self, input: &str, outcome: &str) {
        let (answers, trace) = (self.prints(&[], input), self.prints(&["--trace"], input));
        let traced_cases: Vec<_> = trace.split("\nCase ").collect();
        let last_lines: Vec<_> =
            traced_cases.iter().filter_map(|case| case.lines().last()).collect();
        assert_eq!(last_lines, answers.lines().collect::<Vec<_>>(), "{trace}");
        assert!(traced_cases[0].contains(&format!("\n{outcome}: ")), "{trace}");
        let picture = self.draws(input);
        assert!(picture.contains(&format!(">{outcome}. ")), "{picture}");
    }

    /// Asserts that `--svg` leaves stdout alone and writes one well-formed picture, and returns it.
    #[track_caller]
    #[must_use]
    pub fn draws(&self, input: &str) -> String {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let file = folder.path().join("search.svg");
        let (stdout, stderr) = self.exits(0, &["--svg", &file.to_string_lossy()], input);
        assert_eq!(stdout, self.prints(&[], input));
        match stdout.lines().count() {
            1 => assert_eq!(stderr, ""),
            cases => assert_eq!(stderr, format!("note: the picture shows case 1 of {cases}\n")),
        }
        assert_eq!(folder.path().read_dir().expect("the folder is there").count(), 1);
        let picture = std::fs::read_to_string(file).expect("the picture is written");
        let document = roxmltree::Document::parse(&picture).expect("the picture is XML");
        assert!(document.root_element().has_tag_name(("http://www.w3.org/2000/svg", "svg")));
        picture
    }
}
