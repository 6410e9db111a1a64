//! What the evaluation looks at, and how much each thing counts.
//!
//! The weights are a conditional logit, model-derived: among the positions of one layer of a search,
//! it tells those on a winning line from the others. It was fitted on mirrored and perturbed
//! Grandmaster maps, and checked on maps that were left out. 100 points multiply the odds by e.

use strum::VariantArray;

/// How promising a position is; more is better.
pub(super) type Score = i32;

/// The value of a [`Feature`] for one of the things that it counts. Shares are fractions of it.
pub(super) const ONE: i32 = 16;

/// The moment at which a position is judged. Each has weights of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moment {
    /// Any time in a last turn that has no enemy phase.
    LastTurn,
    /// Nobody has acted.
    Start,
    Midturn,
    /// Everyone has acted.
    End,
}

/// A sum over the units of the player, or over their foes.
#[derive(Clone, Copy, VariantArray)]
pub(super) enum Feature {
    Foes,
    FoeHp,
    /// The attacks that the best unit against the foe needs to defeat it, up to 4.
    AttacksNeeded,
    /// The foes that nobody defeats with one attack.
    SturdyFoes,
    /// The foes, with those still to enter, beyond three for each four actions that are left.
    Backlog,
    /// The spaces by which the foe is out of reach, as a mean weighted by damage.
    Detour,
    /// The share of the foe that the units with an action could take together.
    FoesInReach,
    /// The share of a unit that the foe's attack takes, on average.
    FoePower,
    FoeSpecialsReady,
    FoeBonuses,
    FoesWithBadStatus,
    /// The foes that could attack a unit.
    FoesThreatening,
    /// The share of the foe that its likeliest target takes in return.
    Counters,
    /// The hits that all blocks can still take.
    BlockHits,
    Actions,
    Refreshes,
    /// The units that have spent their action, and fought.
    Fought,
    /// The units that could attack now.
    Attackers,
    /// The greatest share of a foe that the unit could take now.
    BestAttack,
    /// It grows ever faster as the HP of the unit falls.
    Frailty,
    SpecialCount,
    Bonuses,
    /// A quarter of the spaces between each two units.
    Spread,
    /// The units with an action that the foes together could defeat where they stand.
    MustLeave,
    /// The units without an action that one foe could defeat.
    Doomed,
    /// The share of such a unit that the foes together could take, up to twice all.
    Exposure,
}

impl Feature {
    /// By [`Moment`].
    const fn weights(self) -> [Score; 4] {
        match self {
            Self::Foes => [-173, -106, -143, -55],
            Self::FoeHp => [-33, -21, -28, -15],
            Self::AttacksNeeded => [-164, -87, -20, -44],
            Self::SturdyFoes => [6, -44, -70, -60],
            Self::Backlog => [-195, -70, -83, -96],
            Self::Detour => [-117, -33, -19, -34],
            Self::FoesInReach => [208, 14, 74, 0],
            Self::FoePower => [-246, -103, -69, -65],
            Self::FoeSpecialsReady => [8, 6, -64, -57],
            Self::FoeBonuses => [-43, -199, -212, -194],
            Self::FoesWithBadStatus => [63, 100, 53, 15],
            Self::FoesThreatening => [0, 6, -54, -17],
            Self::Counters => [0, -5, 49, 98],
            Self::BlockHits => [-187, -171, -178, -142],
            Self::Actions => [154, 0, 156, 0],
            Self::Refreshes => [324, 0, 145, 0],
            Self::Fought => [104, 0, 63, 15],
            Self::Attackers => [96, 64, 66, 0],
            Self::BestAttack => [105, 41, 78, 0],
            Self::Frailty => [-170, -203, -212, -178],
            Self::SpecialCount => [-27, -35, -22, -19],
            Self::Bonuses => [191, 126, 134, 112],
            Self::Spread => [-84, -76, -94, -86],
            Self::MustLeave => [0, -20, -61, 0],
            Self::Doomed => [0, 0, -68, -163],
            Self::Exposure => [0, 0, -44, -127],
        }
    }
}

/// The features of one position.
#[derive(Default)]
pub(super) struct Features([i32; Feature::VARIANTS.len()]);

impl Features {
    #[inline]
    pub fn add(&mut self, feature: Feature, value: i32) {
        self.0[feature as usize] += value;
    }

    #[inline]
    pub fn count(&mut self, feature: Feature, holds: bool) {
        self.add(feature, ONE * i32::from(holds));
    }

    pub fn score(&self, moment: Moment) -> Score {
        let weigh = |&it: &Feature| self.0[it as usize] * it.weights()[moment as usize];
        Feature::VARIANTS.iter().map(weigh).sum::<Score>() / ONE
    }
}
