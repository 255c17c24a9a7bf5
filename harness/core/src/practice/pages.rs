//! The lesson and the statements, as they read in a learner's folder.

use crate::load::course;

pub const PICTURE_FILE: &str = "maze.svg";
/// Each on a line of its own, round a passage that needs the repository.
const PASSAGE: (&str, &str) = ("<!-- repository only -->\n", "<!-- end -->\n");

pub fn for_course(page: &str) -> String {
    let mut parts = page.split(PASSAGE.0);
    let start = parts.next().unwrap_or_default();
    let rest =
        parts.filter_map(|part| Some(part.split_once(PASSAGE.1)?.1.trim_start_matches('\n')));
    let mut page: String = [start].into_iter().chain(rest).collect();
    for (id, folder) in course::folders() {
        page = page
            .replace(&format!("](../{id}/"), &format!("](../{folder}/"))
            .replace(&format!("](../../problems/{id}/"), &format!("]({folder}/"));
    }
    let page = page.replace(&format!("](../{PICTURE_FILE})"), &format!("]({PICTURE_FILE})"));
    without_solvers_commands(page.trim_end()) + "\n"
}

/// What our solvers print stays, as an illustration.
fn without_solvers_commands(page: &str) -> String {
    let mut lines = Vec::new();
    for line in page.lines() {
        if line.starts_with("$ ") && line.contains("cargo run") {
            if let Some(fence @ &mut "```console") = lines.last_mut() {
                *fence = "```text";
            }
        } else {
            lines.push(line);
        }
    }
    lines.join("\n")
}
