//! The bounds and the search against the referee on every block, with random abilities.
//!
//! `PROPTEST_CASES` sets how many boards are dealt, `MTG_FIRST` the first of them, `MTG_SIZE` the most
//! creatures on a side, and `MTG_CARDS` files whose creatures take the place of the random ones.

use serde_json::{Value, json};
use tiebreak_core::{Budget, Chance, Seeded};

use crate::cards::Cards;
use crate::rules::game::{
    Attack, LOSS, Ledger, Legality, Move, Script, Seat, State, Stretch, WIN, Window,
};
use crate::rules::{Assumptions, AttackerId, Block, Load, Outlay, Pursuit, Relaxation, Skirmish};
use crate::{Board, BoardFile, Solver};

const KEYWORDS: &str = "First strike|First strike|Double strike|Trample|Trample|Deathtouch|Lifelink|Lifelink|Flying|Menace|\
    Indestructible|Reach|Wither|Skulk|~ can't block alone.|~ must be blocked if able.|All creatures able to block ~ do so.|\
    ~ assigns combat damage equal to its toughness rather than its power.|Ward—Pay 2 life.";
const EVENTS: &str = "When ~ dies|When ~ dies|Whenever another creature you control dies|Whenever a creature an opponent controls dies|\
    Whenever one or more other creatures you control die|Whenever a creature with power 3 or greater dies|\
    Whenever ~ deals combat damage to a player|Whenever a creature you control deals combat damage to a player|\
    Whenever you gain life|Whenever an opponent loses life|Whenever you're dealt damage|Whenever you draw a card|\
    Whenever ~ blocks or becomes blocked|Whenever ~ becomes blocked by a creature|Whenever another creature you control enters|\
    Whenever ~ attacks|Whenever you attack|At the beginning of combat on your turn|Whenever a creature you control attacks alone|\
    Whenever ~ becomes the target of a spell or ability you control";
const EFFECTS: &str = "each opponent loses 1 life and you gain 1 life|each opponent loses 2 life|you gain 2 life|you gain that much life|\
    you draw a card and lose 1 life|you may draw a card|you may pay 1 life. If you do, draw a card|draw two cards|\
    create a 2/2 black Zombie creature token|create two 3/3 green Beast creature tokens|put a +1/+1 counter on ~|\
    put a +1/+1 counter on each creature you control|put a +1/+1 counter on target creature|~ gets +2/+0 until end of turn|\
    ~ deals 1 damage to any target|~ deals 2 damage to target creature an opponent controls|~ deals 1 damage to each creature|\
    ~ deals damage equal to its power to each opponent|~ deals 1 damage to each creature blocking or blocked by it|\
    target creature gets -1/-1 until end of turn|destroy target creature an opponent controls|exile target creature an opponent controls|\
    creatures you control gain deathtouch until end of turn|target creature you control gains first strike until end of turn|\
    each opponent gets three poison counters|tap target creature an opponent controls|\
    you gain 1 life for each attacking creature|each opponent loses 1 life. This ability triggers only once each turn";
const STATICS: &str = "Other creatures you control get +1/+1.|Other creatures you control get +0/+2.|Other creatures you control have first strike.|\
    Other creatures you control have lifelink.|Other creatures you control have indestructible.|Other creatures you control have double strike.|\
    Attacking creatures you control have trample and deathtouch.|Creatures your opponents control get -1/-0.|\
    Creatures your opponents control have base toughness 1.|~ gets +1/+1 for each other creature you control.|\
    ~ gets +1/+0 for each attacking creature.|Players can't gain life.|~ gets +2/+2 as long as you have 6 or more life.|\
    Creatures you control with power 3 or greater have trample.|Other creatures you control with flying get +1/+1.|\
    ~ has first strike as long as you control no other creatures.|Blocking creatures you control get +1/+1.|\
    Other creatures you control have \"When ~ dies, each opponent loses 1 life.\"";

/// A block and its value.
type Judged = (Vec<Block>, i64);

fn setting(name: &str, default: u32) -> u32 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

fn one_of<'a>(dice: &mut Seeded, options: &'a str) -> &'a str {
    options
        .split('|')
        .nth(dice.below("option", options.split('|').count() as u32) as usize)
        .unwrap()
}

