//! Reads a list of edges, and checks the graph that they form.

use std::collections::HashSet;

use super::Reader;
use crate::components::{Components, has_directed_cycle};
use crate::document::{Edges, Value};
use crate::expr::Expr;
use crate::spec::{Graph, Range};

impl Reader<'_> {
    pub fn graph(&mut self, graph: &Graph) -> Result<Value, String> {
        let vertices = self.scope.length(&graph.vertices)?;
        let first = Expr::Constant(graph.first_vertex.into());
        let range =
            Range { low: first.clone(), high: first.plus(vertices as i128 - 1), decimals: 0 };
        let mut edges = Edges::default();
        let mut lines = Vec::new();
        let mut seen = HashSet::new();
        for _ in 0..self.scope.length(&graph.edges)? {
            let mut end = || {
                self.number(&range, || "a vertex".into()).map(|it| (it - graph.first_vertex) as u32)
            };
            let ends = [end()?, end()?];
            if ends[0] == ends[1] && !graph.allows_loops {
                return Err("this edge joins a vertex to itself".into());
            }
            if graph.is_simple && !seen.insert(graph.identity(ends)) {
                return Err("this edge repeats an earlier one".into());
            }
            for (name, range) in &graph.labels {
                edges.labels.push(self.number(range, || name.clone())?);
            }
            self.cursor.end_line()?;
            edges.ends.push(ends);
            lines.push(self.cursor.line);
        }
        if graph.is_connected || graph.is_acyclic {
            self.check_shape(graph, vertices, &edges.ends, &lines)?;
        }
        Ok(Value::Graph(Box::new(edges)))
    }

    fn check_shape(
        &mut self,
        graph: &Graph,
        vertices: usize,
        ends: &[[u32; 2]],
        lines: &[usize],
    ) -> Result<(), String> {
        // The number of vertices is not backed by data, so only those that occur take up room.
        let mut occurring = ends.concat();
        occurring.sort_unstable();
        occurring.dedup();
        let rank = |vertex: u32| occurring.partition_point(|&it| it < vertex) as u32;
        let ends: Vec<[u32; 2]> = ends.iter().map(|ends| ends.map(rank)).collect();
        let mut components = Components::new(occurring.len());
        for (&edge, &line) in ends.iter().zip(lines) {
            if !components.join(edge) && graph.is_acyclic && !graph.is_directed {
                self.cursor.line = line;
                return Err("this edge closes a cycle".into());
            }
        }
        if graph.is_connected && components.count() + vertices - occurring.len() > 1 {
            return Err("the graph that ends here is not connected".into());
        }
        if graph.is_acyclic && graph.is_directed && has_directed_cycle(occurring.len(), &ends) {
            return Err("the graph that ends here has a cycle".into());
        }
        Ok(())
    }
}
