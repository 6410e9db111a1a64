//! A combat as lines of text.

use std::fmt;

use tiebreak_support::names::Printable;
use tiebreak_support::show::{Color, Palette};

use crate::{
    AttackerId, BlockerId, Creature, FightReport, Outcome, Party, Player, Setup, TriggerReport,
};

/// A combat on a board, or the defender's counter-attack there.
pub(super) struct Picture<'a> {
    pub setup: &'a Setup,
    pub fights: &'a [FightReport],
    pub outcome: &'a Outcome,
    pub triggers: &'a [TriggerReport],
    /// How the first combat ended, if this is the counter-attack.
    pub earlier: Option<&'a Outcome>,
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at_home = self.at_home().filter(|_| self.earlier.is_none());
        let mut lines = self
            .triggers
            .iter()
            .map(|trigger| self.choice(trigger))
            .chain(self.fights(Palette::of(f)))
            .chain(at_home)
            .chain([self.totals()])
            .chain(self.yields());
        lines.try_for_each(|line| writeln!(f, "{line}"))
    }
}

fn copies(player: &Player) -> impl Iterator<Item = &Creature> {
    player
        .creatures
        .iter()
        .flat_map(|creature| std::iter::repeat_n(creature, creature.count as usize))
}

impl Picture<'_> {
    fn attacker(&self, id: AttackerId) -> String {
        let player =
            if self.earlier.is_some() { &self.setup.defender } else { &self.setup.attacker };
        fighter(copies(player).nth(id.0), self.outcome.dead_attackers.contains(&id))
    }

    fn blocker(&self, id: BlockerId) -> String {
        let player =
            if self.earlier.is_some() { &self.setup.attacker } else { &self.setup.defender };
        fighter(copies(player).nth(id.0), self.outcome.dead_blockers.contains(&id))
    }

    fn party(&self, party: Party) -> String {
        let named = |player: &Player, index| {
            copies(player)
                .nth(index)
                .map(|creature| format!("{} #{index}", Printable(&creature.label())))
        };
        let name = match party {
            Party::Attacker(id) => named(&self.setup.attacker, id.0),
            Party::Blocker(id) => {
                named(&self.setup.defender, id.0).map(|name| format!("the defender's {name}"))
            }
            Party::Permanent(index) => Some(self.permanent(index)),
            Party::AttackingPlayer => Some("the attacker".to_string()),
            Party::DefendingPlayer => Some("the defender".to_string()),
            Party::Token => None,
        };
        name.unwrap_or_else(|| "a token".to_string())
    }

    fn permanent(&self, index: usize) -> String {
        let name = self
            .setup
            .defender
            .permanents
            .get(index)
            .and_then(|permanent| permanent.name.as_deref());
        name.map_or_else(|| format!("permanent #{index}"), |name| Printable(name).to_string())
    }

    fn choice(&self, TriggerReport { source, mode, targets }: &TriggerReport) -> String {
        let targets: Vec<_> = targets.iter().map(|&target| self.party(target)).collect();
        let mode = mode.map(|mode| format!("takes mode {}", mode + 1));
        let aim = (!targets.is_empty()).then(|| format!("targets {}", targets.join(" and ")));
        format!(
            "  The trigger of {} {}",
            self.party(*source),
            Vec::from_iter(mode.into_iter().chain(aim)).join(" and ")
        )
    }

    /// A line for each permanent that was hit, and for each player's new cards and tokens.
    fn yields(&self) -> Vec<String> {
        let outcome = self.outcome;
        let counters = self.setup.defender.permanents.iter().zip(&outcome.permanents).enumerate();
        let hit = counters.filter(|(_, (permanent, left))| {
            permanent.counters != **left && self.earlier.is_none()
        });
        let hit = hit.map(|(index, (permanent, left))| {
            format!("Counters on {} {} -> {left}", self.permanent(index), permanent.counters)
        });
        let gains = [
            ("Cards drawn by the attacker", outcome.attacker_cards),
            ("Cards drawn by the defender", outcome.defender_cards),
            ("Tokens made by the attacker", outcome.attacker_tokens),
            ("Tokens made by the defender", outcome.defender_tokens),
        ];
        hit.chain(
            gains
                .into_iter()
                .filter(|&(_, count)| count > 0)
                .map(|(what, count)| format!("{what}: {count}")),
        )
        .collect()
    }

    /// A line for each kind of fight.
    fn fights(&self, palette: Palette) -> Vec<String> {
        let rows = runs(self.fights.iter().map(|fight| {
            let gang = counted(&runs(fight.blockers.iter().map(|&id| self.blocker(id))));
            let gang = if gang.is_empty() {
                "unblocked".to_string()
            } else {
                format!("blocked by {}", gang.join(" + "))
            };
            (self.attacker(fight.attacker), gang)
        }));
        let attackers: Vec<_> =
            rows.iter().map(|((attacker, _), count)| (attacker.clone(), *count)).collect();
        let attackers = counted(&attackers);
        let width = attackers.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let lines = attackers
            .iter()
            .zip(&rows)
            .map(|(attacker, ((_, gang), _))| format!("  {attacker:width$}  {gang}"));
        lines.map(|line| line.replace(DIES, &palette.paint(Color::RED, DIES))).collect()
    }

    /// The creatures that take no part in the first combat's attack, if there are any.
    fn at_home(&self) -> Option<String> {
        let stays = |&id: &AttackerId| self.fights.iter().all(|fight| fight.attacker != id);
        let home = runs(
            (0..copies(&self.setup.attacker).count())
                .map(AttackerId)
                .filter(stays)
                .map(|id| self.attacker(id)),
        );
        (!home.is_empty()).then(|| format!("  At home: {}", counted(&home).join(", ")))
    }

    /// The changes in life and poison, with the players named by their parts in the first combat.
    fn totals(&self) -> String {
        let (setup, outcome) = (self.setup, self.outcome);
        let (victim, life, poison, other, others_life) = match self.earlier {
            None => (
                "Defender",
                setup.defender.life,
                setup.defender.poison,
                "attacker",
                setup.attacker.life,
            ),
            Some(earlier) => (
                "Attacker",
                earlier.attacker_life,
                setup.attacker.poison,
                "defender",
                earlier.defender_life,
            ),
        };
        let mut text = format!("{victim}'s life {life} -> {}", outcome.defender_life);
        if outcome.defender_poison != poison as i32 {
            text += &format!(", poison {poison} -> {}", outcome.defender_poison);
        }
        if outcome.attacker_life != others_life {
            text += &format!("; {other}'s life {others_life} -> {}", outcome.attacker_life);
        }
        text
    }
}

const DIES: &str = "(dies)";

/// A creature as `Craw Wurm 6/4 trample (dies)`.
fn fighter(creature: Option<&Creature>, dies: bool) -> String {
    let Some(creature) = creature else {
        return if dies { format!("a token {DIES}") } else { "a token".to_string() };
    };
    let mut words: Vec<String> =
        creature.name.iter().map(|name| Printable(name).to_string()).collect();
    words.push(format!("{}/{}", creature.power, creature.toughness));
    words.extend(creature.keywords.iter().map(|keyword| keyword.to_string().replace('_', " ")));
    words.extend((creature.toxic > 0).then(|| format!("toxic {}", creature.toxic)));
    words.extend(dies.then(|| DIES.to_string()));
    words.join(" ")
}

/// Each different item, with how often it comes.
fn runs<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut runs: Vec<(T, usize)> = Vec::new();
    for item in items {
        match runs.iter_mut().find(|(known, _)| *known == item) {
            Some((_, count)) => *count += 1,
            None => runs.push((item, 1)),
        }
    }
    runs
}

fn counted(runs: &[(String, usize)]) -> Vec<String> {
    runs.iter()
        .map(|(text, count)| if *count == 1 { text.clone() } else { format!("{count} x {text}") })
        .collect()
}
