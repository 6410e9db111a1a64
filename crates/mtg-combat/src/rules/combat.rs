//! What a declared combat leads to.

use tiebreak_core::Budget;

use super::game::{
    Entry, Fought, Id, Ledger, Log, Mark, Move, Orders, Picks, Script, Seat, State, Stretch, Window,
};
use super::{
    Assumptions, AttackerId, Block, BlockerId, Board, IllegalAction, LeadUp, Play, Relaxation,
    Scene, Score,
};

/// What the referee may spend on trying every assignment, before the compiled fights are asked.
const PLAIN_SEARCH: u64 = 300_000;

#[cfg(feature = "serde")]
fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// A combat played out, with damage assigned at the attacker's best.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Combat {
    /// The score of the outcome.
    pub score: Score,
    /// False if the budget ran out, and some damage was assigned by a rule of thumb.
    pub exact: bool,
    /// The state afterwards.
    pub outcome: Outcome,
    /// One fight for each attacker, in order of position.
    pub fights: Vec<FightReport>,
    /// What was chosen for the triggers that have targets or modes, in order.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub triggers: Vec<TriggerReport>,
}

/// The choices made for one trigger.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct TriggerReport {
    /// The creature whose ability it is.
    pub source: Party,
    /// The index of the mode, if it has several.
    pub mode: Option<usize>,
    /// Its targets.
    pub targets: Vec<Party>,
}

/// Someone or something on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Party {
    /// One of the attacking player's creatures.
    Attacker(AttackerId),
    /// One of the defending player's creatures.
    Blocker(BlockerId),
    /// One of the defender's planeswalkers and battles.
    Permanent(usize),
    /// A token that takes no part in the combat.
    Token,
    /// The attacking player.
    AttackingPlayer,
    /// The defending player.
    DefendingPlayer,
}

/// The state at the end of combat, or at the end of the step in which the defender lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Outcome {
    /// The attacking player's creatures that died, in order of position.
    pub dead_attackers: Vec<AttackerId>,
    /// The defending player's creatures that died, in order of position.
    pub dead_blockers: Vec<BlockerId>,
    /// The attacking player's life.
    pub attacker_life: i32,
    /// The defending player's life.
    pub defender_life: i32,
    /// The defending player's poison counters.
    pub defender_poison: i32,
    /// The cards that the attacking player drew.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "is_zero"))]
    pub attacker_cards: u32,
    /// The cards that the defending player drew.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "is_zero"))]
    pub defender_cards: u32,
    /// The tokens that the attacking player made.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "is_zero"))]
    pub attacker_tokens: u32,
    /// The tokens that the defending player made.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "is_zero"))]
    pub defender_tokens: u32,
    /// The counters left on each planeswalker and battle.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub permanents: Vec<u32>,
}

/// One attacker and its gang.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FightReport {
    /// The attacker.
    pub attacker: AttackerId,
    /// Its blockers, in order of position.
    pub blockers: Vec<BlockerId>,
    /// How it assigns its damage in the first-strike step, if it has any to assign.
    pub first_strike: Option<Assignment>,
    /// How it assigns its damage in the regular step, if it has any to assign.
    pub regular: Option<Assignment>,
    /// The fight's part of the score, short of a win and apart from triggers.
    pub points: i64,
}

/// An attacker's damage in one step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Assignment {
    /// The damage to each of its blockers, in their order.
    pub to_blockers: Vec<i32>,
    /// The damage to the player, planeswalker or battle that it attacks.
    pub to_player: i32,
}

