//! Builds trees and graphs.

use std::collections::HashSet;

use super::shape::{SKELETONS, Skeleton};
use super::{Generator, Setback};
use crate::document::Edges;
use crate::spec::{Graph, Step};

impl Generator<'_> {
    /// If the number of edges above cannot be met, it is corrected.
    pub(super) fn edges(&mut self, step: &Step, graph: &Graph) -> Result<Edges, Setback> {
        let vertices = self.scope.length(&graph.vertices)?;
        let tree = vertices.saturating_sub(1);
        let most = match graph {
            Graph { is_acyclic: true, is_directed: false, .. } => tree,
            Graph { is_simple: true, is_directed: true, is_acyclic: false, .. } => vertices * tree,
            Graph { is_simple: true, .. } => vertices * tree / 2,
            _ if vertices > usize::from(!graph.allows_loops) => usize::MAX,
            _ => 0,
        };
        let fewest = if graph.is_connected { tree } else { 0 };
        let wanted = self.scope.length(&graph.edges)?.clamp(fewest, most);
        self.scope.fit(&graph.edges, wanted);
        self.spend(wanted * (2 + graph.labels.len()))?;
        self.work += vertices;

        let is_forest = graph.is_acyclic && !graph.is_directed;
        let has_skeleton =
            graph.is_connected || is_forest || self.shape.is_some() || self.random.one_in(2);
        let mut ends = self.skeleton(if has_skeleton { wanted.min(tree) } else { 0 }, graph);
        self.add_edges(&mut ends, graph, vertices, wanted, most);
        self.disguise(&mut ends, graph, vertices);

        let bounds = graph
            .labels
            .iter()
            .take(wanted.min(1) * graph.labels.len())
            .map(|(_, it)| self.scope.bounds(it));
        let bounds = bounds.collect::<Result<Vec<_>, _>>()?;
        let labels =
            bounds.iter().cycle().take(wanted * bounds.len()).map(|&it| self.value(step, it));
        Ok(Edges { labels: labels.collect(), ends })
    }

    /// Edges lead from lower to higher vertices, unless cycles are allowed.
    fn skeleton(&mut self, length: usize, graph: &Graph) -> Vec<[u32; 2]> {
        let skeleton = self.shape.map_or_else(|| self.random.pick(SKELETONS), |it| it.skeleton);
        let turns =
            graph.is_directed && !graph.is_acyclic && self.shape.is_none() && self.random.one_in(2);
        let edge = |child: usize| {
            let parent = match skeleton {
                Skeleton::Random => self.random.below(child),
                Skeleton::Path => child - 1,
                Skeleton::Star => 0,
                Skeleton::Binary => (child - 1) / 2,
                Skeleton::Deep => child - 1 - self.random.below(child.min(3)),
            };
            let [parent, child] = [parent as u32, child as u32];
            if turns && self.random.one_in(2) { [child, parent] } else { [parent, child] }
        };
        (1..=length).map(edge).collect()
    }

    fn add_edges(
        &mut self,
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
            ends.iter().filter(|_| graph.is_simple).map(|&it| key(it)).collect();
        if graph.is_simple && wanted > most / 2 {
            // Drawing at random would take ever longer to find a free pair.
            let all = (0..vertices as u32).flat_map(|a| (0..vertices as u32).map(move |b| [a, b]));
            let mut free: Vec<_> =
                all.filter(|&it| it[0] != it[1] && key(it) == it && !seen.contains(&it)).collect();
            self.random.shuffle(&mut free);
            free.truncate(wanted - ends.len());
            return ends.append(&mut free);
        }
        let repeats = !graph.is_simple && self.shape.is_none() && self.random.one_in(4);
        while ends.len() < wanted {
            let edge = if repeats && !ends.is_empty() && !self.random.one_in(4) {
                self.random.pick(ends)
            } else {
                key([(); 2].map(|()| self.random.below(vertices) as u32))
            };
            if (graph.allows_loops || edge[0] != edge[1]) && (!graph.is_simple || seen.insert(edge))
            {
                ends.push(edge);
            }
        }
    }

    /// Solutions must not get to rely on parents having lower numbers, or on the order of edges.
    fn disguise(&mut self, ends: &mut [[u32; 2]], graph: &Graph, vertices: usize) {
        if self.shape.is_none() && self.random.one_in(4) {
            return;
        }
        let mut names: Vec<u32> = (0..vertices as u32).collect();
        // The first vertex is often where a search starts, so it may stay at the end of a path.
        let kept = usize::from(self.shape.is_some() || self.random.one_in(2)).min(vertices);
        self.random.shuffle(&mut names[kept..]);
        self.random.shuffle(ends);
        for edge in ends {
            *edge = edge.map(|vertex| names[vertex as usize]);
            if !graph.is_directed && self.random.one_in(2) {
                edge.reverse();
            }
        }
    }
}
