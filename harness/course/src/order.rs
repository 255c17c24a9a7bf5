//! Which problems the course has. The build script reads this too.

/// Their ids, in the lesson's order.
pub const PROBLEMS: [&str; 9] = [
    "maze",
    "toj432",
    "uva439",
    "uva532",
    "uva11352",
    "uva10959",
    "maze-multi",
    "uva10102",
    "puzzle8",
];
pub const LESSON: &str = "docs/guide/learn-bfs.md";
pub const PICTURE: &str = "docs/maze.svg";
