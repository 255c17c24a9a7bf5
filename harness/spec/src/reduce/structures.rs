//! Rebuilds grids and graphs, whose parts depend on one another.

use std::collections::HashSet;

use super::edit::{Change, Cut};
use super::rebuild::Rebuilder;
use crate::components::Components;
use crate::document::{Board, Edges};
use crate::random::Random;
use crate::spec::{Cells, Graph};

impl Rebuilder<'_> {
    pub fn board(&mut self, spec: &Cells, old: &Board, change: Option<&Change>) -> Option<Board> {
        // For each side: whether a position stays, and its new place or that of the nearest.
        let mut maps: Vec<Vec<(bool, usize)>> = Vec::new();
        let mut sides = Vec::new();
        for (extent, &side) in spec.sides.iter().zip(&old.sides) {
            let kept = self.kept(extent, side, change)?;
            let length = kept.iter().filter(|&&stays| stays).count();
            let places = kept.into_iter().scan(0, |next, stays| {
                *next += usize::from(stays);
                Some((stays, (*next - usize::from(stays)).min(length.saturating_sub(1))))
            });
            maps.push(places.collect());
            sides.push(length);
        }
        let locate = |mut at: usize| {
            let (mut stays, mut place, mut stride) = (true, 0, 1);
            for (map, side) in maps.iter().zip(&sides).rev() {
                let (is_kept, position) = map[at % map.len()];
                (stays, place, stride, at) =
                    (stays && is_kept, place + position * stride, stride * side, at / map.len());
            }
            (stays, place)
        };
        let mut cells = old.cells.clone();
        match (change, spec.alphabet.first()) {
            (Some(Change::Clear(stretch)), Some(&plain)) => {
                cells.get_mut(stretch.clone())?.fill(plain);
            }
            (Some(Change::Stir(seed)), _) if !cells.is_empty() => {
                let mut random = Random::new(*seed);
                cells.swap(random.below(old.cells.len()), random.below(old.cells.len()));
            }
            _ => {}
        }
        if sides != old.sides {
            cells = (0..cells.len()).filter(|&at| locate(at).0).map(|at| cells[at]).collect();
        }
        self.restore_counts(spec, &mut cells, |byte| {
            memchr::memchr_iter(byte, &old.cells).map(|at| locate(at).1).collect()
        })?;
        Some(Board { sides, cells })
    }

    /// A mark that was cut away, but must occur, comes back as near to its old place as it can.
    fn restore_counts(
        &self,
        spec: &Cells,
        cells: &mut [u8],
        old_places: impl Fn(u8) -> Vec<usize>,
    ) -> Option<()> {
        // How many more of each character there are than there must be.
        let mut spare = [isize::MAX / 2; 256];
        for mark in &spec.marks {
            let (fewest, most) = self.scope.counts(&mark.count).ok()?;
            let places: Vec<usize> = memchr::memchr_iter(mark.byte, cells).collect();
            for &surplus in places.iter().skip(most) {
                cells[surplus] = *spec.alphabet.first()?;
            }
            spare[usize::from(mark.byte)] = places.len().min(most) as isize - fewest as isize;
        }
        for mark in &spec.marks {
            let missing = usize::try_from(-spare[usize::from(mark.byte)]).unwrap_or(0);
            let places = if missing > 0 { old_places(mark.byte) } else { Vec::new() };
            for place in places.into_iter().take(missing) {
                let nearby = (place..cells.len()).chain((0..place.min(cells.len())).rev());
                let free = nearby.take(1000).find(|&at| spare[usize::from(cells[at])] > 0)?;
                spare[usize::from(cells[free])] -= 1;
                cells[free] = mark.byte;
            }
        }
        Some(())
    }

    pub fn edges(&mut self, graph: &Graph, old: &Edges, change: Option<&Change>) -> Option<Edges> {
        let vertices = self.scope.length(&graph.vertices).ok()?;
        let mut ends = old.ends.clone();
        // An edge that is not wanted is still used if the graph would otherwise fall apart.
        let mut is_wanted = vec![true; ends.len()];
        if let Some((cut, _)) = self.cut_of(&graph.vertices) {
            let owners = owners(cut, &ends);
            let can_repeat = !graph.is_simple && !graph.is_acyclic && vertices > 1;
            for (edge, is_wanted) in ends.iter_mut().zip(&mut is_wanted) {
                let lost_end = edge.iter().position(|&end| !cut.keeps(end as usize));
                *edge = edge.map(|end| cut.kept_before(owners[end as usize] as usize) as u32);
                // Where edges may repeat, their number may be what matters, so a merge loses none.
                if let Some(end) =
                    lost_end.filter(|_| cut.merges && can_repeat && edge[0] == edge[1])
                {
                    edge[end] = (edge[end] + 1) % vertices as u32;
                }
                *is_wanted = lost_end.is_none() || (cut.merges && edge[0] != edge[1]);
            }
        } else if let Some((cut, _)) = self.cut_of(&graph.edges) {
            is_wanted = (0..ends.len()).map(|index| cut.keeps(index)).collect();
        } else if let Some(Change::KeepHub) = change {
            let hub = hub(&ends);
            if graph.is_connected {
                spread_repeats(&mut ends, hub, vertices);
            }
            is_wanted = ends.iter().map(|edge| edge.contains(&hub)).collect();
        } else if let (Some(Change::Stir(seed)), false) = (change, ends.is_empty()) {
            let mut random = Random::new(*seed);
            let index = random.below(ends.len());
            ends[index][random.below(2)] = random.below(vertices) as u32;
        }
        let mut components = Components::new(if graph.is_connected { vertices } else { 0 });
        let mut seen = HashSet::new();
        let mut stays = vec![false; ends.len()];
        for round in [true, false] {
            for (index, &edge) in
                ends.iter().enumerate().filter(|(index, _)| is_wanted[*index] == round)
            {
                if edge.iter().all(|&end| (end as usize) < vertices) {
                    let connects = graph.is_connected && components.join(edge);
                    stays[index] = (round || connects)
                        && (!graph.is_simple || seen.insert(graph.identity(edge)));
                }
            }
        }
        let mut edges = Edges::default();
        for index in (0..ends.len()).filter(|&index| stays[index]) {
            edges.ends.push(ends[index]);
            for (offset, (_, range)) in graph.labels.iter().enumerate() {
                let at = index * graph.labels.len() + offset;
                edges.labels.push(self.clamp(range, self.changed(old.labels[at], at, change))?);
            }
        }
        self.scope.fit(&graph.edges, edges.ends.len());
        Some(edges)
    }
}

