//! Which vertices the edges so far connect, and whether directed edges form a cycle.

pub struct Components {
    parents: Vec<u32>,
    count: usize,
}

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self { parents: (0..vertices as u32).collect(), count: vertices }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Says whether the edge connected what was apart.
    pub fn join(&mut self, [a, b]: [u32; 2]) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        self.count -= usize::from(a != b);
        a != b
    }

    /// The lowest vertex that is connected to this one.
    pub fn root(&mut self, mut vertex: u32) -> u32 {
        while self.parents[vertex as usize] != vertex {
            let grandparent = self.parents[self.parents[vertex as usize] as usize];
            self.parents[vertex as usize] = grandparent;
            vertex = grandparent;
        }
        vertex
    }
}

pub fn has_directed_cycle(vertices: usize, edges: &[[u32; 2]]) -> bool {
    let mut sorted = edges.to_vec();
    sorted.sort_unstable();
    let mut incoming = vec![0u32; vertices];
    for &[_, to] in edges {
        incoming[to as usize] += 1;
    }
    let mut free: Vec<u32> = sorted.iter().map(|edge| edge[0]).collect();
    free.dedup();
    free.retain(|&vertex| incoming[vertex as usize] == 0);
    let mut removed = 0;
    while let Some(vertex) = free.pop() {
        let first = sorted.partition_point(|edge| edge[0] < vertex);
        for &[_, to] in sorted[first..].iter().take_while(|edge| edge[0] == vertex) {
            removed += 1;
            incoming[to as usize] -= 1;
            free.extend((incoming[to as usize] == 0).then_some(to));
        }
    }
    removed < edges.len()
}
