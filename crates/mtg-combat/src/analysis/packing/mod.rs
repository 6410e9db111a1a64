//! Choosing one gang for each attacker from a limited supply of blockers: an integer program.
//!
//! `simplex` solves its linear relaxation in floating point, but only to suggest prices. Every
//! bound is then computed from those prices in integers (`program`), and any prices give a valid
//! bound, so rounding can cost time and never exactness. `dive` closes a small gap by plain
//! search, and `branch` a stubborn one by cuts and branching.

mod basis;
mod branch;
mod dive;
mod gang;
mod greedy;
mod inequality;
mod plan;
mod program;
mod simplex;

pub(super) use branch::branch_and_cut;
pub(super) use dive::Dive;
pub(super) use gang::{Choice, Gang, Roster};
pub(super) use greedy::Greedy;
pub(super) use plan::{Incumbent, Pick};
pub(super) use program::{Prices, Pricing, Program, SCALE, Task};
pub(super) use simplex::Simplex;