fn random_card(dice: &mut Seeded, name: &str) -> Value {
    let mut lines: Vec<String> =
        (0..dice.below("keywords", 5) / 2).map(|_| one_of(dice, KEYWORDS).into()).collect();
    match dice.below("text", 8) {
        0..3 => lines.push(format!("{}, {}.", one_of(dice, EVENTS), one_of(dice, EFFECTS))),
        3 => lines.push(one_of(dice, STATICS).into()),
        _ => {}
    }
    let [power, toughness] =
        [dice.below("power", 5), 1 + dice.below("toughness", 4)].map(|figure| figure.to_string());
    json!({"name": name, "type_line": "Creature", "power": power, "toughness": toughness, "oracle_text": lines.join("\n").replace('~', "this creature")})
}

/// A board, and all that it takes to make it again.
fn deal(case: u32, real: Option<&(Cards, Vec<String>)>) -> Option<(Board, String)> {
    let (dice, mut made) = (&mut Seeded::new(case.into()), Vec::new());
    let mut player = || {
        let most = setting("MTG_SIZE", 3);
        let mut names: Vec<String> = Vec::new();
        for _ in 0..most - dice.below("fewer", 3) / 2 {
            names.push(match real {
                _ if !names.is_empty() && dice.below("twin", 12) == 0 => names[0].clone(),
                Some((_, all)) => all[dice.below("card", all.len() as u32) as usize].clone(),
                None => {
                    let name = format!("Card{}", made.len());
                    made.push(random_card(dice, &name));
                    name
                }
            });
        }
        json!({"life": 1 + dice.below("life", 4 * most), "creatures": names})
    };
    let text = json!({"attacker": player(), "defender": player()}).to_string();
    let made = Value::from(made).to_string();
    let own = real.is_none().then(|| Cards::from_json(&made).unwrap());
    let file = BoardFile::from_json(&text, own.as_ref().or(real.map(|(cards, _)| cards))?).ok()?;
    Some((file.board, format!("case {case}: {text} {made}")))
}

/// The creatures of `MTG_CARDS` that have abilities, and as many others.
fn real_cards() -> Option<(Cards, Vec<String>)> {
    let mut cards = Cards::new();
    std::env::split_paths(&std::env::var_os("MTG_CARDS")?)
        .for_each(|path| cards.merge(&Cards::load(path).unwrap()));
    let creatures = cards.iter().filter_map(|card| crate::Creature::from_card(&card));
    let kept = creatures
        .enumerate()
        .filter(|(index, creature)| creature.has_abilities() || index % 4 == 0);
    let names = kept.filter_map(|(_, creature)| creature.name).collect();
    Some((cards, names))
}

/// Every legal block of a declared attack, with its value; `None` if the referee gives up.
fn all_blocks(ledger: &Ledger<'_>, state: &State) -> Option<Vec<Judged>> {
    let (attackers, model, legality) =
        (state.attackers(), ledger.lineup(state)?, Legality::new(ledger, state));
    let mut blocks = vec![Vec::new()];
    for blocker in model.blockers() {
        let foes = attackers.iter().filter(|&&attacker| model.can_block(blocker, attacker));
        let more = foes.flat_map(|&attacker| {
            blocks.iter().map(move |known: &Vec<Block>| {
                [&known[..], &[Block { attacker, blocker }]].concat()
            })
        });
        blocks.extend(more.collect::<Vec<_>>());
    }
    let admits = |blocks: &[Block], id| {
        model.attacker_body(id).admits(blocks.iter().filter(|block| block.attacker == id).count())
    };
    blocks
        .retain(|blocks| attackers.iter().all(|&id| admits(blocks, id)) && legality.allows(blocks));
    let judge = |blocks: Vec<Block>| {
        let next = Move::Fight(blocks.clone(), None);
        let found = Stretch::new(ledger, state, &next).best(
            Script::default(),
            Window::ALL,
            &mut Budget::new(300_000),
        );
        Some((blocks, found.ok()?.0))
    };
    blocks.into_iter().map(judge).collect()
}

/// The least cost of a block's skirmishes, of the ways that keep within the capacity; `None` if it
/// belongs to another scenario.
fn cost(
    case: &Relaxation,
    pursuit: Pursuit,
    attackers: &[AttackerId],
    blocks: &[Block],
) -> Option<i64> {
    let mut ways = vec![Outlay::default()];
    for &attacker in attackers {
        let gang = blocks
            .iter()
            .filter(|block| block.attacker == attacker && !case.forced.contains(block));
        let skirmish = Skirmish::of(case, attacker, gang.map(|block| block.blocker));
        let outlays = skirmish.outlays(pursuit, &mut Budget::unlimited()).unwrap();
        ways =
            ways.iter().flat_map(|&sum| outlays.iter().map(move |&outlay| sum + outlay)).collect();
    }
    let capacity = case.capacity(case.model.survivable(), pursuit);
    let value = |sums: &Outlay| match pursuit {
        _ if !case.is_sound && !case.is_at_risk() => LOSS,
        _ if !sums.fits(&capacity) || sums.cost > capacity.cost => WIN,
        Pursuit::Backfire => LOSS,
        _ => case.base + sums.cost,
    };
    ways.iter().map(value).min()
}

