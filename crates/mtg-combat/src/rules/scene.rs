//! A board as a game, and the way between its positions and the game's cards.

use std::sync::Arc;

use smallvec::SmallVec;
use tiebreak_core::Budget;

use super::game::{
    Attack, Id, Kind, Ledger, Move, Moves, Pool, Printed, Script, Seat, State, Stretch, Successor,
    Unit, Values, bulk,
};
use super::play::declared;
use super::{
    AttackedPermanent, AttackerId, Block, BlockerId, Card, IllegalAction, Model, Play, Player,
    Setup, Type,
};

/// No draw on a board comes to the end of a library.
const LIBRARY: u32 = 1 << 30;

/// The game at the moment before combat begins.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub pool: Pool,
    pub state: State,
    values: Values,
}

/// A game up to the declaration of blockers.
#[derive(Clone, Debug)]
pub(crate) struct LeadUp {
    /// The beginning of combat, and the attack.
    pub moves: Moves,
    pub state: State,
    /// By position among the creatures of `state`.
    pub blocks: Vec<Block>,
}

impl Scene {
    pub fn new(setup: &Setup, model: &Model) -> Self {
        let kinds = model.attacker_classes().len() + model.blocker_classes().len();
        let mut scene = Self {
            pool: Pool::without_lands(bulk, kinds + 2),
            state: State::default(),
            values: Values::of_combat(setup.weights),
        };
        scene.seat(Seat::Active, &setup.attacker, |position| {
            model.attacker_class(AttackerId(position))
        });
        scene.seat(Seat::Defending, &setup.defender, |position| {
            model.blocker_class(BlockerId(position))
        });
        let Self { pool, state, .. } = &mut scene;
        for walker in &setup.defender.permanents {
            let printed = Printed {
                types: Type::Planeswalker.into(),
                value: walker.value.unwrap_or(walker.counters) as i32,
                ..Printed::default()
            };
            let kind = pool.add_kind(None, printed);
            let id = pool.add_copy(kind);
            state[Seat::Defending]
                .others
                .push(Unit { counters: walker.counters as i32, ..Unit::new(pool, id) });
        }
        let ids = |block: &Block| {
            (
                state[Seat::Active].creatures[block.attacker.0].id,
                state[Seat::Defending].creatures[block.blocker.0].id,
            )
        };
        pool.barred = setup.cannot_block.iter().map(ids).collect();
        state.refresh(pool);
        scene
    }

    fn seat(&mut self, seat: Seat, player: &Player, class: impl Fn(usize) -> usize) {
        let side = &mut self.state[seat];
        (side.life, side.poison, side.library) = (player.life, player.poison as i32, LIBRARY);
        side.lands = player.lands.iter().collect();
        side.creatures.reserve(player.creatures.len());
        let mut kinds = SmallVec::<[(_, Kind); 16]>::new();
        for (position, creature) in player.copies().enumerate() {
            let key = (class(position), creature.card.as_ref().map(Arc::as_ptr));
            let kind = kinds
                .iter()
                .find(|(known, _)| *known == key)
                .map(|&(_, kind)| kind)
                .unwrap_or_else(|| {
                    let printed = Printed::of(
                        creature,
                        creature.card.as_deref().unwrap_or(Card::blank()),
                        creature.bulk(),
                    );
                    let kind = self.pool.add_kind(creature.card.clone(), printed);
                    kinds.push((key, kind));
                    kind
                });
            let id = self.pool.add_copy(kind);
            side.creatures.push(Unit {
                tapped: creature.tapped,
                summoning_sick: creature.summoning_sick,
                damage: creature.damage as i32,
                commander_damage: creature.commander_damage,
                ..Unit::new(&self.pool, id)
            });
        }
    }

