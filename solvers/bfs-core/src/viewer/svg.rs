//! A grid search as an animated picture.
//!
//! The markup is the finished search, and the animation only hides parts of it for a while. So a
//! viewer that plays nothing, or only the first frame, shows everything.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::Layout;
use super::recording::{CellStatus, Recording, counted};
use crate::cell_set::CellSet;
use crate::geometry::Cell;

const MAX_SQUARES_PER_SIDE: usize = 200;
const MAX_COLOURS: usize = 120;
const MARGIN: usize = 16;
const INK: &str = "#1f2937";

pub fn draw_svg(recording: &Recording) -> String {
    let shape = recording.grid.walls.shape;
    // The page of a 3D grid is wider than tall, unless a square one keeps more detail.
    let even_side = ((shape.levels * (shape.rows + 1) * (shape.cols + 1)) as f64).sqrt() as usize;
    let layout = Layout::new(shape, (even_side * 2).min(MAX_SQUARES_PER_SIDE).max(even_side));
    let side = layout.width.max(layout.height).max(1);
    let cells_per_square = (side - 1) / MAX_SQUARES_PER_SIDE + 1;
    let square_size = (450 * cells_per_square / side).clamp(2, 18) * 2;
    let layers_per_colour = recording.layer_count.saturating_sub(1) / MAX_COLOURS + 1;
    let colours = (recording.layer_count + layers_per_colour - 1) / layers_per_colour;
    Picture { recording, layout, cells_per_square, square_size, layers_per_colour, colours }
        .markup()
}

struct Picture<'a> {
    recording: &'a Recording<'a>,
    layout: Layout,
    /// Along one side.
    cells_per_square: usize,
    /// In pixels, and even, so that a centre is a whole pixel.
    square_size: usize,
    layers_per_colour: usize,
    colours: usize,
}

/// The y and then the x of a square's centre, so that points sort in reading order.
type Point = (usize, usize);

