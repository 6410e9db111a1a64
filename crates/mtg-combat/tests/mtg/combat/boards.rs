//! Boards for the tests: typed in short, or dealt from a seed.

use mtg_combat::*;
use tiebreak_core::{Chance, Seeded};

use crate::pick;

pub fn setup(attackers: &[&str], life: i32, blockers: &[&str]) -> Setup {
    let side =
        |life, texts: &[&str]| Player::new(life, texts.iter().map(|text| text.parse().unwrap()));
    Setup::new(side(20, attackers), side(life, blockers))
}

pub fn board(attackers: &[&str], life: i32, blockers: &[&str]) -> Board {
    Board::new(setup(attackers, life, blockers)).unwrap()
}

pub fn block(board: &Board) -> Decision {
    Solver::new().block(board, &mut Budget::new(Solver::DEFAULT_BUDGET), &mut ())
}

pub fn attack(board: &Board) -> Decision {
    Solver::new().attack(board, &mut Budget::new(Solver::DEFAULT_BUDGET), &mut ())
}

pub fn play(attackers: &[usize], blocks: &[(usize, usize)]) -> Play {
    let block = |&(a, b): &(usize, usize)| Block { attacker: AttackerId(a), blocker: BlockerId(b) };
    Play::new(
        attackers.iter().copied().map(AttackerId).collect(),
        blocks.iter().map(block).collect(),
    )
}

/// The blocks are legal and lead to the score.
#[track_caller]
pub fn assert_reached(board: &Board, decision: &Decision) {
    let combat = board.resolve(&decision.play, &mut Budget::unlimited());
    assert_eq!(combat.map(|combat| combat.score), Ok(decision.score), "{:?}", board.setup());
}

/// A board with so many entries a side, of up to `copies` creatures each. Each board draws on a
/// few keywords, so that they meet often.
pub fn dealt(seed: u64, attackers: usize, blockers: usize, copies: u32) -> Setup {
    let mut dice = Seeded::new(seed);
    let damage_keywords = &Keyword::ALL[..8];
    let mut theme = Vec::new();
    for _ in 0..3 {
        theme.push(pick(&mut dice, damage_keywords));
        theme.push(pick(&mut dice, crate::KEYWORDS));
    }
    theme.push(pick(
        &mut dice,
        &[Keyword::Menace, Keyword::Trample, Keyword::ProtectionFromCreatures],
    ));
    theme
        .push(pick(&mut dice, &[Keyword::MustBeBlocked, Keyword::DoubleStrike, Keyword::Lifelink]));
    let density = pick(&mut dice, &[5, 20, 40]);
    let mut side = |entries: usize| -> Vec<Creature> {
        (0..entries)
            .map(|_| creature(&mut dice, &theme, density).times(1 + dice.below("copies", copies)))
            .collect()
    };
    let mut setup = Setup::new(Player::new(20, side(attackers)), Player::new(20, side(blockers)));
    let power: i32 = setup.attacker.creatures.iter().map(|c| c.power.max(0) * c.count as i32).sum();
    setup.defender.life = 1 + dice.below("life", power as u32 + 2) as i32;
    setup.defender.poison = pick(&mut dice, &[0, 0, 5, 8]);
    setup.defender.lands.insert(pick(&mut dice, Land::ALL));
    setup.weights = Weights::new(dice.below("life weight", 4), dice.below("poison weight", 4));
    if attackers * blockers > 0 && dice.percent("forbid", 20) {
        let (a, b) =
            (dice.below("attacker", attackers as u32), dice.below("blocker", blockers as u32));
        setup
            .cannot_block
            .push(Block { attacker: AttackerId(a as usize), blocker: BlockerId(b as usize) });
    }
    setup
}

/// So many copies of a huge trampler, which it takes about half of the blockers to survive.
pub fn giants(seed: u64, copies: u32, blockers: usize) -> Setup {
    use Keyword::{Deathtouch, DoubleStrike, FirstStrike, Indestructible, Lifelink, Trample};
    let mut dice = Seeded::new(seed);
    let theme =
        [FirstStrike, Lifelink, pick(&mut dice, &[Deathtouch, DoubleStrike, Indestructible])];
    let blockers: Vec<_> = (0..blockers).map(|_| creature(&mut dice, &theme, 15)).collect();
    let wall = blockers.iter().map(|blocker| blocker.toughness as u32).sum::<u32>() / copies;
    let extra = pick(&mut dice, &[Trample, FirstStrike, DoubleStrike, Lifelink]);
    let [power, toughness] = [(); 2].map(|()| (wall / 3 + dice.below("size", wall / 2)) as i32);
    let giant = Creature::new(power / (1 + i32::from(extra == DoubleStrike)), toughness);
    let attacker = Player::new(20, [giant.with(Trample).with(extra).times(copies)]);
    Setup::new(attacker, Player::new(1 + dice.below("life", 12) as i32, blockers))
}

fn creature(dice: &mut Seeded, theme: &[Keyword], density: u32) -> Creature {
    let mut creature =
        Creature::new(dice.below("power", 7) as i32 - 1, 1 + dice.below("toughness", 5) as i32);
    creature.keywords.extend(theme.iter().copied().filter(|_| dice.percent("keyword", density)));
    creature.colors.extend(Color::ALL.iter().copied().filter(|_| dice.percent("colour", 25)));
    creature.artifact = dice.percent("artifact", 15);
    creature.toxic = pick(dice, &[0, 0, 0, 0, 0, 0, 1, 2]);
    creature.value = Some(dice.below("value", 12));
    creature.tapped = dice.percent("tapped", 5);
    creature.summoning_sick = dice.percent("sick", 5);
    if dice.percent("damaged", 15) {
        creature.damage = dice.below("damage", creature.toughness as u32);
    }
    creature
}