/// The vertex with the most edges.
fn hub(ends: &[[u32; 2]]) -> u32 {
    let mut all = ends.as_flattened().to_vec();
    all.sort_unstable();
    all.chunk_by(u32::eq).max_by_key(|same| same.len()).map_or(0, |same| same[0])
}

/// Leads the hub's repeated edges to the vertices that it has none to, so that no other edge is
/// needed to keep them connected.
fn spread_repeats(ends: &mut [[u32; 2]], hub: u32, vertices: usize) {
    let mut neighbours = HashSet::from([hub]);
    let spokes = ends.iter_mut().filter(|edge| edge.contains(&hub));
    let far_ends = spokes.map(|edge| &mut edge[usize::from(edge[0] == hub)]);
    let repeats: Vec<_> =
        far_ends.filter(|end| **end != hub && !neighbours.insert(**end)).collect();
    let strangers = (0..vertices as u32).filter(|vertex| !neighbours.contains(vertex));
    for (end, stranger) in repeats.into_iter().zip(strangers) {
        *end = stranger;
    }
}

/// For each vertex, the one that stays and takes it over: itself, or one that it is connected to.
fn owners(cut: &Cut, ends: &[[u32; 2]]) -> Vec<u32> {
    let vertices = ends.iter().flatten().max().map_or(0, |&last| last as usize + 1);
    let mut groups = Components::new(vertices);
    let mut owner_of_root: Vec<Option<u32>> =
        (0..vertices).map(|it| cut.keeps(it).then_some(it as u32)).collect();
    for edge in ends {
        let [a, b] = edge.map(|end| groups.root(end));
        let (first, second) = (owner_of_root[a as usize], owner_of_root[b as usize]);
        if first.is_none() || second.is_none() {
            groups.join([a, b]);
            owner_of_root[a.min(b) as usize] = first.or(second);
        }
    }
    (0..vertices as u32).map(|it| owner_of_root[groups.root(it) as usize].unwrap_or(it)).collect()
}