impl Picture<'_> {
    fn markup(&self) -> String {
        let captions = self.captions();
        let pixels =
            |cells| (cells + self.cells_per_square - 1) / self.cells_per_square * self.square_size;
        let bottom = MARGIN + pixels(self.layout.height);
        let longest_caption = captions.iter().map(String::len).max().unwrap_or(0);
        let width = pixels(self.layout.width).max(longest_caption * 8) + 2 * MARGIN;
        let height = bottom + 20 * captions.len() + MARGIN;
        let mut lines = vec![
            format!(
                "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
                 viewBox='0 0 {width} {height}' font-family='sans-serif' font-size='13' fill='{INK}'>"
            ),
            format!("<title>Breadth-first search. {}.</title>", self.recording.outcome()),
            self.animation(),
            // With a background of its own, the picture suits light and dark pages alike.
            format!("<rect width='{width}' height='{height}' rx='8' fill='#f8fafc'/>"),
        ];
        let (squares, labels) = self.squares_and_labels();
        let (starts, goals) = (&self.recording.starts, &self.recording.goals);
        lines.extend([
            squares,
            self.path(),
            self.marks(starts, true),
            self.marks(goals, false),
            labels,
        ]);
        for (index, caption) in captions.iter().enumerate() {
            lines.push(format!(
                "<text x='{MARGIN}' y='{}'>{caption}</text>",
                bottom + 22 + 20 * index
            ));
        }
        lines.join("\n") + "\n</svg>\n"
    }

    fn captions(&self) -> Vec<String> {
        let (outcome, layers) =
            (self.recording.outcome(), counted(self.recording.layer_count, "layer"));
        let mut captions =
            vec![format!("{outcome}. {layers}, yellow to blue. Circle: start. Box: goal.")];
        if self.recording.grid.walls.shape.levels > 1 {
            captions.push("The levels stand in reading order. A dashed step changes level.".into());
        }
        if self.cells_per_square > 1 {
            let side = self.cells_per_square;
            captions.push(format!("A square shows the first reached of {side} x {side} cells."));
        }
        if self.layers_per_colour > 1 {
            captions.push(format!("A colour stands for {} layers.", self.layers_per_colour));
        }
        captions
    }

    /// Class `tN` appears in turn N: one turn for each colour, then one for the path.
    fn animation(&self) -> String {
        let seconds = (4 + self.colours / 4).min(16);
        let rule = |turn| {
            let percent = 21.0 + 70.0 * turn as f64 / self.colours.max(1) as f64;
            format!(
                ".t{turn}{{animation:t{turn} {seconds}s step-end infinite}}\
                 @keyframes t{turn}{{20%{{opacity:0}}{percent:.1}%{{opacity:1}}}}"
            )
        };
        let rules = (0..=self.colours).map(rule).collect::<Vec<_>>().join("\n");
        format!("<style>@media (prefers-reduced-motion:no-preference){{\n{rules}\n}}</style>")
    }

    fn centre(&self, cell: Cell) -> Point {
        let (x, y) = self.layout.place(cell);
        let pixel =
            |at| MARGIN + at / self.cells_per_square * self.square_size + self.square_size / 2;
        (pixel(y), pixel(x))
    }

    fn has_labels(&self) -> bool {
        self.square_size >= 24
    }

    fn squares_and_labels(&self) -> (String, String) {
        let mut statuses = BTreeMap::new();
        for cell in self.layout.cells() {
            let status = self.recording.status(cell);
            let shown = statuses.entry(self.centre(cell)).or_insert(status);
            *shown = status.min(*shown);
        }
        let (size, half) = (self.square_size, self.square_size / 2);
        let (mut floor, mut walls) = (Vec::new(), Vec::new());
        let mut colour_groups = vec![(Vec::new(), Vec::new()); self.colours];
        for ((y, x), status) in statuses {
            let square = format!("M{} {}h{size}v{size}h-{size}z", x - half, y - half);
            if let CellStatus::Reached(distance) = status {
                let (squares, labels) = &mut colour_groups[distance / self.layers_per_colour];
                squares.push(square.clone());
                if self.has_labels() {
                    labels.push(format!("<text x='{x}' y='{}'>{distance}</text>", y + size / 8));
                }
            }
            if status == CellStatus::Wall { &mut walls } else { &mut floor }.push(square);
        }
        let mut squares = vec![
            "<g shape-rendering='crispEdges'>".into(),
            format!("<path fill='#dfe3e8' d='{}'/>", floor.concat()),
            format!("<path fill='#3b4556' d='{}'/>", walls.concat()),
        ];
        let mut labels = vec![format!("<g text-anchor='middle' font-size='{}'>", size * 3 / 8)];
        for (turn, (outline, texts)) in colour_groups.iter().enumerate() {
            // Turning the hue backwards leads from yellow through red and violet to blue.
            let hue = (410 - 210 * turn / (self.colours - 1).max(1)) % 360;
            let outline = outline.concat();
            squares
                .push(format!("<path class='t{turn}' fill='hsl({hue},90%,72%)' d='{outline}'/>"));
            labels.push(format!("<g class='t{turn}'>{}</g>", texts.concat()));
        }
        (squares.join("\n") + "\n</g>", labels.join("\n") + "\n</g>")
    }

    fn path(&self) -> String {
        let path = &self.recording.path;
        // Sets, since a long path may cross the same squares many times.
        let (mut steps, mut climbs) = (BTreeSet::new(), BTreeSet::new());
        for pair in path.windows(2) {
            let kind = if pair[0].level == pair[1].level { &mut steps } else { &mut climbs };
            kind.insert((self.centre(pair[0]), self.centre(pair[1])));
        }
        let stroke = |segments: &BTreeSet<(Point, Point)>, style: String| {
            let segment =
                |((y, x), (to_y, to_x)): &(Point, Point)| format!("M{x} {y}L{to_x} {to_y}");
            format!("<path {style} d='{}'/>", segments.iter().map(segment).collect::<String>())
        };
        let thickness = (self.square_size / 8).max(4);
        let mut lines = vec![
            format!(
                "<g class='t{}' fill='none' stroke='{INK}' stroke-linecap='round'>",
                self.colours
            ),
            stroke(&steps, format!("stroke-width='{thickness}'")),
            stroke(&climbs, "stroke-width='2' stroke-dasharray='3 6'".into()),
        ];
        if self.has_labels() {
            // A white disc keeps each label readable, and shows where a jump lands.
            let radius = self.square_size / 3;
            lines.extend(path.iter().map(|&cell| {
                let (y, x) = self.centre(cell);
                format!("<circle cx='{x}' cy='{y}' r='{radius}' fill='#fff'/>")
            }));
        } else {
            // A white core tells the line from thin walls.
            lines.push(stroke(&steps, "stroke='#fff' stroke-width='2.5'".into()));
        }
        lines.join("\n") + "\n</g>"
    }

    fn marks(&self, cells: &CellSet, is_round: bool) -> String {
        let centres: BTreeSet<_> = cells.cells().map(|cell| self.centre(cell)).collect();
        // A few marks must be easy to find; a crowd must not hide the colours.
        let least = if centres.len() <= 16 { 7 } else { 1 };
        let half = (self.square_size * 2 / 5).max(least);
        let (side, thickness) = (2 * half, (half / 3).clamp(1, 3));
        let radius = if is_round { half } else { 0 };
        let mark = |(y, x): &Point| {
            format!(
                "<rect x='{}' y='{}' width='{side}' height='{side}' rx='{radius}'/>",
                x - half,
                y - half
            )
        };
        let marks = centres.iter().map(mark).collect::<Vec<_>>().concat();
        let fill = if self.has_labels() { "none" } else { "#fff" };
        format!("<g fill='{fill}' stroke='{INK}' stroke-width='{thickness}'>{marks}</g>")
    }
}
