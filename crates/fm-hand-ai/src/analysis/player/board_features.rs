//! What the network is told about a board at the end of the player's turn.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::belief::{Role, Threat};
use super::network::BOARD;
use crate::policy::fighter::Fighter;
use crate::policy::is_wall;
use crate::rules::{Board, CardId, CardTable, Monster, Row, Side, Stance, Terrain, Zone};

/// A row and one monster more, by falling ATK.
pub type Lineup = ArrayVec<Fighter, { Zone::ALL.len() + 1 }>;

pub fn lineup(row: &Row<Monster>, cards: &CardTable, terrain: Terrain) -> Lineup {
    let mut lineup: Lineup = Fighter::all_in(row, cards, terrain).collect();
    lineup.sort_by_key(|fighter| Reverse(fighter.stats.attack));
    lineup
}

/// Stats are given in units that make a very strong monster 1.
pub fn points(stat: impl Into<i32>) -> f32 {
    stat.into().clamp(-8000, 8000) as f32 / 4000.0
}

/// The monsters that the AI may bring, on one terrain.
#[derive(Clone, Debug)]
pub struct Outlook {
    pub next: Threat,
    pub later: Threat,
    /// A usual next monster and a strong one.
    pub newcomers: [Option<Fighter>; 2],
    /// The best monster that the player's deck often makes.
    pub ace: CardId,
}

pub struct Description {
    pub inputs: ArrayVec<f32, { BOARD.end - BOARD.start }>,
    pub own_best: Option<Fighter>,
    /// The highest stat that the player will have to beat.
    pub wall: u16,
}

/// `fears_spells` says that the AI is far enough into its deck to answer with a spell.
pub fn describe(
    board: &Board,
    cards: &CardTable,
    outlook: &Outlook,
    sees: bool,
    fears_spells: bool,
) -> Description {
    let [own, theirs] =
        [&board.player, &board.ai].map(|side| lineup(&side.monsters, cards, board.terrain));
    let mut inputs = ArrayVec::new();
    for side in [&board.player, &board.ai] {
        let lp = f32::from(side.lp.min(Side::FULL_LP)) / f32::from(Side::FULL_LP);
        inputs.extend([
            lp,
            (1.0 - 2.5 * lp).max(0.0),
            f32::from(side.swords_turns.saturating_sub(1).min(3)) / 2.0,
        ]);
    }
    for rank in 0..3 {
        inputs.extend(own.get(rank).map_or([0.0; 7], |&one| own_monster(one, &theirs, outlook)));
    }
    let total = |side: &Lineup| side.iter().map(|one| i32::from(one.stats.attack)).sum::<i32>();
    let against =
        |attack: i32, side: &Side| (attack as f32 / f32::from(side.lp.max(1))).min(2.0) / 2.0;
    let count = |side: &Lineup, test: &dyn Fn(&Fighter) -> bool| {
        side.iter().filter(|one| test(one)).count() as f32 / 2.0
    };
    let best = own.first().copied();
    inputs.extend([
        own.len() as f32 / 3.0,
        against(total(&own), &board.ai),
        f32::from(total(&own[1.min(own.len())..].iter().copied().collect()) >= board.ai.lp.into()),
        if sees { 0.0 } else { count(&own, &|one| one.monster.face_down) },
        theirs.len() as f32 / 3.0,
        f32::from(theirs.is_empty()),
        against(total(&theirs), &board.player),
        f32::from(total(&theirs) >= board.player.lp.into()),
        count(&theirs, &|one| one.monster.face_down),
        count(&theirs, &|&one| best.is_none_or(|best| !best.beats(one))),
        count(&theirs, &|one| one.monster.stance == Stance::Defense),
        board.ai.spells.count() as f32 / 2.0,
    ]);
    for rank in 0..2 {
        inputs.extend(
            theirs
                .get(rank)
                .map_or([0.0; 2], |one| [points(one.stats.attack), points(one.guard())]),
        );
    }

    // The AI judges who is ahead without equips, and only reaches for spells when it is behind.
    let rating = |one: &Fighter| cards.field_stats(one.monster.card, board.terrain).max_stat();
    let shown = own
        .iter()
        .filter(|one| sees || !one.monster.face_down)
        .max_by_key(|one| one.stats.max_stat())
        .map(rating);
    let is_behind = shown.is_some()
        && theirs.iter().max_by_key(|one| one.stats.max_stat()).map(rating) <= shown;
    let outmatched = outlook.next.beats(shown.unwrap_or(0).saturating_sub(1), None);
    let is_cornered = is_behind && !theirs.is_empty();
    inputs.extend([
        f32::from(is_behind),
        f32::from(is_cornered),
        f32::from(is_cornered && fears_spells) * (1.0 - outmatched),
    ]);

    let mut set = [0.0_f32; Role::COUNT];
    board.player.spells.iter().for_each(|(_, card)| set[Role::of(card, cards) as usize] += 1.0);
    let traps = set[Role::Trap as usize];
    let ace = cards.field_stats(outlook.ace, board.terrain).attack;
    inputs.extend([
        traps.min(1.0),
        (traps - 1.0).max(0.0),
        set[Role::Sweeper as usize],
        set[Role::Equip as usize],
        set[Role::Curse as usize] + set[Role::Swords as usize],
        set[Role::Other as usize] + set[Role::Duster as usize],
        points(4 * (i32::from(ace) - i32::from(cards.base_stats(outlook.ace).attack))),
        outlook.later.beats(ace, None),
        outlook.newcomers[0].map_or(0.0, |one| points(one.stats.attack)),
    ]);
    let wall = theirs.iter().map(|one| one.guard()).max().unwrap_or(0);
    inputs.push(points(
        2 * (i32::from(wall) - i32::from(best.map_or(0, |best| best.stats.attack))).max(0),
    ));
    for newcomer in outlook.newcomers {
        inputs.extend(after_reply(board, &own, &theirs, newcomer, traps as usize));
    }
    Description { inputs, own_best: best, wall }
}