/// No block is worth less than the skirmishes of some scenario say, or more than the other side's model.
fn check_bounds(ledger: &Ledger<'_>, state: &State, blocks: &[Judged]) -> Result<(), String> {
    let (attackers, usual) = (state.attackers(), Assumptions::favouring(Seat::Defending));
    let relax = |assumptions: &Assumptions<'_>| {
        Relaxation::new(ledger, state, &Assumptions { keeps_apart: true, ..*assumptions }).unwrap()
    };
    let (whole, upper) = (relax(&usual), relax(&Assumptions::favouring(Seat::Active)));
    let cases = [false, true].map(|fine| -> Vec<_> {
        whole
            .scenarios(fine)
            .iter()
            .map(|scenario| relax(&Assumptions { scenario, ..usual }))
            .collect()
    });
    for (blocks, value) in blocks {
        let floor = |case: &Relaxation| {
            let pursuits = [Pursuit::Points, Pursuit::Backfire, Pursuit::Restraint].into_iter();
            pursuits
                .take(if case.is_at_risk() { 3 } else { 1 })
                .filter_map(|pursuit| cost(case, pursuit, &attackers, blocks))
                .min()
        };
        let [coarse, fine] = cases
            .each_ref()
            .map(|cases| cases.iter().filter_map(floor).min().or(cases.is_empty().then_some(LOSS)));
        let floors = [floor(&whole), coarse, fine];
        if floors.iter().any(|floor| floor.is_none_or(|floor| floor > *value))
            || whole.is_exact && floors[0] != Some(*value)
        {
            return Err(format!("{blocks:?} is worth {value}, with floors {floors:?}"));
        }
        let own = || blocks.iter().filter(|block| !upper.forced.contains(block));
        if upper.is_sound && own().all(|block| upper.model.can_block(block.blocker, block.attacker))
        {
            let (points, load) =
                attackers.iter().fold((0, Load::default()), |(points, load), &id| {
                    let gang =
                        own().filter(|block| block.attacker == id).map(|block| block.blocker);
                    let fight = upper.model.fight(id, gang, &mut Budget::unlimited()).unwrap();
                    (points + fight.score, load + fight.load)
                });
            let of_skirmishes = cost(&upper, Pursuit::Points, &attackers, blocks).unwrap();
            let ceiling = upper.balance(upper.model.score(points, load)).min(of_skirmishes);
            if ceiling < *value {
                return Err(format!("{blocks:?} is worth {value}, with the ceiling {ceiling}"));
            }
        }
    }
    Ok(())
}

/// The value of an attack, with the attacker's choices made before the defender's.
fn worth(
    ledger: &Ledger<'_>,
    begun: &State,
    attack: Attack,
    check: &mut dyn FnMut(&State, &[Judged]),
) -> Option<i64> {
    let (declarations, is_all) = Stretch::new(ledger, begun, &Move::Attack(attack)).all(
        Seat::Active,
        false,
        &mut Budget::new(300_000),
    );
    declarations.iter().try_fold(is_all.then_some(LOSS)?, |best, declared| {
        if declared.state.is_over() {
            return Some(best.max(ledger.balance(&declared.state)));
        }
        let blocks = all_blocks(ledger, &declared.state)?;
        check(&declared.state, &blocks);
        Some(best.max(blocks.iter().map(|&(_, value)| value).min()?))
    })
}

