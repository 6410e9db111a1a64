//! `tuned`: our own rule list. It is not from the post.
//!
//! The post's AI only plays builds and jammed captains, so its points pile up when income is high.
//! This list plays any card that wins its duel, and turns spare points into blockers.

use std::fmt::{self, Display};

use tiebreak_core::{Tiebreak, Trace};

use crate::policy::hand::Run;
use crate::policy::scan::Scan;
use crate::policy::{Decision, Routine, discard, emergency, evolve, placement, spec};
use crate::rules::{Action, Fighter};

pub(super) fn decide(scan: &Scan<'_>, trace: &mut impl Trace) -> Decision {
    let builds = scan.hand.builds();
    spec::maxed(scan, trace)
        .or_else(|| evolve::board_build(scan, trace))
        .or_else(|| win_duel(scan, &builds, trace))
        .or_else(|| unopposed_build(scan, &builds, trace))
        .or_else(|| wear_down(scan, &builds, trace))
        .or_else(|| emergency::run(scan, trace))
        .or_else(|| make_room(scan, &builds, trace))
        .unwrap_or_else(|| spec::draw(trace))
}

/// Faces an enemy that the cards would kill. A mage hits twice a turn, so it is worth splitting a
/// build for, and worth a card that only takes half of its life.
fn win_duel<'a>(scan: &Scan<'a>, builds: &[Run<'a>], trace: &mut impl Trace) -> Option<Decision> {
    let worthwhile = duels(scan).filter(|duel| {
        if duel.enemy.card.mage {
            duel.damage_dealt() >= duel.enemy.life.div_ceil(2)
        } else {
            duel.is_won() && !splits_build(&duel.run, builds)
        }
    });
    let duel = Tiebreak::<Duel<'a>>::new("tuned duel")
        .prefer("against a mage", |duel| duel.enemy.card.mage)
        .prefer("wins", Duel::is_won)
        .highest("more enemy attack", |duel| duel.enemy.attack)
        .prefer("with a mage", |duel| duel.run.top.card.mage)
        .highest("more cards", |duel| duel.run.len())
        .highest("higher value", |duel| duel.run.top.card.value())
        .named(|duel| *duel)
        .best(worthwhile, trace)?;
    let routine = if duel.enemy.card.mage { Routine::Mage } else { Routine::Build };
    let because = if duel.is_won() {
        "it wins the duel with the enemy there"
    } else {
        "it takes at least half the life of the enemy mage there"
    };
    Some(Decision::new(duel.action(), routine, because))
}

/// A whole build is strong enough to stand and wait for whatever comes.
fn unopposed_build<'a>(
    scan: &Scan<'a>,
    builds: &[Run<'a>],
    trace: &mut impl Trace,
) -> Option<Decision> {
    let open_squares = |build| {
        placement::safe_squares(scan, build).filter(|&square| scan.position.enemy(square).is_none())
    };
    let playable = builds.iter().copied().filter(|&build| {
        build.len() > 1 && scan.can_pay(build.cost) && open_squares(build).next().is_some()
    });
    let build = Tiebreak::<Run<'a>>::new("tuned build")
        .highest("higher value", |build| build.top.card.value())
        .named(|build| *build)
        .best(playable, trace)?;
    let square = placement::quietest(scan, open_squares(build), trace)?;
    Some(Decision::new(build.play_on(square), Routine::Build, "it is a build, and faces no enemy"))
}

/// With points to spare, a strong card takes on a duel that it loses: it blocks, and leaves the
/// enemy for a weaker card to finish. Mages are too valuable for that.
fn wear_down<'a>(scan: &Scan<'a>, builds: &[Run<'a>], trace: &mut impl Trace) -> Option<Decision> {
    let spare = duels(scan).filter(|Duel { run, .. }| {
        let card = run.top.card;
        card.is_strong() && !card.mage && is_spare(scan, run.cost) && !splits_build(run, builds)
    });
    let duel = Tiebreak::<Duel<'a>>::new("tuned wear down")
        .highest("lasts more turns", |duel| duel.turns_alive)
        .highest("higher value", |duel| duel.run.top.card.value())
        .named(|duel| *duel)
        .best(spare, trace)?;
    let because = "there are points to spare, and it wears down the enemy there";
    Some(Decision::new(duel.action(), Routine::Build, because))
}

/// A full hand gives up the card that the post would discard. With points to spare that card
/// blocks instead, or if it is strong stands anywhere.
fn make_room<'a>(scan: &Scan<'a>, builds: &[Run<'a>], trace: &mut impl Trace) -> Option<Decision> {
    let discard = scan.hand.is_full().then(|| discard::ordinary(scan, builds, trace))??;
    let weakest = scan.hand.cards().find(|held| discard.action == Action::Discard(held.slot))?;
    let blocker = Run::from(weakest);
    let is_useful =
        |placed: &Fighter<'_>| placed.card.is_strong() || scan.attack_on(placed.square) > 0;
    let blocks =
        scan.placements(blocker).filter(|placed| is_spare(scan, blocker.cost) && is_useful(placed));
    let block = Tiebreak::<Fighter<'a>>::new("tuned block")
        .highest("more attack on it", |placed| scan.attack_on(placed.square))
        .named(|placed| placed.square)
        .best(blocks, trace);
    let because = "there are points to spare, so it goes on the board instead of in the trash";
    Some(block.map_or(discard, |placed| {
        Decision::new(blocker.play_on(placed.square), Routine::Build, because)
    }))
}

/// Points are spare when the dearest card of the set could still be paid for afterwards.
fn is_spare(scan: &Scan<'_>, cost: u32) -> bool {
    scan.can_pay(cost + scan.setup().cards.highest_cost())
}

/// Whether a run takes cards from a longer build without being a build itself.
fn splits_build(run: &Run<'_>, builds: &[Run<'_>]) -> bool {
    let is_build = run.len() > 1 && run.top.card.is_strong();
    !is_build && builds.iter().any(|build| build.len() > 1 && build.contains(&run.top))
}

/// An affordable run on an empty square that faces an enemy, if nothing else were to change.
#[derive(Clone, Copy)]
struct Duel<'a> {
    run: Run<'a>,
    enemy: Fighter<'a>,
    damage_per_turn: u32,
    /// New cards attack at once, so this is at least 1. It is `u32::MAX` if nothing hurts it.
    turns_alive: u32,
}

impl Duel<'_> {
    fn damage_dealt(&self) -> u32 {
        self.damage_per_turn.saturating_mul(self.turns_alive)
    }

    fn is_won(&self) -> bool {
        self.damage_dealt() >= self.enemy.life
    }

    fn action(&self) -> Action {
        self.run.play_on(self.enemy.square)
    }
}

impl Display for Duel<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} facing {}", self.run, self.enemy.card.name)
    }
}

fn duels<'a>(scan: &Scan<'a>) -> impl Iterator<Item = Duel<'a>> {
    let unblocked = scan.empty_squares().filter_map(|square| scan.position.enemy(square));
    unblocked.flat_map(move |enemy| {
        let runs = scan.affordable_cards().flat_map(|top| scan.hand.runs_up_to(top));
        let playable =
            runs.filter(move |run| scan.can_pay(run.cost) && run.may_stand_on(enemy.square));
        playable.map(move |run| {
            let placed = scan.placed(&run, enemy.square);
            let turns_alive = match scan.damage_to(&placed) {
                0 => u32::MAX,
                damage => placed.life.div_ceil(damage),
            };
            Duel { run, enemy, damage_per_turn: scan.damage(&placed, &enemy), turns_alive }
        })
    })
}
