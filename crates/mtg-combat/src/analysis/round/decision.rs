//! The answer for a board under the `round` objective.

use super::Story;
use crate::rules::game::{Log, Move, Moves, Seat, State};
use crate::rules::{Combat, LeadUp, Play, Reporter, Scene, Score};

/// A legal play, and what it leads to over both combats.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct RoundDecision {
    /// The attack and the blocks of the first combat.
    pub play: Play,
    /// The first combat's score less the second's. It is [`Score::LETHAL`] if the defender loses
    /// in the first, and [`Score::LOST`] if the attacker loses in the second.
    pub score: Score,
    /// Whether the score is proved to be the best.
    pub exact: bool,
    /// The first combat, with damage assigned for the best of the whole round.
    pub combat: Combat,
    /// The second combat, if the defender attacks back. The players have changed sides in it, and
    /// their creatures keep their positions.
    pub counter_attack: Option<Combat>,
}

impl RoundDecision {
    pub(super) fn new(scene: &Scene, story: &Story) -> Self {
        let (ledger, mut state) = (scene.ledger(), scene.state.clone());
        let turn = story.moves.iter().position(|(next, _)| *next == Move::NextTurn);
        let (first, second) = story.moves.split_at(turn.unwrap_or(story.moves.len()));
        let report = |attacking: Seat, moves: &[_], state: &mut State| {
            let (before, mut log) = (ledger.balance(state), Log::default());
            state.replay(ledger.pool, moves, &mut log);
            let score = ledger.score(before, ledger.balance(state));
            Reporter::new(scene, attacking, &log).combat(state, score, story.is_proved)
        };
        let combat = report(Seat::Active, first, &mut state);
        let counter_attack = second.split_first().map(|(next_turn, moves)| {
            state.replay(ledger.pool, std::slice::from_ref(next_turn), &mut Log::default());
            report(Seat::Defending, moves, &mut state)
        });
        Self {
            play: scene.play_of(&lead_up(scene, first)),
            score: ledger.score(ledger.balance(&scene.state), story.value),
            exact: story.is_proved,
            combat,
            counter_attack: counter_attack
                .filter(|combat| !combat.fights.is_empty() || combat.score != Score(0)),
        }
    }
}

fn lead_up(scene: &Scene, moves: &[(Move, crate::rules::game::Picks)]) -> LeadUp {
    let find = |wanted: fn(&Move) -> bool, usual| {
        moves.iter().find(|(next, _)| wanted(next)).cloned().unwrap_or((usual, Default::default()))
    };
    let declared: Moves = vec![
        find(|next| *next == Move::BeginCombat, Move::BeginCombat),
        find(|next| matches!(next, Move::Attack(_)), Move::Attack(Vec::new())),
    ];
    let mut state = scene.state.clone();
    state.replay(&scene.pool, &declared, &mut Log::default());
    let blocks = moves.iter().find_map(|(next, _)| {
        if let Move::Fight(blocks, _) = next { Some(blocks.clone()) } else { None }
    });
    LeadUp { moves: declared, state, blocks: blocks.unwrap_or_default() }
}
