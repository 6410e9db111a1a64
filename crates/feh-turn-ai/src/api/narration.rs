//! The reasons of the AI, retold for someone who has not read the guide.

use std::fmt::Write;

use tiebreak_core::{Explanation, Reason, Trace};

use crate::rules::{Action, Board, Deed};

/// What each key of the guide's lists means. `{0}` is the winner's value, and `{1}` the other's.
const GROUNDS: &[(&[&str], &str)] = &[
    (&["combat result"], "defeating a foe counts most, and staying alive next"),
    (
        &["damage ratio"],
        "with the result the same it takes the better trade, where damage dealt counts three times",
    ),
    (&["debuffs the target", "debuffs its target"], "an attack that lowers Def or Res comes first"),
    (&["afflicts its target"], "an attack that leaves a harmful effect comes first"),
    (&["movement range"], "the attacks are as good, and it has more movement, {0} against {1}"),
    (
        &["special charge increased", "target's special charge increased"],
        "the attacks are as good, and this one makes the foe spend its special",
    ),
    (
        &["chase priority"],
        "the AI goes where it deals most, and each turn of walking counts as 5 less",
    ),
    (&["slot"], "all else is equal, so the order in the team decides, slot {0} against {1}"),
    (&["slot of the blocked enemy"], "that opens the way to the foe in the later slot"),
    (&["defense tile", "attack tile is a defense tile"], "it likes a defensive tile"),
    (
        &["enemy threat", "attack tile's enemy threat"],
        "fewer foes can attack there, {0} against {1}",
    ),
    (
        &["requires teleportation", "assisted with teleport skill"],
        "it likes a tile that only a warp reaches",
    ),
    (&["special terrain"], "it likes ground that hinders others"),
    (&["movement required"], "that is the shorter move, {0} against {1}"),
    (
        &["tile priority", "priority of the tile pivoted from"],
        "all else is equal, so the place on the map decides",
    ),
    (&["tiles from diagonal"], "all else is equal, and that is closer to a diagonal"),
    (
        &["distance", "distance from target", "distance to target"],
        "that is nearer to its goal, {0} against {1}",
    ),
    (&["distance from best tile"], "that is nearer to its way"),
    (&["distance from current tile"], "it is as safe and farther off, {0} against {1}"),
    (
        &["distance from closest enemy", "distance to closest enemy"],
        "their distances from the nearest foe are {0} and {1}",
    ),
    (&["standing still"], "it would rather not stand still"),
    (&["requires Pivot"], "Pivot would gain nothing"),
    (&["has an assist"], "units without an assist move first"),
    (&["attack type"], "melee units move first, then ranged ones, then the unarmed"),
    (&["threatens an enemy"], "that ally has a foe in its range"),
    (&["amount of stats buffed"], "that ally gains more, {0} against {1}"),
    (&["amount healed"], "that restores more HP, {0} against {1}"),
    (&["visible stat total"], "that ally has the higher stats in all, {0} against {1}"),
    (&["eligible targets buffed"], "the rally then reaches more allies, {0} against {1}"),
    (
        &["intended and not the lowest slot", "intended or ineligible", "eligible but not chosen"],
        "the rally still reaches the ally that it is meant for",
    ),
    (&["no debuffs", "no debuffs and badly hurt"], "an ally that only needs healing comes first"),
    (&["non-movement assist"], "an assist that moves somebody comes last"),
    (&["has no weapon"], "unarmed units assist first"),
    (&["assist type"], "dances and heals come first, then rallies, then assists that move"),
    (&["heals with a staff or Sacrifice"], "healers go before dancers"),
];

/// The lists of the guide, with what a unit does to the candidate that it picks from one, and the
/// words before the other candidate.
const CHOICES: &[(&[&str], &str, &str)] = &[
    (&["VI.C"], "attacks", "and not"),
    (&["VIII.C"], "heads for", "and not for"),
    (&["VIII.D"], "can reach no foe, and follows", "and not"),
    (
        &["IV.I", "IV.J", "IV.K", "IV.L", "VII.I", "VII.J", "VII.K", "VII.L", "VIII.Q", "VIII.R"],
        "helps",
        "and not",
    ),
    (&["VIII.K"], "hits the block at", "and not that at"),
    (&["V.C", "IV.F", "IV.G", "VII.F", "VII.G", "VIII.J"], "acts from", "and not from"),
    (&["VIII.F", "VIII.G", "IV.O", "VI.F", "VII.O", "VIII.M", "VIII.S"], "picks", "and not"),
    (&["VIII.O"], "could pivot to", "and not to"),
    (&["VIII.P"], "prefers", "to"),
];

