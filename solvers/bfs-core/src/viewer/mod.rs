//! The `--trace` and `--svg` flags that the grid solvers share.

mod atomic_write;
mod layout;
mod recording;
mod svg;
mod trace;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use self::atomic_write::write_atomically;
use self::recording::Recording;
use self::svg::draw_svg;
use self::trace::print_trace;
use crate::error::{Error, Kind, Result};
use crate::input::Input;
use crate::program::{Flag, Output, run_with_flags};
use crate::space::States;
use crate::spaces::Grid;

/// Shows a solver's grid searches: as text with `--trace`, and as a picture with `--svg FILE`.
///
/// Both are for people to read, so their exact form is unspecified.
///
/// ```no_run
/// use bfs_core::{Cell, CellSet, Grid, Move, Search, Shape, Viewer};
///
/// Viewer::run(|_, output, viewer| {
///     let board = Grid::new(CellSet::new(Shape::new(8, 8)), Move::KNIGHT);
///     let (from, to) = (Cell::new(0, 0), Cell::new(7, 7));
///     viewer.show(output, &board, [from], [to])?;
///     writeln!(output, "{:?}", Search::new(&board, [from]).distance_to([to]))
/// });
/// ```
pub struct Viewer {
    request: Request,
    cases: usize,
}

#[derive(Default)]
struct Request {
    trace: bool,
    svg: Option<PathBuf>,
}

impl Viewer {
    /// As [`run`](crate::run), with the two flags, and at the same cost. With `--svg`, a run that
    /// shows no search is exit code 1.
    ///
    /// ```no_run
    /// bfs_core::Viewer::run(|_input, output, _viewer| writeln!(output, "no case today"));
    /// ```
    pub fn run(solve: impl FnOnce(&mut Input, &mut Output, &mut Self) -> Result<()>) -> ExitCode {
        let flags: [Flag<Request>; 2] = [
            Flag::switch("--trace", "print each layer of the search, and the path", |request| {
                request.trace = true;
            }),
            Flag::file("--svg", "draw the first case's search as an animation", |request, path| {
                request.svg = Some(path);
            }),
        ];
        run_with_flags(&flags, |input, output, request| {
            let mut viewer = Self { request, cases: 0 };
            solve(input, output, &mut viewer)?;
            match (viewer.request.svg, viewer.cases) {
                (Some(path), 0) => {
                    let cause = io::Error::new(io::ErrorKind::Other, "the input has no case");
                    return Err(Error(Kind::WriteFile(path, cause)));
                }
                (Some(_), cases @ 2..) => {
                    let _ = writeln!(io::stderr(), "note: the picture shows case 1 of {cases}");
                }
                _ => {}
            }
            Ok(())
        })
    }

    /// Shows one case: the search from `starts` as far as the nearest of `goals`. Every case is
    /// traced to `output`, and the first is drawn. The size of both is bounded, whatever the grid.
    ///
    /// Without a flag it costs O(1). With one, it runs a search of its own, in O(cells × moves)
    /// time apart from sorting the layers shown, and with four bytes per cell beside the path.
    ///
    /// ```no_run
    /// # use bfs_core::{Grid, Move, Shape, Viewer};
    /// Viewer::run(|input, output, viewer| {
    ///     let board = input.board(Shape::new(3, 3), b"#.SE")?;
    ///     let maze = Grid::new(board.cells(b'#'), Move::ORTHOGONAL);
    ///     viewer.show(output, &maze, &board.cells(b'S'), &board.cells(b'E'))
    /// });
    /// ```
    ///
    /// # Errors
    ///
    /// If stdout or the picture cannot be written. The picture's file is then left as it was.
    ///
    /// # Panics
    ///
    /// May panic where [`Search`](crate::Search) would.
    pub fn show(
        &mut self,
        output: &mut Output,
        grid: &Grid,
        starts: impl States<Grid>,
        goals: impl States<Grid>,
    ) -> Result<()> {
        self.cases += 1;
        let picture = self.request.svg.as_ref().filter(|_| self.cases == 1);
        if !self.request.trace && picture.is_none() {
            return Ok(());
        }
        let recording = Recording::new(grid, starts.into_set(grid), goals.into_set(grid));
        // The picture comes first, since `| head` may end the program in the trace.
        if let Some(path) = picture {
            write_atomically(path, &draw_svg(&recording))
                .map_err(|cause| Error(Kind::WriteFile(path.clone(), cause)))?;
        }
        if self.request.trace {
            print_trace(output, &recording, self.cases)?;
        }
        Ok(())
    }
}
