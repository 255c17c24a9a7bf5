//! Reads the list of files that a compiler says it used, in the format of `make`.

use std::path::PathBuf;

/// What the rules depend on, each file once.
pub fn prerequisites(rules: &[u8]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut word = Vec::new();
    let mut is_after_target = false;
    let mut bytes = rules.iter().copied().filter(|&byte| byte != b'\r').chain([b'\n']).peekable();
    while let Some(byte) = bytes.next() {
        match (byte, bytes.peek()) {
            (b'\\', Some(b'\n')) => drop(bytes.next()),
            (b'\\', Some(b' ' | b'#' | b':')) | (b'$', Some(b'$')) => word.extend(bytes.next()),
            (b'#', _) if word.is_empty() && !is_after_target => {
                while bytes.next_if(|&next| next != b'\n').is_some() {}
            }
            (b':', Some(b' ' | b'\n')) if !is_after_target => {
                word.clear();
                is_after_target = true;
            }
            (b' ' | b'\n', _) => {
                let word = std::mem::take(&mut word);
                if is_after_target && !word.is_empty() {
                    files.push(cpjudge_exec::path_from_bytes(&word));
                }
                is_after_target &= byte != b'\n';
            }
            _ => word.push(byte),
        }
    }
    files.sort();
    files.dedup();
    files
}

/// The environment variables that `rustc` says it read.
pub fn variables(rules: &[u8]) -> Vec<String> {
    let rules = String::from_utf8_lossy(rules);
    let settings = rules.lines().filter_map(|line| line.strip_prefix("# env-dep:"));
    settings.filter_map(|setting| setting.split('=').next()).map(Into::into).collect()
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    #[test]
    fn escapes_continued_lines_and_comments_are_understood() {
        let rules = b"/o/a b: /my\\ lib/a.h \\\n /c:d/$$\\#.h\n\n/e.h:\n# env-dep: X\n";
        assert_eq!(super::prerequisites(rules), ["/c:d/$#.h", "/my lib/a.h"].map(PathBuf::from));
    }

    #[test]
    fn drives_backslashes_and_crlf_are_understood() {
        let rules = b"C:\\o\\a.exe: C:\\my\\ lib\\a.h \\\r\n D\\:/b.h\r\n";
        assert_eq!(super::prerequisites(rules), [r"C:\my lib\a.h", "D:/b.h"].map(PathBuf::from));
    }
}
