//! Choosing a block or an attack by scoring every combat of an enumeration.

use tiebreak_core::Budget;

use super::combats::Listener;
use super::enumeration::{Halt, sequences};
use super::preference::{AttackOption, BlockOption, Totals, better_attack, better_block};
use super::{Elimination, Enumeration};
use crate::rules::{AttackerId, Block, BlockerId, Keyword, Load, Model, Score};

/// Budget units for scoring one fight.
const FIGHT_COST: u64 = 4;

/// The best that an enumeration found.
#[derive(Debug)]
pub(crate) struct Found<T> {
    pub best: Vec<T>,
    pub score: Score,
    /// Whether the whole list was seen.
    pub is_complete: bool,
}

impl Enumeration {
    /// The best block of these attackers with these blockers; no block is always considered too.
    /// It meets as many requirements as any in the list.
    pub(crate) fn best_block(
        self,
        model: &Model,
        attackers: &[AttackerId],
        blockers: &[BlockerId],
        budget: &mut Budget<'_>,
    ) -> Found<Block> {
        let lineup = self.line_up(model, attackers.to_vec(), blockers.to_vec());
        let mut unblocked =
            |totals, &attacker| with_fight(model, totals, attacker, &[], budget).unwrap_or(totals);
        let aside = lineup.set_aside.iter().fold(Totals::default(), &mut unblocked);
        let no_block = lineup.attackers.iter().fold(aside, unblocked);
        let mut scorer =
            Scorer { model, best: BlockOption::new(model, no_block), blocks: Vec::new() };
        let is_complete = self.walk(model, &lineup, &mut scorer, aside, budget).is_ok();
        Found { best: scorer.blocks, score: scorer.best.score, is_complete }
    }

    /// The attack, out of these creatures, whose best block scores highest.
    pub(crate) fn best_attack(
        self,
        model: &Model,
        creatures: &[AttackerId],
        blockers: &[BlockerId],
        budget: &mut Budget<'_>,
    ) -> Found<AttackerId> {
        let is_sent_anyway = |id: AttackerId| {
            let is_unblockable = || model.legal_blockers(model.attacker_class(id)) == 0;
            let body = model.attacker_body(id);
            body.has(Keyword::MustAttack)
                || self.has(Elimination::UnblockableAttackers) && body.power > 0 && is_unblockable()
        };
        let able = creatures.iter().copied().filter(|&id| model.attacker_body(id).can_attack());
        let (sent, optional): (Vec<_>, Vec<_>) = able.partition(|&id| is_sent_anyway(id));
        let reply = self.best_block(model, &sent, blockers, budget);
        let mut found =
            Found { best: sent.clone(), score: reply.score, is_complete: reply.is_complete };
        let walked = sequences(&optional, false, budget, |more, budget| {
            let attack = [&sent[..], more].concat();
            budget.spend(16 + (attack.len() + blockers.len()) as u64 * FIGHT_COST)?;
            let reply = self.best_block(model, &attack, blockers, budget);
            if !reply.is_complete {
                return Err(Halt::Exhausted);
            }
            let option =
                |score, attack: &[AttackerId]| AttackOption { score, attackers: attack.len() };
            if better_attack()
                .beats(&option(reply.score, &attack), &option(found.score, &found.best))
            {
                (found.best, found.score) = (attack, reply.score);
            }
            Ok(())
        });
        found.is_complete &= walked.is_ok();
        found
    }
}

fn with_fight(
    model: &Model,
    totals: Totals,
    attacker: AttackerId,
    gang: &[Block],
    budget: &mut Budget<'_>,
) -> Option<Totals> {
    let mut fight = model.fight(attacker, gang.iter().map(|block| block.blocker), budget).ok()?;
    fight.load.0[Load::UNMET] =
        (gang.is_empty() && model.attacker_body(attacker).has(Keyword::MustBeBlocked)).into();
    Some(totals.with(&fight, gang.len(), 1))
}

struct Scorer<'a> {
    model: &'a Model,
    best: BlockOption,
    blocks: Vec<Block>,
}

impl Listener for Scorer<'_> {
    type State = Totals;

    fn gang(
        &mut self,
        totals: Totals,
        attacker: AttackerId,
        gang: &[Block],
        budget: &mut Budget<'_>,
    ) -> Result<Option<Totals>, Halt> {
        budget.spend(FIGHT_COST * (1 + gang.len() as u64))?;
        let is_legal = self.model.attacker_body(attacker).admits(gang.len())
            && gang.iter().all(|block| self.model.can_block(block.blocker, attacker));
        is_legal
            .then(|| with_fight(self.model, totals, attacker, gang, budget).ok_or(Halt::Exhausted))
            .transpose()
    }

    fn combat(&mut self, totals: Totals, blocks: &[Block]) -> Result<(), Halt> {
        let option = BlockOption::new(self.model, totals);
        if better_block().beats(&option, &self.best) {
            self.best = option;
            blocks.clone_into(&mut self.blocks);
        }
        Ok(())
    }
}
