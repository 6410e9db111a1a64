//! The steps of a plan as sentences.

use super::steps::View;
use super::{Aim, CardRef, Step, Strike, Who};
use crate::rules::{Effect, Trigger};

impl View<'_> {
    pub fn describe(&self, step: &Step) -> String {
        match step {
            Step::PlayLand { card } => format!("{} {}", verb(card.owner, "play"), self.name(*card)),
            Step::Cast { card, x, targets, kicked, mode, sacrificed, .. } => {
                let x = x.map(|x| format!(" with X = {x}")).unwrap_or_default();
                let kicked = if *kicked { " with its kicker" } else { "" };
                format!(
                    "{} {}{x}{kicked}{}",
                    verb(card.owner, "cast"),
                    self.name(*card),
                    self.terms(*mode, *sacrificed, targets)
                )
            }
            Step::Activate { card, targets, mode, sacrificed } => {
                let abilities = self.card(*card).map_or(&[][..], |card| &card.abilities);
                let equips = abilities.iter().any(|ability| {
                    ability.trigger.is_activated()
                        && matches!(ability.effects[..], [Effect::Attach(_)])
                });
                match &targets[..] {
                    [Aim::Card(host)] if equips => format!(
                        "{} {} with {}",
                        verb(card.owner, "equip"),
                        self.name(*host),
                        self.name(*card)
                    ),
                    _ if abilities.iter().any(|ability| ability.trigger == Trigger::Tap) => {
                        format!(
                            "{} {} for its ability{}",
                            verb(card.owner, "tap"),
                            self.name(*card),
                            self.terms(*mode, *sacrificed, targets)
                        )
                    }
                    _ => format!(
                        "{} {}{}",
                        verb(card.owner, "activate"),
                        self.name(*card),
                        self.terms(*mode, *sacrificed, targets)
                    ),
                }
            }
            Step::Attack { by, attackers } if attackers.is_empty() => {
                format!("{} home", verb(*by, "stay"))
            }
            Step::Attack { by, attackers } => {
                format!(
                    "{} with {}",
                    verb(*by, "attack"),
                    list(attackers.iter().map(|&card| self.name(card)))
                )
            }
            Step::Trigger { card, targets, mode } => {
                format!("{} triggers{}", self.name(*card), self.terms(*mode, None, targets))
            }
            Step::Block { by, blocks } if blocks.is_empty() => {
                format!("{} nothing", verb(*by, "block"))
            }
            Step::Block { by, blocks } => {
                let gangs = blocks.chunk_by(|a, b| a.1 == b.1).map(|gang| {
                    let blockers = list(gang.iter().map(|&(blocker, _)| self.name(blocker)));
                    format!("{} with {blockers}", self.name(gang[0].1))
                });
                format!("{} {}", verb(*by, "block"), gangs.collect::<Vec<_>>().join("; "))
            }
            Step::Damage { strikes, dead, life, opponent_life, .. } => {
                let divided = strikes.iter().filter(|strike| strike.blockers.len() > 1);
                let mut parts: Vec<String> =
                    divided.filter_map(|strike| self.division(strike)).collect();
                let deaths = list(dead.iter().map(|&card| self.owned(card)));
                parts.extend(
                    (!dead.is_empty()).then(|| {
                        format!("{deaths} {}", if dead.len() == 1 { "dies" } else { "die" })
                    }),
                );
                parts.push(format!("you are at {life} life and the opponent at {opponent_life}"));
                format!("Damage: {}", parts.join("; "))
            }
        }
    }

    fn name(&self, card: CardRef) -> String {
        self.card(card).map_or_else(|| "a land".to_string(), |card| card.name.clone())
    }

    fn owned(&self, card: CardRef) -> String {
        format!("{} {}", possessive(card.owner), self.name(card))
    }

    fn terms(&self, mode: Option<usize>, sacrificed: Option<CardRef>, targets: &[Aim]) -> String {
        let mode = mode.map(|mode| format!(", choosing mode {}", mode + 1)).unwrap_or_default();
        let price =
            sacrificed.map(|card| format!(", sacrificing {}", self.name(card))).unwrap_or_default();
        format!("{mode}{price}{}", self.aimed(targets))
    }

    fn aimed(&self, targets: &[Aim]) -> String {
        let name = |&aim: &Aim| match aim {
            Aim::Card(card) => self.owned(card),
            Aim::Player(Who::You) => "you".to_string(),
            Aim::Player(Who::Opponent) => "the opponent".to_string(),
            Aim::Land(owner, land) => format!("{} {land}", possessive(owner)),
        };
        if targets.is_empty() {
            String::new()
        } else {
            format!(", targeting {}", list(targets.iter().map(name)))
        }
    }

    fn division(&self, strike: &Strike) -> Option<String> {
        let damage = |index: usize| -> i64 {
            let steps = strike.first_strike.iter().chain(&strike.regular);
            steps.filter_map(|step| step.to_blockers.get(index)).copied().map(i64::from).sum()
        };
        let hit = strike.blockers.iter().enumerate().filter(|&(index, _)| damage(index) > 0);
        let shares = list(
            hit.map(|(index, &blocker)| format!("{} to {}", damage(index), self.name(blocker))),
        );
        (!shares.is_empty()).then(|| format!("{} deals {shares}", self.name(strike.attacker)))
    }
}

fn verb(who: Who, verb: &str) -> String {
    match who {
        Who::You => format!("You {verb}"),
        Who::Opponent => format!("The opponent {verb}s"),
    }
}

fn possessive(who: Who) -> &'static str {
    if who == Who::You { "your" } else { "their" }
}

/// `a, b and c`
pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
