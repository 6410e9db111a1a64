//! A moment of a game as a caller describes it, and the checks on it.

mod side;

use std::sync::Arc;

pub use side::{Permanent, Side};

use super::{Battle, Ledger, Pool, Seat, State, Values, appraise};

use crate::rules::{AttackerId, Block, BlockerId, IllegalAction, Play, SetupError, SetupErrorKind};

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
    /// The blocks of [`Phase::Blocked`].
    pub(crate) blocks: Vec<Block>,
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
        state.land_played = land_played;
        let seat = phase.seat();
        for (key, side, seat) in [("you", &you, seat), ("opponent", &opponent, seat.other())] {
            side.check(seat, phase).map_err(|error| error.within(key))?;
            side.seat(&mut pool, &mut state, seat);
        }
        let blocks = (opponent.creatures.iter().enumerate())
            .filter_map(|(index, permanent)| {
                Some(Block { attacker: AttackerId(permanent.blocking?), blocker: BlockerId(index) })
            })
            .collect();
        let position = Self { pool: Arc::new(pool), state, phase, values, blocks };
        position.check_combat()?;
        Ok(position)
    }

    /// What a player sees of a game in progress.
    pub(crate) fn seen(pool: &Arc<Pool>, state: &State, phase: Phase, blocks: &[Block]) -> Self {
        let seat = phase.seat();
        let values = Values::at(state[seat].life, state[seat.other()].life);
        Self {
            pool: Arc::clone(pool),
            state: state.seen_by(seat),
            phase,
            values,
            blocks: blocks.to_vec(),
        }
    }

    /// Where the round stands.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn ledger(&self) -> Ledger<'_> {
        Ledger::new(&self.pool, self.values, self.phase.seat())
    }

    fn check_combat(&self) -> Result<(), SetupError> {
        let battle = Battle::new(&self.pool, &self.state, self.ledger().weights(Seat::Defending));
        let battle =
            battle.ok_or_else(|| SetupError::at("values", SetupErrorKind::ValuesTooLarge))?;
        let play = Play::new(Battle::declared(&self.state), self.blocks.clone());
        match battle.board.check_blocks(&play) {
            // The blocks are as they were declared; a requirement may have come since.
            Ok(()) | Err(IllegalAction::MustBeBlocked { .. }) => Ok(()),
            Err(illegal) => {
                Err(SetupError::at("opponent.creatures", SetupErrorKind::IllegalBlock(illegal)))
            }
        }
    }
}

impl Phase {
    /// The seat of the player who plans.
    pub(crate) fn seat(self) -> Seat {
        if self == Self::Attacked { Seat::Defending } else { Seat::Active }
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
    ];
    named.into_iter().try_for_each(|(key, value)| {
        SetupError::unless_in_range(format_args!("values.{key}"), value, 0..=MAX_WEIGHT)
    })
}
