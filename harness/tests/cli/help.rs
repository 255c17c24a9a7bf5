//! `--help` and `completions`.

use crate::support::{TestDir, has_tools};

fn commands(dir: &TestDir) -> Vec<String> {
    let help = dir.run(&["--help"]).stdout;
    let rows = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|row| !row.is_empty());
    let names = rows.filter_map(|row| row.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !["", "help"].contains(name)).map(Into::into).collect()
}

#[test]
fn every_command_has_an_example() {
    let dir = TestDir::new();
    let commands = commands(&dir);
    assert!(commands.len() >= 11, "{commands:?}");
    for command in commands {
        dir.run(&[&command, "--help"])
            .exits(0)
            .says("Example")
            .says(&format!("  cpjudge {command}"));
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    let dir = TestDir::new();
    for shell in ["zsh", "fish"] {
        dir.run(&["completions", shell]).exits(0).says("sandbox");
    }
    dir.run(&["completions", "dos"]).exits(2).says("bash");
    if has_tools(&["bash"]) {
        dir.write("script", dir.run(&["completions", "bash"]).stdout);
        let ask = ". ./script; COMP_WORDS=(cpjudge test --wa); COMP_CWORD=2; \
                   _cpjudge cpjudge --wa test; echo ${COMPREPLY[@]}";
        assert_eq!(dir.finish(dir.command("bash").args(["-c", ask])).stdout, "--watch\n");
    }
}