    pub fn ledger(&self) -> Ledger<'_> {
        Ledger::new(&self.pool, self.values, Seat::Active)
    }

    pub fn standing(&self) -> Option<Model> {
        let mut state = self.state.clone();
        state[Seat::Active].creatures.iter_mut().for_each(|unit| unit.attacking = true);
        state.refresh(&self.pool);
        self.ledger().lineup(&state)
    }

    /// The cards at the attacking player's positions in a later state: the board's creatures, and
    /// then the tokens that are attacking.
    fn attacker_ids<'s>(&'s self, later: &'s State) -> impl Iterator<Item = Id> + 's {
        let tokens = later[Seat::Active]
            .creatures
            .iter()
            .filter(|unit| unit.attacking && unit.id.serial().is_some());
        self.state[Seat::Active].creatures.iter().chain(tokens).map(|unit| unit.id)
    }

    /// The board's position for one in a later state.
    pub fn attacker_at(&self, later: &State, id: AttackerId) -> AttackerId {
        let card = later[Seat::Active].creatures.get(id.0).map(|unit| unit.id);
        let listed = card.and_then(|card| self.state[Seat::Active].position(card));
        listed
            .or_else(|| self.attacker_ids(later).position(|other| Some(other) == card))
            .map_or(id, AttackerId)
    }

    /// The same for the defender, whose tokens are numbered after its creatures too.
    pub fn blocker_at(&self, later: &State, id: BlockerId) -> BlockerId {
        let (side, now) = (&self.state[Seat::Defending], &later[Seat::Defending].creatures);
        let tokens_before =
            || now.iter().take(id.0).filter(|unit| unit.id.serial().is_some()).count();
        BlockerId(
            now.get(id.0)
                .and_then(|unit| side.position(unit.id))
                .unwrap_or_else(|| side.creatures.len() + tokens_before()),
        )
    }

    /// The attack of a play, by cards.
    pub fn attack_of(&self, play: &Play) -> Result<Attack, IllegalAction> {
        let creatures = &self.state[Seat::Active].creatures;
        declared(creatures.len(), play.attackers())?;
        let order = |&attacker: &AttackerId| {
            let aim = play.attacked_permanents().iter().find(|aim| aim.attacker == attacker);
            let prey = aim.map(|aim| {
                self.state[Seat::Defending]
                    .others
                    .get(aim.permanent)
                    .ok_or(IllegalAction::CannotAttack(attacker))
            });
            Ok((creatures[attacker.0].id, prey.transpose()?.map(|unit| unit.id)))
        };
        let mut attack = Attack::with_capacity(play.attackers().len());
        play.attackers().iter().try_for_each(|id| order(id).map(|order| attack.push(order)))?;
        Ok(attack)
    }

    /// A line of a search, in the board's terms.
    pub fn play_of(&self, LeadUp { moves, state, blocks }: &LeadUp) -> Play {
        let [(_, begun), (Move::Attack(attack), declared)] = &moves[..] else {
            return Play::default();
        };
        let position = |id| self.state[Seat::Active].position(id).map(AttackerId);
        let aim = |&(id, prey): &(Id, Option<Id>)| {
            let permanent =
                self.state[Seat::Defending].others.iter().position(|unit| Some(unit.id) == prey)?;
            Some(AttackedPermanent { attacker: position(id)?, permanent })
        };
        let block = |block: &Block| Block {
            attacker: self.attacker_at(state, block.attacker),
            blocker: self.blocker_at(state, block.blocker),
        };
        let mut attackers = Vec::with_capacity(attack.len());
        attackers.extend(attack.iter().filter_map(|&(id, _)| position(id)));
        Play::new(attackers, blocks.iter().map(block).collect())
            .at_permanents(attack.iter().filter_map(aim).collect())
            .with_choices([begun, declared])
    }

    fn check_attack_in(
        &self,
        begun: &State,
        attackers: &[AttackerId],
    ) -> Result<(), IllegalAction> {
        declared(self.state[Seat::Active].creatures.len(), attackers)?;
        let now = |&id: &AttackerId| {
            begun[Seat::Active]
                .position(self.state[Seat::Active].creatures[id.0].id)
                .map(AttackerId)
                .ok_or(IllegalAction::CannotAttack(id))
        };
        let attackers: Vec<_> = attackers.iter().map(now).collect::<Result<_, _>>()?;
        begun
            .check_attack(&attackers)
            .map_err(|illegal| illegal.renumbered(|id| self.attacker_at(begun, id), |id| id))
    }

    /// An attack is legal if the triggers at the beginning of combat can leave it so.
    pub fn check_attack(
        &self,
        attackers: &[AttackerId],
        budget: &mut Budget<'_>,
    ) -> Result<(), IllegalAction> {
        let (beginnings, _) = self.ledger().beginnings(&self.state, true, budget);
        let verdicts = beginnings.iter().map(|begun| self.check_attack_in(&begun.state, attackers));
        verdicts.reduce(Result::or).unwrap_or(Ok(()))
    }

    /// The ways to begin combat for an attack: those that leave it legal, if any does.
    pub fn beginnings(
        &self,
        attackers: &[AttackerId],
        is_thorough: bool,
        budget: &mut Budget<'_>,
    ) -> (Vec<Successor>, bool) {
        let (mut beginnings, is_all) = self.ledger().beginnings(&self.state, is_thorough, budget);
        let is_legal = |begun: &Successor| self.check_attack_in(&begun.state, attackers).is_ok();
        if beginnings.len() > 1 && beginnings.iter().any(is_legal) {
            beginnings.retain(is_legal);
        }
        (beginnings, is_all)
    }

    /// The ways to get to a play's blocks that leave them legal, and whether they are all of them.
    pub fn lead_ups(
        &self,
        play: &Play,
        budget: &mut Budget<'_>,
    ) -> Result<(Vec<LeadUp>, bool), IllegalAction> {
        let (ledger, attack, choices) =
            (self.ledger(), Move::Attack(self.attack_of(play)?), play.choices());
        let chosen = |start: &State, next: &Move, picks: &[u16]| {
            let state = Stretch::new(&ledger, start, next).run(&mut Script::following(picks));
            (vec![Successor { picks: picks.into(), state }], true)
        };
        let (beginnings, mut is_all) = match &choices {
            Some([picks, _]) => chosen(&self.state, &Move::BeginCombat, picks),
            None => self.beginnings(play.attackers(), true, budget),
        };
        let (mut lead_ups, mut fault) = (Vec::new(), None);
        for begun in beginnings {
            let (declarations, is_whole) = match &choices {
                Some([_, picks]) => chosen(&begun.state, &attack, picks),
                None => {
                    Stretch::new(&ledger, &begun.state, &attack).all(Seat::Active, true, budget)
                }
            };
            is_all &= is_whole;
            for Successor { picks, state } in declarations {
                match self.blocks_in(&state, play) {
                    Ok(blocks) => lead_ups.push(LeadUp {
                        moves: vec![
                            (Move::BeginCombat, begun.picks.clone()),
                            (attack.clone(), picks),
                        ],
                        state,
                        blocks,
                    }),
                    Err(illegal) => fault = fault.or(Some(illegal)),
                }
            }
        }
        fault.filter(|_| lead_ups.is_empty()).map_or(Ok((lead_ups, is_all)), Err)
    }

    /// A play's blocks by position in a state with attackers declared, if they are legal there.
    fn blocks_in(&self, later: &State, play: &Play) -> Result<Vec<Block>, IllegalAction> {
        if later.is_over() {
            return Ok(Vec::new());
        }
        let attackers: Vec<Id> = self.attacker_ids(later).collect();
        let now = |block: &Block| {
            let attacker =
                attackers.get(block.attacker.0).and_then(|&id| later[Seat::Active].position(id));
            let blocker =
                (0..later[Seat::Defending].creatures.len().min(block.blocker.0.saturating_add(1)))
                    .rfind(|&at| self.blocker_at(later, BlockerId(at)) == block.blocker);
            Ok(Block {
                attacker: AttackerId(attacker.ok_or(IllegalAction::NotAttacking(block.attacker))?),
                blocker: BlockerId(blocker.ok_or(IllegalAction::BadBlocker(block.blocker))?),
            })
        };
        let play =
            Play::new(later.attackers(), play.blocks().iter().map(now).collect::<Result<_, _>>()?);
        let checked = self.ledger().lineup(later).map_or(Ok(()), |model| model.check_blocks(&play));
        checked.map_err(|illegal| {
            illegal.renumbered(|id| self.attacker_at(later, id), |id| self.blocker_at(later, id))
        })?;
        Ok(play.blocks().to_vec())
    }
}