/// The lists that say whose turn it is.
const ORDERS: [&str; 4] = ["VI.D", "IV.M", "VII.M", "I.B"];

/// The remarks that matter to a reader. The others are about units that act later.
const REMARKS: [&str; 9] =
    ["II", "IV.A", "VII.A", "VII.G.1", "VIII", "VIII.B", "VIII.C", "VIII.E", "VIII.T"];

/// One sentence for each choice that led to an action, or that ended the phase.
pub(super) fn retell(
    board: &Board<'_>,
    action: Option<Action>,
    steps: &Explanation,
) -> Explanation {
    let name = action.map_or("", |action| board.title(action.unit));
    let mut steps = steps.reasons();
    let mut told = Explanation::new();
    // Units that cede their move before this one acts have their say once the phase ends.
    let cedes = |it: &Reason| ["VIII", "VIII.E", "VIII.T"].contains(&it.rule.as_str());
    if let Some(last) = steps.iter().rposition(cedes).filter(|_| action.is_some()) {
        steps.iter().filter(|it| it.rule == "II").for_each(|it| told.record(it.clone()));
        steps = &steps[last + 1..];
    }
    let is_attack = action.is_some_and(|it| matches!(it.deed, Deed::Attack(_)));
    for step in steps.iter().filter(|it| it.chosen.is_none() && REMARKS.contains(&&*it.rule)) {
        let is_own = step.text.strip_prefix(name).is_some_and(|rest| rest.starts_with(' '));
        let is_refusal = step.rule.ends_with(".A");
        let matters = match action {
            None => cedes(step) || step.rule == "II",
            Some(_) => step.rule == "II" || (is_own && (is_attack || !is_refusal)),
        };
        if matters {
            told.record(step.clone());
        }
    }
    if action.is_some() {
        let teller = Teller { name, steps };
        let choices =
            CHOICES.iter().filter_map(|&(lists, verb, other)| teller.choice(lists, verb, other));
        choices.chain(teller.order()).for_each(|sentence| told.record(sentence));
    }
    told
}

struct Teller<'a> {
    /// The unit that acts.
    name: &'a str,
    steps: &'a [Reason],
}

/// The list of a step such as `VI.C.3`.
fn list_of(step: &Reason) -> &str {
    if step.values.is_some() {
        step.rule.rsplit_once('.').map_or("", |it| it.0)
    } else {
        &step.rule
    }
}

impl Teller<'_> {
    fn choice(&self, lists: &[&str], verb: &str, other: &str) -> Option<Reason> {
        let step =
            self.steps.iter().find(|it| it.chosen.is_some() && lists.contains(&list_of(it)))?;
        let chosen = self.with_figures(step, step.chosen.as_ref()?);
        let mut text = format!("{} {verb} {chosen}", self.name);
        match &step.runner_up {
            Some(runner_up) => {
                _ = write!(
                    text,
                    " {other} {}: {}",
                    self.with_figures(step, runner_up),
                    ground(step)
                );
            }
            // A lone target is still worth its figures, and a lone goal its name.
            None if ["VI.C", "VIII.C", "VIII.D"].contains(&list_of(step)) => {
                text += ", the only one that it can get at";
            }
            None => return None,
        }
        Some(Reason::new(&step.rule, text))
    }

    /// Why the unit acts before its closest rival.
    fn order(&self) -> Option<Reason> {
        let step =
            self.steps.iter().find(|it| it.runner_up.is_some() && ORDERS.contains(&list_of(it)))?;
        let [first, second] =
            [step.chosen.as_ref()?, step.runner_up.as_ref()?].map(|it| self.with_figures(step, it));
        Some(Reason::new(
            &step.rule,
            format_args!("{first} goes before {second}: {}", ground(step)),
        ))
    }

    /// A candidate's name, with the figures that its list has noted for it.
    fn with_figures(&self, step: &Reason, name: &String) -> String {
        let is_figures = |it: &&Reason| {
            it.rule == list_of(step)
                && it.chosen.as_ref() == Some(name)
                && it.text.contains(|c: char| c.is_ascii_digit())
        };
        self.steps
            .iter()
            .find(is_figures)
            .map_or(name.clone(), |it| format!("{name} ({})", it.text))
    }
}

fn ground(step: &Reason) -> String {
    let Some([won, lost]) = &step.values else { return "nothing tells them apart".to_owned() };
    let known = GROUNDS.iter().find(|(keys, _)| keys.contains(&step.text.as_str()));
    let words = known.map_or(step.text.as_str(), |it| it.1);
    words.replace("{0}", won).replace("{1}", lost).replace("undefined", "no way")
}
