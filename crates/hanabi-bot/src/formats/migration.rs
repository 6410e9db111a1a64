//! Games that version 0.1 saved and that the site's rules refuse.

use super::Replay;
use crate::rules::{Action, Game, Move};

/// The game with legal clues, if it is one that version 0.1 played to its end. That version gave
/// its usual clue whether or not the variant allowed it. With open hands a clue only spends a
/// token, so any legal one stands for it.
pub(super) fn played_out_by_0_1(deal: Game, actions: &[Action]) -> Option<Replay> {
    let (mut replay, mut replaced) = (Replay::of_deal(deal), Vec::new());
    for (index, &action) in actions.iter().enumerate() {
        if replay.push(action).is_err() {
            let usual = replay.record.game().usual_clue();
            usual.filter(|&(to, clue)| action == Action::Clue(to, clue))?;
            replay.record.push_move(Move::Clue).ok()?;
            replaced.push(index);
        }
    }
    replay.warnings.push(format!(
        "the variant forbids the clues at actions {replaced:?}, so legal ones take their place"
    ));
    replay.record.game().view().is_over().then_some(replay)
}
