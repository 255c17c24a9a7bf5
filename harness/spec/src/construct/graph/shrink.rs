//! Rebuilds a graph without some vertices or edges, and keeps it connected if it must be.

use std::collections::HashSet;

use super::components::Components;
use super::lower::Graph;
use crate::document::Edges;
use crate::random::Random;
use crate::shrink::edit::{Change, Cut};
use crate::shrink::rebuilder::Rebuilder;

pub fn edges(rebuilder: &mut Rebuilder, graph: &Graph, old: &Edges) -> Option<Edges> {
    let vertices = rebuilder.scope.length(&graph.vertices).ok()?;
    let change = rebuilder.change();
    let mut ends = old.ends.clone();
    // An edge that is not wanted is still used if the graph would otherwise fall apart.
    let mut is_wanted = vec![true; ends.len()];
    if let Some((cut, _)) = rebuilder.cut_of(&graph.vertices) {
        let owners = owners(cut, &ends);
        let can_repeat = !graph.is_simple && !graph.is_acyclic && vertices > 1;
        for (edge, is_wanted) in ends.iter_mut().zip(&mut is_wanted) {
            let lost_end = edge.iter().position(|&end| !cut.keeps(end as usize));
            *edge = edge.map(|end| cut.kept_before(owners[end as usize] as usize) as u32);
            // Where edges may repeat, their number may be what matters, so a merge loses none.
            if let Some(end) = lost_end.filter(|_| cut.merges && can_repeat && edge[0] == edge[1]) {
                edge[end] = (edge[end] + 1) % vertices as u32;
            }
            *is_wanted = lost_end.is_none() || (cut.merges && edge[0] != edge[1]);
        }
    } else if let Some((cut, _)) = rebuilder.cut_of(&graph.edges) {
        is_wanted = (0..ends.len()).map(|index| cut.keeps(index)).collect();
    } else if let Some(Change::KeepHub) = change {
        let hub = hub(&ends);
        if graph.is_connected {
            spread_repeats(&mut ends, hub, vertices);
        }
        is_wanted = ends.iter().map(|edge| edge.contains(&hub)).collect();
    } else if let (Some(Change::Perturb(seed)), false) = (change, ends.is_empty()) {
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
                stays[index] =
                    (round || connects) && (!graph.is_simple || seen.insert(graph.identity(edge)));
            }
        }
    }
    let mut edges = Edges::default();
    for index in (0..ends.len()).filter(|&index| stays[index]) {
        edges.ends.push(ends[index]);
        for (offset, (_, range)) in graph.labels.iter().enumerate() {
            let at = index * graph.labels.len() + offset;
            edges.labels.push(rebuilder.clamp(range, rebuilder.changed(old.labels[at], at))?);
        }
    }
    rebuilder.scope.fit(&graph.edges, edges.ends.len());
    Some(edges)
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
        (0..vertices).map(|vertex| cut.keeps(vertex).then_some(vertex as u32)).collect();
    for edge in ends {
        let [a, b] = edge.map(|end| groups.root(end));
        let (first, second) = (owner_of_root[a as usize], owner_of_root[b as usize]);
        if first.is_none() || second.is_none() {
            groups.join([a, b]);
            owner_of_root[a.min(b) as usize] = first.or(second);
        }
    }
    (0..vertices as u32)
        .map(|vertex| owner_of_root[groups.root(vertex) as usize].unwrap_or(vertex))
        .collect()
}
