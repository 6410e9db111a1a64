//! A board under the `round` objective: a game in which nobody has cards.

use std::sync::Arc;

use super::{Board, Creature, Keyword, Player, Scene, Score, Setup, SetupError, SetupErrorKind};

/// A board that is scored over two combats: the attack, and the defender's counter-attack.
#[derive(Clone, Debug)]
pub struct Round {
    board: Board,
    pub(crate) scene: Arc<Scene>,
}

impl Round {
    /// Checks that a board can be scored over two combats.
    ///
    /// # Errors
    ///
    /// Fails on planeswalkers and battles, and on values so large that a score could be taken for a win or a loss.
    pub fn new(board: Board) -> Result<Self, SetupError> {
        if !board.setup().defender.permanents.is_empty()
            || !board.setup().attacker.permanents.is_empty()
        {
            return Err(SetupError::at("objective.kind", SetupErrorKind::PermanentsInRound));
        }
        check_range(&board)?;
        Ok(Self { scene: board.scene(), board })
    }

    /// The board of the first combat.
    pub fn board(&self) -> &Board {
        &self.board
    }
}

/// A creature dies once at most, but lifelink can work in both combats.
fn check_range(board: &Board) -> Result<(), SetupError> {
    let Setup { mut attacker, mut defender, weights, .. } = board.setup().clone();
    for creature in attacker.creatures.iter_mut().chain(&mut defender.creatures) {
        (creature.attacking, creature.blocking, creature.damage) = (None, None, 0);
    }
    let lifelink = |player: &Player| -> i64 {
        let gain = |creature: &Creature| {
            let blows = 1 + i64::from(creature.keywords.contains(Keyword::DoubleStrike));
            blows * i64::from(creature.power.max(0)) * i64::from(creature.count)
        };
        player
            .creatures
            .iter()
            .filter(|creature| creature.keywords.contains(Keyword::Lifelink))
            .map(gain)
            .sum()
    };
    let [ours, theirs] =
        [&attacker, &defender].map(|player| i64::from(weights.life) * lifelink(player));
    let back = Board::new(Setup { weights, ..Setup::new(defender, attacker) })?;
    let ends =
        [board.model().score_range().end() + ours, -back.model().score_range().end() - theirs];
    match ends.into_iter().find(|end| end.abs() >= i64::from(Score::LETHAL.0)) {
        Some(end) => Err(SetupError::at("objective", SetupErrorKind::ScoreTooLarge(end))),
        None => Ok(()),
    }
}
