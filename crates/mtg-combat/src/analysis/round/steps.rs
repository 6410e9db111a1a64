//! Turning the referee's log into the steps of a plan.

use super::{Aim, CardRef, Pile, Plan, Step, Story, Strike, Who};
use crate::rules::game::{Entry, Fought, Id, Log, Mark, Particulars, Pool, Seat, State};
use crate::rules::{Card, CardKind, Position, Trigger, sort_by_key};

impl Plan {
    pub(super) fn new(position: &Position, story: &Story) -> Self {
        let (ledger, mut log) = (position.ledger(), Log::default());
        position.state.clone().replay(ledger.pool, &story.moves, &mut log);
        Self {
            score: ledger.score(ledger.balance(&position.state), story.value),
            exact: story.is_proved,
            steps: position.view().steps(&log),
        }
    }
}

impl Position {
    fn view(&self) -> View<'_> {
        View { pool: &self.pool, state: &self.state, you: self.phase.seat() }
    }

    /// The card at a place in this position, if there is one.
    pub fn card(&self, card: CardRef) -> Option<&Card> {
        self.view().card(card)
    }

    /// A step of a plan for this position, as a sentence.
    pub fn describe(&self, step: &Step) -> String {
        self.view().describe(step)
    }
}

/// A state as one player names its cards.
#[derive(Clone, Copy)]
pub(in crate::analysis) struct View<'a> {
    pub pool: &'a Pool,
    pub state: &'a State,
    pub you: Seat,
}

impl<'a> View<'a> {
    fn ids(&self, owner: Who, pile: Pile) -> Vec<Id> {
        let side = &self.state[if owner == Who::You { self.you } else { self.you.other() }];
        match pile {
            Pile::Hand => side.hand.to_vec(),
            Pile::Creatures => side.creatures.iter().map(|unit| unit.id).collect(),
            Pile::Permanents => side.others.iter().map(|unit| unit.id).collect(),
            Pile::Graveyard => side.graveyard.clone(),
            Pile::Tokens => Vec::new(),
        }
    }

    pub fn card(&self, card: CardRef) -> Option<&'a Card> {
        let id = match card.pile {
            Pile::Tokens => self
                .pool
                .kinds()
                .nth(card.index % self.pool.kinds().len())
                .map(|kind| Id::of_token(0, kind)),
            pile => self.ids(card.owner, pile).get(card.index).copied(),
        };
        id.map(|id| self.pool.card(id))
    }

    fn find(&self, id: Id) -> Option<CardRef> {
        let piles = [Pile::Creatures, Pile::Hand, Pile::Permanents, Pile::Graveyard];
        let mut places =
            piles.into_iter().flat_map(|pile| [(Who::You, pile), (Who::Opponent, pile)]);
        places.find_map(|(owner, pile)| {
            Some(CardRef {
                owner,
                pile,
                index: self.ids(owner, pile).iter().position(|&other| other == id)?,
            })
        })
    }

    /// The steps of a log that starts at this state.
    pub fn steps(&self, log: &Log) -> Vec<Step> {
        let mut teller =
            Teller { view: self, you: self.you, tokens: Vec::new(), steps: Vec::new() };
        log.entries.iter().for_each(|entry| teller.tell(entry));
        teller.steps
    }
}

/// A walk through a log.
struct Teller<'v, 'a> {
    view: &'v View<'a>,
    /// The seat of the one who is "you", in the turn that is being told.
    you: Seat,
    tokens: Vec<(Id, Who)>,
    steps: Vec<Step>,
}

impl Teller<'_, '_> {
    fn who(&self, seat: Seat) -> Who {
        if seat == self.you { Who::You } else { Who::Opponent }
    }

