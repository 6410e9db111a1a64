//! The weights of `tuned`'s evaluation. They are pure numbers: every figure that they weigh is
//! measured against the set's typical card, so none belongs to one set or one game.

use std::ops::Index;

use strum::{IntoStaticStr, VariantArray};

/// What a weight is for.
#[derive(Clone, Copy, Debug, IntoStaticStr, VariantArray)]
pub enum Term {
    /// A card's strength, as the geometric mean of its damage and its staying power.
    Strength,
    /// The square of that, which is how many typical cards it beats (Lanchester's square law).
    Dominance,
    /// How much harder than the typical card the cards that get played hit.
    Opposition,
    /// The least share of an attack that counts as getting through any defense.
    Piercing,
    /// Each further square that a mage hits.
    Splash,
    /// Healing, against as much damage.
    Healing,
    /// An own attack that nothing blocks.
    Offense,
    /// An enemy attack that nothing blocks.
    Defense,
    /// How much a lead in life adds to the first of those two.
    Pressing,
    /// How much it takes from the second.
    Ease,
    /// An enemy card, against an equal own one.
    Enemy,
    /// The turns after which the end of a duel counts half.
    Patience,
    /// The two cards of a duel, while it lasts.
    Standoff,
    /// The turns for which a mage has to wear a card down to halve its worth.
    Attrition,
    /// The typical cost, however high the income is.
    Price,
    /// The same, as far as the income falls short of it.
    Scarcity,
    /// How many typical costs in reserve halve the price.
    Plenty,
    /// Giving up an empty square that faces no enemy.
    OpenSquare,
    /// Evolving now, when later it would also heal.
    Haste,
    /// What a card that is played would be worth if it were kept.
    Keeping,
    /// A play from a full hand, which saves a discard.
    Room,
    /// Playing a card whose next stage is in the hand.
    Growth,
    /// A card whose previous or next stage may yet be drawn, in the hand.
    Kinship,
    /// A card's share in the gain of a stack.
    Teamwork,
    /// A card that evolves one on the board, and so needs no square.
    Foothold,
}

impl Term {
    /// In the order of the weights.
    pub const ALL: &[Self] = Self::VARIANTS;
}

const TERMS: usize = Term::VARIANTS.len();

/// Each term's weight in a game that is about to end, and in one that has long to go.
#[derive(Clone, Copy, Debug)]
pub struct Weights(pub [[f32; 2]; TERMS]);

impl Weights {
    /// Fitted on generated card sets by `cargo xtask train evo-discard-ai tuned`.
    pub const FITTED: Self = Self([
        [1.251, 0.524],  // Strength
        [0.004, 0.290],  // Dominance
        [0.866, 1.273],  // Opposition
        [0.501, 0.404],  // Piercing
        [1.037, 0.592],  // Splash
        [0.258, 0.418],  // Healing
        [1.183, 0.128],  // Offense
        [0.855, 0.104],  // Defense
        [0.321, 0.907],  // Pressing
        [2.056, 0.869],  // Ease
        [1.150, 0.755],  // Enemy
        [1.965, 25.977], // Patience
        [0.874, 0.781],  // Standoff
        [0.120, 2.046],  // Attrition
        [0.140, 0.415],  // Price
        [6.004, 3.077],  // Scarcity
        [1.392, 3.863],  // Plenty
        [0.159, 3.969],  // OpenSquare
        [-0.037, 0.151], // Haste
        [0.476, 0.493],  // Keeping
        [-0.023, 0.205], // Room
        [0.108, 0.421],  // Growth
        [0.017, 2.169],  // Kinship
        [0.733, 0.893],  // Teamwork
        [0.075, 0.622],  // Foothold
    ]);

    /// The weights for a game that is this far from its end, from 0 to 1.
    #[inline]
    pub(super) fn at(&self, length: f32) -> Blend {
        let mut blend = Blend([0.0; TERMS]);
        for (weight, [short, long]) in blend.0.iter_mut().zip(&self.0) {
            *weight = short + (long - short) * length;
        }
        blend
    }
}

/// The weights for one position.
pub(crate) struct Blend([f32; TERMS]);

impl Index<Term> for Blend {
    type Output = f32;

    #[inline]
    fn index(&self, term: Term) -> &f32 {
        &self.0[term as usize]
    }
}
