//! Blocking as many must-be-blocked attackers as possible (rule 509.1c).
//!
//! This is a maximum matching. An attacker with menace is two nodes joined by an edge, so it adds
//! to the matching only when both take a blocker. That edge makes odd cycles, hence Edmonds's
//! blossom algorithm. It runs in polynomial time, so legality never depends on a budget.

use std::collections::VecDeque;

use crate::rules::{AttackerId, Block, BlockerId, Keyword, Model, bits, sort_by_key};

/// Blocks as many of the `required` attackers as can be.
pub(super) fn block_most(model: &Model, required: &[AttackerId]) -> Vec<Block> {
    let graph = Graph::new(model, required);
    let mates = graph.maximum_matching();
    let block = |(seat, mate): (&Slot, &Option<usize>)| {
        Some(Block {
            attacker: seat.attacker,
            blocker: BlockerId((*mate)?.checked_sub(graph.seats.len())?),
        })
    };
    graph.seats.iter().zip(&mates).filter_map(block).collect()
}

/// A place for one blocker in front of an attacker.
struct Slot {
    attacker: AttackerId,
    /// The other seat of an attacker with menace.
    twin: Option<usize>,
    blocker_classes: u64,
}

/// The nodes are the seats, then the blockers.
struct Graph<'a> {
    model: &'a Model,
    seats: Vec<Slot>,
}

impl<'a> Graph<'a> {
    fn new(model: &'a Model, required: &[AttackerId]) -> Self {
        let mut seats = Vec::new();
        for &attacker in required {
            let blocker_classes = model.legal_blockers(model.attacker_class(attacker));
            let first = seats.len();
            if model.attacker_body(attacker).has(Keyword::Menace) {
                seats.extend([first + 1, first].map(|twin| Slot {
                    attacker,
                    twin: Some(twin),
                    blocker_classes,
                }));
            } else {
                seats.push(Slot { attacker, twin: None, blocker_classes });
            }
        }
        Self { model, seats }
    }

    fn len(&self) -> usize {
        self.seats.len() + self.model.blockers().len()
    }

    fn neighbours(&self, node: usize) -> Vec<usize> {
        if let Some(seat) = self.seats.get(node) {
            let blockers = bits(seat.blocker_classes)
                .flat_map(|class| &self.model.blocker_classes()[class].members);
            return blockers.map(|position| self.seats.len() + position).chain(seat.twin).collect();
        }
        let class = self.model.blocker_class(BlockerId(node - self.seats.len()));
        (0..self.seats.len())
            .filter(|&seat| self.seats[seat].blocker_classes >> class & 1 == 1)
            .collect()
    }

    /// Leaves the searches little to do: the attackers that need least, and have least choice,
    /// take the first blockers that are free.
    fn match_greedily(&self, mates: &mut [Option<usize>]) {
        let mut order: Vec<usize> = (0..self.seats.len()).collect();
        sort_by_key(&mut order, |&seat| {
            (self.seats[seat].twin.is_some(), self.seats[seat].blocker_classes.count_ones())
        });
        let mut free: Vec<Vec<usize>> = self
            .model
            .blocker_classes()
            .iter()
            .map(|class| class.members.iter().rev().copied().collect())
            .collect();
        for seats in order.chunk_by(|&a, &b| self.seats[a].twin == Some(b)) {
            let classes = self.seats[seats[0]].blocker_classes;
            if bits(classes).map(|class| free[class].len()).sum::<usize>() < seats.len() {
                continue;
            }
            for &seat in seats {
                let blocker = bits(classes)
                    .find_map(|class| free[class].pop())
                    .map(|position| self.seats.len() + position);
                mates[seat] = blocker;
                blocker.into_iter().for_each(|blocker| mates[blocker] = Some(seat));
            }
        }
    }

    /// Twins start matched and a matched node stays so: both seats get a blocker, or neither.
    fn maximum_matching(&self) -> Vec<Option<usize>> {
        let mut mates: Vec<_> = self.seats.iter().map(|seat| seat.twin).collect();
        mates.resize(self.len(), None);
        self.match_greedily(&mut mates);
        // The tree of a failed search can never be part of an augmenting path.
        let mut spent = vec![false; self.len()];
        for root in 0..self.len() {
            // A path has two free ends.
            if mates[root].is_none() && mates[root + 1..].contains(&None) {
                let mut search = PathSearch::new(&mates, root);
                match search.find_free_node(self, &spent) {
                    Some(end) => augment(&search.parents, &mut mates, end),
                    None => {
                        (0..self.len()).for_each(|node| spent[node] |= search.has_reached(node));
                    }
                }
            }
        }
        mates
    }
}

fn augment(parents: &[Option<usize>], mates: &mut [Option<usize>], end: usize) {
    let mut next = Some(end);
    while let Some((node, parent)) = next.and_then(|node| Some((node, parents[node]?))) {
        next = mates[parent].replace(node);
        mates[node] = Some(parent);
    }
}

/// A breadth-first search for an augmenting path from one free node.
struct PathSearch {
    mates: Vec<Option<usize>>,
    parents: Vec<Option<usize>>,
    /// The base of the blossom that each node has been shrunk into.
    bases: Vec<usize>,
    /// Whether the node is an even number of steps from the root.
    outer: Vec<bool>,
    queue: VecDeque<usize>,
}

impl PathSearch {
    fn new(mates: &[Option<usize>], root: usize) -> Self {
        let nodes = 0..mates.len();
        Self {
            mates: mates.to_vec(),
            parents: vec![None; mates.len()],
            outer: nodes.clone().map(|node| node == root).collect(),
            bases: nodes.collect(),
            queue: VecDeque::from([root]),
        }
    }

    fn has_reached(&self, node: usize) -> bool {
        self.outer[node] || self.parents[node].is_some()
    }

    fn find_free_node(&mut self, graph: &Graph<'_>, spent: &[bool]) -> Option<usize> {
        while let Some(node) = self.queue.pop_front() {
            for next in graph.neighbours(node) {
                if spent[next]
                    || self.bases[node] == self.bases[next]
                    || self.mates[node] == Some(next)
                {
                    continue;
                }
                if self.outer[next] {
                    self.shrink_blossom(node, next);
                } else if self.parents[next].is_none() {
                    self.parents[next] = Some(node);
                    let Some(mate) = self.mates[next] else { return Some(next) };
                    self.outer[mate] = true;
                    self.queue.push_back(mate);
                }
            }
        }
        None
    }

    /// The blossom bases from an outer node up to the root.
    fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        let step = |&base: &usize| Some(self.bases[self.parents[self.mates[base]?]?]);
        std::iter::successors(Some(self.bases[node]), step)
    }

    fn shrink_blossom(&mut self, a: usize, b: usize) {
        let mut above_a = vec![false; self.bases.len()];
        self.ancestors(a).for_each(|base| above_a[base] = true);
        let Some(base) = self.ancestors(b).find(|&base| above_a[base]) else { return };
        let mut in_blossom = vec![false; self.bases.len()];
        for (mut node, mut child) in [(a, b), (b, a)] {
            while let Some(mate) = self.mates[node].filter(|_| self.bases[node] != base) {
                in_blossom[self.bases[node]] = true;
                in_blossom[self.bases[mate]] = true;
                self.parents[node] = Some(child);
                let Some(parent) = self.parents[mate] else { break };
                (node, child) = (parent, mate);
            }
        }
        for node in 0..self.bases.len() {
            if in_blossom[self.bases[node]] {
                self.bases[node] = base;
                if !std::mem::replace(&mut self.outer[node], true) {
                    self.queue.push_back(node);
                }
            }
        }
    }
}