    /// What the position does not list goes among the tokens, by a number that also tells its card.
    fn place(&self, id: Id) -> CardRef {
        self.view.find(id).unwrap_or_else(|| {
            let made = self.tokens.iter().position(|&(token, _)| token == id);
            let owner = made.map_or(Who::You, |index| self.tokens[index].1);
            CardRef {
                owner,
                pile: Pile::Tokens,
                index: made.unwrap_or(0) * self.view.pool.kinds().len() + id.kind.index(),
            }
        })
    }

    fn places(&self, ids: &[Id]) -> Vec<CardRef> {
        ids.iter().map(|&id| self.place(id)).collect()
    }

    fn aims(&self, marks: &[Mark]) -> Vec<Aim> {
        let aim = |&mark: &Mark| match mark {
            Mark::Player(seat) => Aim::Player(self.who(seat)),
            Mark::Land(seat, land) => Aim::Land(self.who(seat), land),
            Mark::Permanent(seat, id) | Mark::Buried(seat, id) => {
                match (self.view.find(id), &self.view.pool.card(id).kind) {
                    (None, &CardKind::Land(land)) => Aim::Land(self.who(seat), land),
                    _ => Aim::Card(self.place(id)),
                }
            }
        };
        marks.iter().map(aim).collect()
    }

    fn tell(&mut self, entry: &Entry) {
        let step = match entry {
            &Entry::Land(id) => Step::PlayLand { card: self.place(id) },
            Entry::Cast(
                id,
                Particulars { x, is_kicked, mode, lands, sources, sacrificed, targets },
            ) => Step::Cast {
                card: self.place(*id),
                x: *x,
                lands: lands.iter().collect(),
                targets: self.aims(targets),
                sources: self.places(sources),
                kicked: *is_kicked,
                mode: *mode,
                sacrificed: sacrificed.map(|id| self.place(id)),
            },
            Entry::Activated(id, Particulars { sacrificed, targets, mode, .. }) => Step::Activate {
                card: self.place(*id),
                targets: self.aims(targets),
                mode: *mode,
                sacrificed: sacrificed.map(|id| self.place(id)),
            },
            Entry::Triggered(id, trigger, terms) => {
                let (card, aims) = (self.place(*id), self.aims(&terms.targets));
                match self.steps.last_mut() {
                    Some(Step::Cast { card: cast, targets, mode, .. })
                        if *cast == card && *trigger == Trigger::Enters && targets.is_empty() =>
                    {
                        return (*targets, *mode) = (aims, terms.mode);
                    }
                    _ => Step::Trigger { card, targets: aims, mode: terms.mode },
                }
            }
            Entry::Attack(attackers) if attackers.is_empty() && self.you != self.view.you => return,
            Entry::Attack(attackers) => {
                Step::Attack { by: self.who(Seat::Active), attackers: self.places(attackers) }
            }
            Entry::Block(blocks) => {
                let mut blocks = blocks.clone();
                sort_by_key(&mut blocks, |&(blocker, attacker)| (attacker, blocker));
                Step::Block {
                    by: self.who(Seat::Defending),
                    blocks: blocks
                        .iter()
                        .map(|&(blocker, attacker)| (self.place(blocker), self.place(attacker)))
                        .collect(),
                }
            }
            Entry::Damage { fights, dead, life } => self.damage(fights, dead, *life),
            &Entry::Token(seat, id) => return self.tokens.push((id, self.who(seat))),
            Entry::NewTurn => return self.you = self.you.other(),
        };
        self.steps.push(step);
    }

    fn damage(&self, fights: &[Fought], dead: &[Id], life: [i32; 2]) -> Step {
        let strike = |fight: &Fought| {
            let [first_strike, regular] = fight.assignments.clone();
            Strike {
                attacker: self.place(fight.attacker),
                blockers: self.places(&fight.blockers),
                first_strike,
                regular,
            }
        };
        Step::Damage {
            by: self.who(Seat::Active),
            strikes: fights.iter().map(strike).collect(),
            dead: self.places(dead),
            life: life[self.you as usize],
            opponent_life: life[self.you.other() as usize],
        }
    }
}
