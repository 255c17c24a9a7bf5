//! `--help` and `completions`.

use crate::support::{Desk, has_tools};

fn commands(desk: &Desk) -> Vec<String> {
    let help = desk.run(&["--help"]).stdout;
    let rows = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|row| !row.is_empty());
    let names = rows.filter_map(|row| row.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !["", "help"].contains(name)).map(Into::into).collect()
}

#[test]
fn every_command_has_an_example() {
    let desk = Desk::new();
    let commands = commands(&desk);
    assert!(commands.len() >= 11, "{commands:?}");
    for command in commands {
        desk.run(&[&command, "--help"])
            .exits(0)
            .says("Example")
            .says(&format!("  cpjudge {command}"));
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    let desk = Desk::new();
    for shell in ["zsh", "fish"] {
        desk.run(&["completions", shell]).exits(0).says("sandbox");
    }
    desk.run(&["completions", "dos"]).exits(2).says("bash");
    if has_tools(&["bash"]) {
        desk.write("script", desk.run(&["completions", "bash"]).stdout);
        let ask = ". ./script; COMP_WORDS=(cpjudge test --wa); COMP_CWORD=2; \
                   _cpjudge cpjudge --wa test; echo ${COMPREPLY[@]}";
        assert_eq!(desk.finish(desk.command("bash").args(["-c", ask])).stdout, "--watch\n");
    }
}