fn own_monster(own: Fighter, theirs: &Lineup, outlook: &Outlook) -> [f32; 7] {
    let (attack, star) = (own.stats.attack, own.monster.star);
    let is_attacking = own.monster.stance == Stance::Attack;
    [
        points(attack),
        points(own.guard()),
        f32::from(is_attacking),
        1.0 - outlook.next.beats(own.guard(), star),
        1.0 - outlook.next.beats(attack.saturating_sub(1), star),
        1.0 - outlook.later.beats(attack, star),
        f32::from(theirs.iter().all(|one| !one.beats(own))),
    ]
}

/// A rough playing of the AI's attacks, if it adds this monster.
fn after_reply(
    board: &Board,
    own: &Lineup,
    theirs: &Lineup,
    newcomer: Option<Fighter>,
    mut traps: usize,
) -> [f32; 7] {
    let (mut own, mut theirs, mut damage) = (own.clone(), theirs.clone(), 0);
    theirs.extend(newcomer);
    theirs.sort_by_key(|one| Reverse(one.stats.attack));
    let mut idle = theirs.clone();
    idle.retain(|one| board.ai.swords_turns <= 1 && !is_wall(one.monster.card));
    while !idle.is_empty() {
        let beatable = (0..own.len()).filter(|&index| idle.iter().any(|one| one.beats(own[index])));
        let target = beatable
            .max_by_key(|&index| (own[index].monster.stance == Stance::Attack, own[index].guard()));
        let attacker = match target {
            Some(target) => idle.iter().rposition(|one| one.beats(own[target])),
            None => own.is_empty().then_some(0),
        };
        let Some(attacker) = attacker.map(|index| idle.remove(index)) else { break };
        if traps > 0 {
            traps -= 1;
            let fallen = theirs.iter().position(|one| one.monster == attacker.monster);
            fallen.map(|index| theirs.remove(index));
            continue;
        }
        damage += match target.map(|index| own.remove(index)) {
            Some(target) if target.monster.stance == Stance::Attack => attacker.margin(target),
            Some(_) => 0,
            None => attacker.stats.attack.into(),
        };
    }
    let best = |side: &Lineup| side.first().map_or(0, |one| i32::from(one.stats.attack));
    let spare: i32 = own.iter().skip(theirs.len()).map(|one| i32::from(one.stats.attack)).sum();
    [
        (damage as f32 / f32::from(board.player.lp.max(1))).min(1.0),
        f32::from(damage >= board.player.lp.into()),
        points(best(&own)),
        own.len() as f32 / 3.0,
        points(best(&theirs)),
        f32::from(best(&own) > best(&theirs)),
        (spare as f32 / f32::from(board.ai.lp.max(1))).min(1.0),
    ]
}