impl Board {
    /// Plays out a combat by the rules. Each player makes the choices that the play leaves open at
    /// their best: the attacker assigns damage to win the game if it can, and otherwise for the
    /// best score.
    ///
    /// ```
    /// use mtg_combat::{AttackerId, Block, BlockerId, Board, Budget, Creature, Play, Player, Setup};
    ///
    /// let sides = [Creature::new(3, 3), Creature::new(2, 2)].map(|creature| Player::new(20, [creature]));
    /// let board = Board::new(Setup::new(sides[0].clone(), sides[1].clone()))?;
    /// let block = Block { attacker: AttackerId(0), blocker: BlockerId(0) };
    /// let combat = board.resolve(&Play::new(vec![AttackerId(0)], vec![block]), &mut Budget::unlimited())?;
    /// assert_eq!(combat.outcome.dead_blockers, [BlockerId(0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails when the blocks are illegal, as [`check_blocks`](Self::check_blocks) does.
    pub fn resolve(&self, play: &Play, budget: &mut Budget<'_>) -> Result<Combat, IllegalAction> {
        let scene = self.scene();
        let (ledger, mut state, mut log) = (scene.ledger(), scene.state.clone(), Log::default());
        let (moves, exact) = if let Some(model) = self.plain_model() {
            model.check_blocks(play)?;
            let (orders, exact) = model.orders(play, budget);
            let moves = [
                Move::Attack(scene.attack_of(play)?),
                Move::Fight(play.blocks().to_vec(), Some(orders)),
            ];
            (moves.map(|next| (next, Picks::new())).into(), exact)
        } else {
            let (lead_ups, mut exact) = scene.lead_ups(play, budget)?;
            let mut best = (i64::MIN, Vec::new());
            for LeadUp { mut moves, state, blocks } in lead_ups {
                let fight = ledger.best_fight(&state, &blocks, budget);
                exact &= fight.is_exact;
                if fight.value > best.0 {
                    moves.push(fight.play);
                    best = (fight.value, moves);
                }
            }
            (best.1, exact)
        };
        state.replay(ledger.pool, &moves, &mut log);
        let score = ledger.score(ledger.balance(&scene.state), ledger.balance(&state));
        Ok(Reporter::new(&scene, Seat::Active, &log).combat(&state, score, exact))
    }
}

/// The rest of a combat once blockers are chosen, at both players' best.
pub(crate) struct BestFight {
    pub play: (Move, Picks),
    pub value: i64,
    pub is_exact: bool,
}

impl Ledger<'_> {
    /// `state` has attackers declared, and the blocks must be legal.
    pub fn best_fight(
        &self,
        state: &State,
        blocks: &[Block],
        budget: &mut Budget<'_>,
    ) -> BestFight {
        self.best_end(state, blocks, |orders| Move::Fight(blocks.to_vec(), orders), budget)
    }

    /// The same when blockers are declared too.
    pub fn best_damage(&self, state: &State, budget: &mut Budget<'_>) -> BestFight {
        self.best_end(state, &state.blocks(), Move::Damage, budget)
    }

    fn best_end(
        &self,
        state: &State,
        blocks: &[Block],
        with: impl Fn(Option<Orders>) -> Move,
        budget: &mut Budget<'_>,
    ) -> BestFight {
        let mut next = with(None);
        let search = |next: &Move, budget: &mut Budget<'_>| {
            Stretch::new(self, state, next).best(Script::default(), Window::ALL, budget)
        };
        let mut portion = budget.portion(PLAIN_SEARCH);
        let mut found = search(&next, &mut portion);
        let _ = budget.spend(portion.spent());
        let mut is_exact = true;
        if found.is_err() {
            let relaxation = Relaxation::new(self, state, &Assumptions::favouring(Seat::Defending));
            if let Some(relaxation) =
                relaxation.filter(|relaxation| relaxation.is_exact && relaxation.forced.is_empty())
            {
                let orders;
                (orders, is_exact) =
                    relaxation.model.orders(&Play::new(state.attackers(), blocks.to_vec()), budget);
                next = with(Some(orders));
            } else {
                found = search(&next, budget);
                is_exact = found.is_ok();
            }
        }
        let first_choices = |_| {
            (
                self.balance(&Stretch::new(self, state, &next).run(&mut Script::default())),
                Picks::new(),
            )
        };
        let (value, picks) = found.unwrap_or_else(first_choices);
        BestFight { play: (next, picks), value, is_exact }
    }
}

/// Turns the log of one combat back into positions on the board.
pub(crate) struct Reporter<'a> {
    scene: &'a Scene,
    log: &'a Log,
    /// The seat that the combat's attacker has in the scene.
    attacking: Seat,
    fights: &'a [Fought],
}

impl<'a> Reporter<'a> {
    pub fn new(scene: &'a Scene, attacking: Seat, log: &'a Log) -> Self {
        let fights = log.entries.iter().find_map(|entry| {
            if let Entry::Damage { fights, .. } = entry { Some(&fights[..]) } else { None }
        });
        Self { scene, log, attacking, fights: fights.unwrap_or_default() }
    }

