//! A moment of a game as a caller describes it, and the checks on it.

mod side;

use std::sync::Arc;

pub use side::{Permanent, Side};

use super::{Ledger, Pool, Seat, State, Timing, Values, appraise};

use crate::rules::{AttackerId, Block, BlockerId, Deed, Keyword, Play, SetupError, SetupErrorKind};

const MAX_WEIGHT: u32 = 1000;

/// The point of a round at which a plan is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Phase {
    /// Your turn, before attackers are declared.
    #[default]
    BeforeCombat,
    /// Your turn, with attackers and blockers declared and damage still to assign.
    Blocked,
    /// Your turn, after combat.
    AfterCombat,
    /// The opponent's turn, with attackers declared and their triggers resolved.
    Attacked,
    /// The opponent's turn, with your blockers declared and damage still to come.
    Blocking,
}

/// A position as plain data, which may be wrong. [`Position::new`] checks it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct PositionSetup {
    /// The player who plans.
    pub you: Side,
    /// The other player.
    pub opponent: Side,
    /// Where the round stands.
    pub phase: Phase,
    /// Whether you have played a land this turn.
    pub land_played: bool,
    /// What things are worth; by default, [`Values::suited_to`] the two players.
    pub values: Option<Values>,
}

impl PositionSetup {
    /// The start of your first main phase.
    pub fn new(you: Side, opponent: Side) -> Self {
        Self { you, opponent, ..Self::default() }
    }
}

/// A position that has passed its checks: what one player knows at one point of a round.
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) pool: Arc<Pool>,
    pub(crate) state: State,
    pub(crate) phase: Phase,
    pub(crate) values: Values,
}

impl Position {
    /// Checks a setup.
    ///
    /// # Errors
    ///
    /// Fails on a number or a list beyond its limit, a card on the battlefield that is no creature,
    /// an ability that its card could never use, cards in the opponent's hand, and attackers or
    /// blockers that the phase or the rules forbid.
    pub fn new(setup: PositionSetup) -> Result<Self, SetupError> {
        let PositionSetup { you, opponent, phase, land_played, values } = setup;
        let values = values.unwrap_or_else(|| Values::suited_to(&you, &opponent));
        check_values(values)?;
        if !opponent.hand.is_empty() {
            return Err(SetupError::at("opponent.hand", SetupErrorKind::HandIsHidden));
        }
        let (mut pool, mut state) = (Pool::new(appraise), State::default());
        state.land_drops = u8::from(!land_played);
        let seat = phase.seat();
        for (key, side, seat) in [("you", &you, seat), ("opponent", &opponent, seat.other())] {
            side.check(seat, phase).map_err(|error| error.within(key))?;
            side.seat(&mut pool, &mut state, seat);
        }
        let blocks = (if seat == Seat::Active { &opponent } else { &you }
            .creatures
            .iter()
            .enumerate())
        .filter_map(|(index, permanent)| {
            Some(Block { attacker: AttackerId(permanent.blocking?), blocker: BlockerId(index) })
        })
        .collect();
        for (side, seat) in [(&you, seat), (&opponent, seat.other())] {
            side.attach(&mut state, seat);
        }
        // Creatures that are tapped by now are taken to have attacked.
        let attackers = state[Seat::Active]
            .creatures
            .iter()
            .filter(|unit| unit.attacking || unit.tapped && phase == Phase::AfterCombat)
            .count();
        state[Seat::Active].deeds[Deed::Attacked as usize] = attackers as u16;
        state.refresh(&pool);
        let mut position = Self { pool: Arc::new(pool), state, phase, values };
        position.check_wounds()?;
        position.declare(blocks)?;
        Ok(position)
    }

    /// What a player sees of a game in progress.
    pub(crate) fn seen(pool: &Arc<Pool>, state: &State, phase: Phase) -> Self {
        let seat = phase.seat();
        let values = Values::at(pool, state, seat);
        Self { pool: Arc::clone(pool), state: state.seen_by(seat), phase, values }
    }

    /// Where the round stands.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn ledger(&self) -> Ledger<'_> {
        Ledger::new(&self.pool, self.values, self.phase.seat())
    }

    fn check_wounds(&self) -> Result<(), SetupError> {
        for (key, seat) in [("you", self.phase.seat()), ("opponent", self.phase.seat().other())] {
            for (index, unit) in self.state[seat]
                .creatures
                .iter()
                .enumerate()
                .filter(|(_, unit)| !unit.has(Keyword::Indestructible))
            {
                SetupError::unless_in_range(
                    format_args!("{key}.creatures[{index}].damage"),
                    unit.damage,
                    0..=unit.toughness.max(1) - 1,
                )?;
            }
        }
        Ok(())
    }

    /// Checks the blocks and places them. They are as they were declared, and a requirement may
    /// have come since, so only restrictions count.
    fn declare(&mut self, blocks: Vec<Block>) -> Result<(), SetupError> {
        let model = self.ledger().lineup(&self.state).filter(|model| model.overflow().is_none());
        let model =
            model.ok_or_else(|| SetupError::at("values", SetupErrorKind::ValuesTooLarge))?;
        let play = Play::new(self.state.attackers(), blocks);
        let place =
            if self.phase == Phase::Blocking { "you.creatures" } else { "opponent.creatures" };
        model
            .check_restrictions(&play)
            .map_err(|illegal| SetupError::at(place, SetupErrorKind::IllegalBlock(illegal)))?;
        self.state.place_blockers(play.blocks());
        self.state.refresh(&self.pool);
        Ok(())
    }
}

impl Phase {
    pub(crate) fn timing(self) -> Timing {
        match self {
            Self::BeforeCombat => Timing::BeforeCombat,
            Self::Attacked => Timing::Attacked,
            Self::Blocked | Self::Blocking => Timing::Blocked(self.seat()),
            Self::AfterCombat => Timing::AfterCombat,
        }
    }

    /// The seat of the player who plans.
    pub(crate) fn seat(self) -> Seat {
        if matches!(self, Self::Attacked | Self::Blocking) { Seat::Defending } else { Seat::Active }
    }
}

fn check_values(values: Values) -> Result<(), SetupError> {
    let Values {
        life,
        opponent_life,
        poison,
        land,
        creature_card,
        removal,
        trick,
        spell,
        unknown_card,
        counter,
        tutor,
    } = values;
    let named = [
        ("life", life),
        ("opponent_life", opponent_life),
        ("poison", poison),
        ("land", land),
        ("creature_card", creature_card),
        ("removal", removal),
        ("trick", trick),
        ("spell", spell),
        ("unknown_card", unknown_card),
        ("counter", counter),
        ("tutor", tutor),
    ];
    named.into_iter().try_for_each(|(key, value)| {
        SetupError::unless_in_range(format_args!("values.{key}"), value, 0..=MAX_WEIGHT)
    })
}
