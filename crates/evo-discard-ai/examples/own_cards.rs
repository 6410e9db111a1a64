//! Plugs the AI into a game with its own cards, state and damage rule, and lets it take a turn.

use evo_discard_ai::{
    Action, Card, CardId, CardSet, Family, Fighter, Policy, Position, Rank, Setup, SetupError, Unit,
};

/// The game's own kind of card.
struct Creature {
    name: &'static str,
    clan: u32,
    rank: Rank,
    mana: u32,
    health: u32,
    power: u32,
}

const BESTIARY: [Creature; 4] = [
    Creature { name: "Newt", clan: 1, rank: Rank::Private, mana: 1, health: 4, power: 1 },
    Creature { name: "Sapling", clan: 2, rank: Rank::Corporal, mana: 3, health: 8, power: 2 },
    Creature { name: "Treant", clan: 2, rank: Rank::Sergeant, mana: 5, health: 14, power: 4 },
    Creature { name: "Wyrm", clan: 3, rank: Rank::Captain, mana: 9, health: 20, power: 12 },
];

/// The game's own state. Creatures are indices into the bestiary.
struct Duel {
    mana: u32,
    hand: [Option<usize>; 5],
    lanes: [Option<usize>; 4],
    enemy_lanes: [Option<usize>; 4],
}

impl Duel {
    fn position(&self, cards: &CardSet) -> Result<Position, SetupError> {
        let id = |creature: Option<usize>| -> Option<CardId> { cards.ids().nth(creature?) };
        let mut setup = Setup::new(cards);
        setup.spawn_points = self.mana;
        setup.hand = self.hand.map(id);
        setup.board = self.lanes.map(|creature| id(creature).map(Unit::new));
        setup.enemy_board = self.enemy_lanes.map(|creature| id(creature).map(Unit::new));
        Position::new(setup)
    }
}

/// In this game a creature deals double damage to those of a lower rank.
fn damage(attacker: &Fighter<'_>, defender: &Fighter<'_>) -> u32 {
    attacker.attack * if attacker.card.rank > defender.card.rank { 2 } else { 1 }
}

fn main() -> Result<(), SetupError> {
    let cards = CardSet::new(BESTIARY.map(|creature| {
        Card::new(creature.name, Family(creature.clan), creature.rank)
            .with_cost(creature.mana)
            .with_figures(creature.health, creature.power, 0)
    }))?;
    let mut duel = Duel {
        mana: 8,
        hand: [0, 2, 0, 1, 3].map(Some),
        lanes: [None; 4],
        enemy_lanes: [Some(3), None, Some(1), None],
    };
    loop {
        let position = duel.position(&cards)?;
        let decision = Policy::Spec.decide_with(&position, damage, &mut ());
        println!("{}", decision.reason(&position));
        match decision.action {
            Action::Play { stack, square } => {
                for &slot in stack.slots() {
                    duel.lanes[square] = duel.hand[slot].take();
                    duel.mana -= duel.lanes[square].map_or(0, |creature| BESTIARY[creature].mana);
                }
            }
            Action::Discard(slot) => duel.hand[slot] = None,
            Action::Spacebar => return Ok(()),
        }
    }
}
