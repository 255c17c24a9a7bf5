//! Builds trees and graphs.

use std::collections::HashSet;

use super::lower::Graph;
use crate::document::Edges;
use crate::generate::generator::{Failure, Generator};
use crate::generate::shape::{SKELETONS, Skeleton};

/// If the number of edges above cannot be met, it is corrected.
pub fn edges(generator: &mut Generator, step_id: usize, graph: &Graph) -> Result<Edges, Failure> {
    let vertices = generator.scope.length(&graph.vertices)?;
    let tree = vertices.saturating_sub(1);
    let most = match graph {
        Graph { is_acyclic: true, is_directed: false, .. } => tree,
        Graph { is_simple: true, is_directed: true, is_acyclic: false, .. } => vertices * tree,
        Graph { is_simple: true, .. } => vertices * tree / 2,
        _ if vertices > usize::from(!graph.allows_loops) => usize::MAX,
        _ => 0,
    };
    let fewest = if graph.is_connected { tree } else { 0 };
    let wanted = generator.scope.length(&graph.edges)?.clamp(fewest, most);
    generator.scope.fit(&graph.edges, wanted);
    generator.spend(wanted * (2 + graph.labels.len()))?;
    generator.work += vertices;

    let is_forest = graph.is_acyclic && !graph.is_directed;
    let has_skeleton =
        graph.is_connected || is_forest || generator.shape.is_some() || generator.random.one_in(2);
    let mut ends = skeleton(generator, if has_skeleton { wanted.min(tree) } else { 0 }, graph);
    add_edges(generator, &mut ends, graph, vertices, wanted, most);
    shuffle(generator, &mut ends, graph, vertices);

    let ranges = graph.labels.iter().cycle().take(wanted * graph.labels.len());
    let labels = ranges.map(|(_, range)| generator.value_in(step_id, range));
    Ok(Edges { labels: labels.collect::<Result<_, _>>()?, ends })
}

/// Edges lead from lower to higher vertices, unless cycles are allowed.
fn skeleton(generator: &mut Generator, length: usize, graph: &Graph) -> Vec<[u32; 2]> {
    let skeleton =
        generator.shape.map_or_else(|| generator.random.pick(SKELETONS), |shape| shape.skeleton);
    let turns = graph.is_directed
        && !graph.is_acyclic
        && generator.shape.is_none()
        && generator.random.one_in(2);
    let edge = |child: usize| {
        let parent = match skeleton {
            Skeleton::Random => generator.random.below(child),
            Skeleton::Path => child - 1,
            Skeleton::Star => 0,
            Skeleton::Binary => (child - 1) / 2,
            Skeleton::Deep => child - 1 - generator.random.below(child.min(3)),
        };
        let [parent, child] = [parent as u32, child as u32];
        if turns && generator.random.one_in(2) { [child, parent] } else { [parent, child] }
    };
    (1..=length).map(edge).collect()
}

fn add_edges(
    generator: &mut Generator,
    ends: &mut Vec<[u32; 2]>,
    graph: &Graph,
    vertices: usize,
    wanted: usize,
    most: usize,
) {
    if ends.len() == wanted {
        return;
    }
    let key = |[a, b]: [u32; 2]| {
        if graph.is_acyclic { [a.min(b), a.max(b)] } else { graph.identity([a, b]) }
    };
    let mut seen: HashSet<[u32; 2]> =
        ends.iter().filter(|_| graph.is_simple).map(|&edge| key(edge)).collect();
    if graph.is_simple && wanted > most / 2 {
        // Drawing at random would take ever longer to find a free pair.
        let all = (0..vertices as u32).flat_map(|a| (0..vertices as u32).map(move |b| [a, b]));
        let mut free: Vec<_> = all
            .filter(|&edge| edge[0] != edge[1] && key(edge) == edge && !seen.contains(&edge))
            .collect();
        generator.random.shuffle(&mut free);
        free.truncate(wanted - ends.len());
        return ends.append(&mut free);
    }
    let repeats = !graph.is_simple && generator.shape.is_none() && generator.random.one_in(4);
    while ends.len() < wanted {
        let edge = if repeats && !ends.is_empty() && !generator.random.one_in(4) {
            generator.random.pick(ends)
        } else {
            key([(); 2].map(|()| generator.random.below(vertices) as u32))
        };
        if (graph.allows_loops || edge[0] != edge[1]) && (!graph.is_simple || seen.insert(edge)) {
            ends.push(edge);
        }
    }
}

/// Solutions must not get to rely on parents having lower numbers, or on the order of edges.
fn shuffle(generator: &mut Generator, ends: &mut [[u32; 2]], graph: &Graph, vertices: usize) {
    if generator.shape.is_none() && generator.random.one_in(4) {
        return;
    }
    let mut names: Vec<u32> = (0..vertices as u32).collect();
    // The first vertex is often where a search starts, so it may stay at the end of a path.
    let kept = usize::from(generator.shape.is_some() || generator.random.one_in(2)).min(vertices);
    generator.random.shuffle(&mut names[kept..]);
    generator.random.shuffle(ends);
    for edge in ends {
        *edge = edge.map(|vertex| names[vertex as usize]);
        if !graph.is_directed && generator.random.one_in(2) {
            edge.reverse();
        }
    }
}
