//! The lowered form of a graph or a tree.

use crate::error::Result;
use crate::expr::{Expr, Range};
use crate::lower::{Lowerer, Purpose};
use crate::syntax::{self, GraphProperty};

#[derive(Debug)]
#[allow(clippy::struct_excessive_bools, reason = "each is a word of the language")]
pub struct Graph {
    pub vertices: Expr,
    pub edges: Expr,
    pub first_vertex: i64,
    pub is_connected: bool,
    pub is_simple: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
    pub allows_loops: bool,
    pub is_ordered: bool,
    /// The numbers that follow an edge's two ends.
    pub labels: Vec<(String, Range)>,
}

impl Graph {
    pub fn lower(graph: &syntax::Graph, lowerer: &mut Lowerer) -> Result<Self> {
        let vertices = lowerer.names.integer(&graph.vertices)?;
        let edges = match &graph.edges {
            Some(edges) => lowerer.names.integer(edges)?,
            None => vertices.clone().plus(-1),
        };
        lowerer.check_length(&vertices, Purpose::Size)?;
        lowerer.check_length(&edges, Purpose::Size)?;
        let mut labels = Vec::new();
        for label in &graph.labels {
            let range = lowerer.values(&label.values)?;
            lowerer.check_range(&range)?;
            labels.push((label.name.clone().unwrap_or_default(), range));
        }
        let is_tree = graph.edges.is_none();
        let has = |property| graph.properties.contains(&property);
        let leads_upwards = has(GraphProperty::Ordered)
            && has(GraphProperty::Directed)
            && !has(GraphProperty::Loops);
        Ok(Self {
            vertices,
            edges,
            first_vertex: i64::from(!graph.is_from_zero),
            is_connected: is_tree || has(GraphProperty::Connected),
            is_simple: is_tree || has(GraphProperty::Simple),
            is_directed: has(GraphProperty::Directed),
            is_acyclic: is_tree || has(GraphProperty::Acyclic) || leads_upwards,
            is_ordered: has(GraphProperty::Ordered),
            allows_loops: has(GraphProperty::Loops),
            labels,
        })
    }

    /// What two edges have in common if one repeats the other.
    pub fn identity(&self, [from, to]: [u32; 2]) -> [u32; 2] {
        if self.is_directed && !self.is_ordered { [from, to] } else { [from.min(to), from.max(to)] }
    }
}