    /// A creature's position. The tokens that fight come after the side's own creatures.
    fn position(
        &self,
        seat: Seat,
        id: Id,
        fighters: impl Iterator<Item = Id> + Clone,
    ) -> Option<usize> {
        let side = &self.scene.state[seat];
        let tokens = fighters.filter(|other| other.serial().is_some());
        let as_token = || {
            tokens
                .clone()
                .any(|token| token == id)
                .then(|| side.creatures.len() + tokens.clone().filter(|&token| token < id).count())
        };
        side.position(id).or_else(as_token)
    }

    fn attacker(&self, id: Id) -> Option<AttackerId> {
        self.position(self.attacking, id, self.fights.iter().map(|fight| fight.attacker))
            .map(AttackerId)
    }

    fn blocker(&self, id: Id) -> Option<BlockerId> {
        self.position(
            self.attacking.other(),
            id,
            self.fights.iter().flat_map(|fight| fight.blockers.iter().copied()),
        )
        .map(BlockerId)
    }

    fn party(&self, id: Id) -> Party {
        let permanent = || {
            self.scene.state[Seat::Defending]
                .others
                .iter()
                .position(|unit| unit.id == id)
                .map(Party::Permanent)
        };
        self.attacker(id)
            .map(Party::Attacker)
            .or(self.blocker(id).map(Party::Blocker))
            .or_else(permanent)
            .unwrap_or(Party::Token)
    }

    /// In `end`, the combat's attacker is the active player.
    pub fn combat(&self, end: &State, score: Score, exact: bool) -> Combat {
        let mut dead = self.log.dead.clone();
        dead.sort_unstable();
        let made = |by: Seat| {
            self.log
                .entries
                .iter()
                .filter(|entry| matches!(entry, Entry::Token(seat, _) if *seat == by))
                .count() as u32
        };
        let counters =
            |id| end[Seat::Defending].unit(id).map_or(0, |unit| unit.counters.max(0) as u32);
        let outcome = Outcome {
            dead_attackers: dead.iter().filter_map(|&id| self.attacker(id)).collect(),
            dead_blockers: dead.iter().filter_map(|&id| self.blocker(id)).collect(),
            attacker_life: end[Seat::Active].life,
            defender_life: end[Seat::Defending].life,
            defender_poison: end[Seat::Defending].poison,
            attacker_cards: self.log.cards_drawn[0],
            defender_cards: self.log.cards_drawn[1],
            attacker_tokens: made(Seat::Active),
            defender_tokens: made(Seat::Defending),
            permanents: self.scene.state[Seat::Defending]
                .others
                .iter()
                .map(|unit| counters(unit.id))
                .collect(),
        };
        let target = |&mark: &Mark| match mark {
            Mark::Permanent(_, id) | Mark::Buried(_, id) => self.party(id),
            mark if mark.seat() == Seat::Active => Party::AttackingPlayer,
            _ => Party::DefendingPlayer,
        };
        let triggers = self.log.entries.iter().filter_map(|entry| match entry {
            Entry::Triggered(id, _, terms) => Some(TriggerReport {
                source: self.party(*id),
                mode: terms.mode,
                targets: terms.targets.iter().map(target).collect(),
            }),
            _ => None,
        });
        let fights = self.fights.iter().filter_map(|fight| self.fight(fight, &dead)).collect();
        Combat { score, exact, outcome, fights, triggers: triggers.collect() }
    }

    fn fight(&self, fight: &Fought, dead: &[Id]) -> Option<FightReport> {
        let scoring = self.scene.ledger().scoring();
        let loss =
            |id: &Id| if dead.binary_search(id).is_ok() { self.scene.pool.value(*id) } else { 0 };
        let points = fight.blockers.iter().map(loss).sum::<i64>() - loss(&fight.attacker)
            + scoring.life * i64::from(fight.life_lost)
            + scoring.lifelink * i64::from(fight.life_gained)
            + scoring.poison * i64::from(fight.poison);
        let [first_strike, regular] = fight.assignments.clone();
        let blockers = fight.blockers.iter().filter_map(|&id| self.blocker(id)).collect();
        Some(FightReport {
            attacker: self.attacker(fight.attacker)?,
            blockers,
            first_strike,
            regular,
            points,
        })
    }
}
