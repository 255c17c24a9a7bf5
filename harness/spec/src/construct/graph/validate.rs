//! Reads a list of edges, and checks the graph that they form.

use std::collections::HashSet;

use super::components::{Components, has_directed_cycle};
use super::lower::Graph;
use crate::document::Edges;
use crate::expr::{Expr, Range};
use crate::validate::reader::Reader;

pub fn edges(reader: &mut Reader, graph: &Graph) -> Result<Edges, String> {
    let vertices = reader.scope.length(&graph.vertices)?;
    let first = Expr::Constant(graph.first_vertex.into());
    let range = Range::integers(first.clone(), first.plus(vertices as i128 - 1));
    let mut edges = Edges::default();
    let mut lines = Vec::new();
    let mut seen = HashSet::new();
    for _ in 0..reader.scope.length(&graph.edges)? {
        let mut end = || {
            reader
                .number(&range, || "a vertex".into())
                .map(|vertex| (vertex - graph.first_vertex) as u32)
        };
        let ends = [end()?, end()?];
        if ends[0] == ends[1] && !graph.allows_loops {
            return Err("this edge joins a vertex to itself".into());
        }
        if ends[0] > ends[1] && graph.is_ordered {
            return Err("this edge must give its lower end first".into());
        }
        if graph.is_simple && !seen.insert(graph.identity(ends)) {
            return Err("this edge repeats an earlier one".into());
        }
        for (name, range) in &graph.labels {
            edges.labels.push(reader.number(range, || name.clone())?);
        }
        reader.cursor.end_line()?;
        edges.ends.push(ends);
        lines.push(reader.cursor.line);
    }
    if graph.is_connected || graph.is_acyclic {
        check_shape(reader, graph, vertices, &edges.ends, &lines)?;
    }
    Ok(edges)
}

fn check_shape(
    reader: &mut Reader,
    graph: &Graph,
    vertices: usize,
    ends: &[[u32; 2]],
    lines: &[usize],
) -> Result<(), String> {
    // The number of vertices is not backed by data, so only those that occur take up memory.
    let mut occurring = ends.concat();
    occurring.sort_unstable();
    occurring.dedup();
    let rank = |vertex: u32| occurring.partition_point(|&other| other < vertex) as u32;
    let ends: Vec<[u32; 2]> = ends.iter().map(|ends| ends.map(rank)).collect();
    let mut components = Components::new(occurring.len());
    for (&edge, &line) in ends.iter().zip(lines) {
        if !components.join(edge) && graph.is_acyclic && !graph.is_directed {
            reader.cursor.line = line;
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