fn check(board: &Board, faults: &mut Vec<String>) -> Option<()> {
    let scene = board.scene();
    let (ledger, everyone): (_, Vec<_>) = (scene.ledger(), board.attackers().collect());
    let attack_of = |sent: &[AttackerId]| {
        sent.iter().map(|id| (scene.state[Seat::Active].creatures[id.0].id, None)).collect()
    };
    let (mut block, mut attack) = (LOSS, LOSS);
    let (beginnings, is_all) = scene.beginnings(&everyone, false, &mut Budget::unlimited());
    for begun in is_all.then_some(beginnings)? {
        let check = &mut |state: &State, blocks: &[_]| {
            faults.extend(check_bounds(&ledger, state, blocks).err());
        };
        block = block.max(worth(&ledger, &begun.state, attack_of(&everyone), check)?);
    }
    for begun in Stretch::new(&ledger, &scene.state, &Move::BeginCombat)
        .all(Seat::Active, false, &mut Budget::unlimited())
        .0
    {
        let creatures = &begun.state[Seat::Active].creatures;
        for code in 0..1 << creatures.len() {
            let sent: Vec<_> = crate::rules::bits(code).map(AttackerId).collect();
            if begun.state.is_over() || begun.state.check_attack(&sent).is_ok() {
                let orders = sent.iter().map(|id| (creatures[id.0].id, None)).collect();
                attack = attack.max(worth(&ledger, &begun.state, orders, &mut |_, _| ())?);
            }
        }
    }
    let (mut solver, budget) = (Solver::new(), || Budget::new(Solver::DEFAULT_BUDGET));
    let found =
        [solver.block(board, &mut budget(), &mut ()), solver.attack(board, &mut budget(), &mut ())];
    for ((verb, truth), decision) in [("block", block), ("attack", attack)].into_iter().zip(found) {
        let truth = ledger.score(ledger.balance(&scene.state), truth);
        if !decision.exact || decision.score != truth {
            faults.push(format!("{verb} is worth {truth}, and the search has {decision:?}"));
        }
    }
    Some(())
}

#[test]
fn bounds_hold_on_every_block_and_the_search_equals_the_referee() {
    let (real, first, cases) =
        (real_cards(), setting("MTG_FIRST", 0), setting("PROPTEST_CASES", 300));
    let (mut report, mut checked) = (Vec::new(), 0);
    for (board, text) in (first..first + cases).filter_map(|case| deal(case, real.as_ref())) {
        let mut faults = Vec::new();
        checked += u32::from(check(&board, &mut faults).is_some());
        report.extend(faults.first().map(|fault| format!("{fault}\n  {text}")));
    }
    assert!(report.is_empty(), "{} of {checked} boards:\n{}", report.len(), report.join("\n"));
    assert!(checked > cases / 2, "the referee finished only {checked} boards");
}

#[test]
fn bounds_hold_where_rare_abilities_meet() {
    let card = |name: &str, [power, toughness]: [u8; 2], text: &str| {
        let text = text.replace('~', "this creature");
        json!({"name": name, "type_line": "Creature", "power": power, "toughness": toughness, "oracle_text": text})
    };
    let lure = "All creatures able to block ~ do so.";
    let pings = "Whenever another creature you control dies, ~ deals 1 damage to";
    let cards = json!([
        card("Siren", [1, 3], lure),
        card("Iron Siren", [3, 2], &format!("Indestructible\n{lure}")),
        card(
            "Priest",
            [0, 2],
            r#"Other creatures you control have "When ~ dies, each opponent loses 1 life.""#
        ),
        card("Quaker", [3, 1], "Whenever ~ attacks, ~ deals 1 damage to each creature."),
        card("Avenger", [3, 1], &format!("{pings} each creature.")),
        card("Sniper", [4, 1], &format!("{pings} any target.")),
        card("Tyrant", [4, 3], "Players can't gain life."),
        card("Saint", [4, 4], "Lifelink\nOther creatures you control have indestructible."),
        card("Warden", [0, 2], "Blocking creatures you control get +1/+1."),
    ]);
    let cards = Cards::from_json(&cards.to_string()).unwrap();
    for (lives, attackers, blockers) in [
        // The lifelink of a lure's blocker comes after the first strike.
        ([5, 3], ["1/1 first strike", "Priest", "Siren"], &["4/4 lifelink", "0/3"][..]),
        // A lure with lethal damage on it is still indestructible.
        ([3, 11], ["Iron Siren", "Quaker", "1/3 double strike"], &["4/1", "Avenger"]),
        // The 2/3 dies when its bonus ends, after the one who would avenge it.
        ([2, 11], ["3/2 lifelink", "4/3", "2/4"], &["Sniper", "2/3", "Warden"]),
        // The fate of each of two blockers puts the other's fight in doubt.
        ([5, 12], ["4/1 first strike", "1/4", "3/3"], &["Tyrant", "Saint", "1/4 first strike"]),
    ] {
        let text = json!({
            "attacker": {"life": lives[0], "creatures": attackers},
            "defender": {"life": lives[1], "creatures": blockers},
        });
        let (file, mut faults) =
            (BoardFile::from_json(&text.to_string(), &cards).unwrap(), Vec::new());
        check(&file.board, &mut faults).unwrap();
        assert!(faults.is_empty(), "{text}: {faults:?}");
    }
}
