//! The creatures of a state as a [`Model`], which knows what may be declared.

use super::{Ledger, Scope, Seat, State};
use crate::rules::play::check_attack;
use crate::rules::{
    AttackerId, Block, BlockerId, Body, Effect, IllegalAction, Keyword, Load, Model, Play, Stakes,
    requirements,
};

impl State {
    /// The positions of the attacking creatures.
    pub fn attackers(&self) -> Vec<AttackerId> {
        let creatures = self[Seat::Active].creatures.iter().enumerate();
        let mut attackers = Vec::with_capacity(creatures.len());
        attackers.extend(
            creatures.filter(|(_, unit)| unit.attacking).map(|(index, _)| AttackerId(index)),
        );
        attackers
    }

    /// The state with the creatures of an `earlier` one as if they had not attacked.
    pub fn at_rest(&self, earlier: &Self) -> Self {
        let mut state = self.clone();
        for unit in &mut state[Seat::Active].creatures {
            if let Some(before) = earlier[Seat::Active].unit(unit.id) {
                (unit.attacking, unit.prey, unit.tapped) = (false, None, before.tapped);
            }
        }
        state
    }

    /// The blocks that have been declared.
    pub fn blocks(&self) -> Vec<Block> {
        let block = |(index, unit): (usize, &super::Unit)| {
            Some(Block {
                attacker: AttackerId(self[Seat::Active].position(unit.blocking?)?),
                blocker: BlockerId(index),
            })
        };
        self[Seat::Defending].creatures.iter().enumerate().filter_map(block).collect()
    }

    /// Whether the creature at a position may be declared as an attacker, perhaps only in company.
    pub fn can_attack(&self, position: usize) -> bool {
        self[Seat::Active].creatures[position].can_attack() && !self[Seat::Active].skips_combat
    }

    pub fn check_attack(&self, attackers: &[AttackerId]) -> Result<(), IllegalAction> {
        let creatures = &self[Seat::Active].creatures;
        check_attack(
            creatures.len(),
            |index| (self.can_attack(index), creatures[index].keywords),
            attackers,
        )
    }
}

impl Scope<'_> {
    pub fn bodies(self, seat: Seat) -> Vec<Body> {
        self.state[seat]
            .creatures
            .iter()
            .map(|unit| Body::of(unit, self.pool.printed(unit.id)))
            .collect()
    }

    /// Whether blocks keep to the restrictions on single pairs and gangs.
    pub fn permits(self, blocks: &[Block]) -> bool {
        let body = |seat: Seat, position: usize| {
            let unit = &self.state[seat].creatures[position];
            Body::of(unit, self.pool.printed(unit.id))
        };
        let (barred, lands) = (self.barred(), self.state[Seat::Defending].lands.types());
        blocks.iter().all(|block| {
            let attacker = body(Seat::Active, block.attacker.0);
            attacker.admits(blocks.iter().filter(|other| other.attacker == block.attacker).count())
                && !attacker.is_unblockable(lands)
                && body(Seat::Defending, block.blocker.0).can_block(&attacker)
                && !barred.contains(block)
        })
    }

    /// The blocks that the caller or a static ability forbids.
    pub fn barred(self) -> Vec<Block> {
        let [attackers, blockers] = Seat::BOTH.map(|seat| &self.state[seat]);
        let pair = |attacker, blocker| {
            Some(Block {
                attacker: AttackerId(attackers.position(attacker)?),
                blocker: BlockerId(blockers.position(blocker)?),
            })
        };
        let mut barred: Vec<Block> = self
            .pool
            .barred
            .iter()
            .filter_map(|&(attacker, blocker)| pair(attacker, blocker))
            .collect();
        self.each_static(&mut |source, effect| {
            let (own, subject, filter) = match effect {
                Effect::Evade(subject, filter) => (Seat::Active, subject, filter),
                Effect::Shun(subject, filter) => (Seat::Defending, subject, filter),
                _ => return,
            };
            for (_, unit) in self.affected(source, subject).filter(|&(seat, _)| seat == own) {
                let foes = self.state[own.other()]
                    .creatures
                    .iter()
                    .filter(|foe| self.fits(source, filter, own.other(), foe));
                barred.extend(foes.filter_map(|foe| {
                    if own == Seat::Active { pair(unit.id, foe.id) } else { pair(foe.id, unit.id) }
                }));
            }
        });
        barred
    }
}

impl Ledger<'_> {
    pub fn stakes(&self, state: &State) -> Stakes {
        let defender = &state[Seat::Defending];
        Stakes {
            scoring: self.scoring(),
            survivable: Load::survivable(defender.life, defender.poison),
            lands: defender.lands.types(),
        }
    }

    /// The creatures as they stand, by their keywords alone. `None` if they are of too many kinds.
    pub fn lineup(&self, state: &State) -> Option<Model> {
        let scope = state.scope(self.pool);
        let bodies = Seat::BOTH.map(|seat| {
            let mut bodies = scope.bodies(seat);
            bodies
                .iter_mut()
                .zip(&state[seat].creatures)
                .for_each(|(body, unit)| body.value = self.worth(state, seat, unit) as i32);
            bodies
        });
        Model::of_bodies(&bodies, &scope.barred(), self.stakes(state))
    }
}

/// What a block of one declared attack must obey, beyond the restrictions on single pairs and gangs.
pub(crate) struct Legality {
    attackers: Vec<AttackerId>,
    /// The creatures and a block that meets the most requirements, if any creature asks for more.
    strict: Option<(Model, requirements::Fulfilment)>,
}

impl Legality {
    /// Whether any creature asks for more.
    pub fn is_strict(state: &State) -> bool {
        use Keyword::{CantBlockAlone, Lure, MustBeBlocked, MustBlock};
        state.units().any(|(_, unit)| {
            unit.keywords.intersects([CantBlockAlone, Lure, MustBeBlocked, MustBlock])
        })
    }

    pub fn new(ledger: &Ledger<'_>, state: &State) -> Self {
        let attackers = state.attackers();
        let model = Self::is_strict(state).then(|| ledger.lineup(state)).flatten();
        let strict = model.map(|model| {
            let most = requirements::fulfil(&model, &attackers);
            (model, most)
        });
        Self { attackers, strict }
    }

    pub fn allows(&self, blocks: &[Block]) -> bool {
        self.strict.as_ref().is_none_or(|(model, most)| {
            let play = Play::new(self.attackers.clone(), blocks.to_vec());
            model.check_restrictions(&play).is_ok() && requirements::met(model, &play) >= most.met
        })
    }

    /// A legal block, as close as may be to this one.
    pub fn repair(&self, blocks: Vec<Block>) -> Vec<Block> {
        match &self.strict {
            Some((model, most)) if !self.allows(&blocks) => {
                most.merged(model, &Play::new(self.attackers.clone(), blocks)).blocks().to_vec()
            }
            _ => blocks,
        }
    }
}
