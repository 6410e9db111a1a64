//! A program that uses all five crates, as a game server or a tool would: it keeps their checked
//! states in a struct of its own, saves and restores them, and picks its players at run time.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tiebreak_core::{Budget, Seeded};
use {
    evo_discard_ai as evo, feh_turn_ai as feh, fm_hand_ai as fm, hanabi_bot as hanabi,
    mtg_combat as mtg,
};

/// What the host saves: plain data, which goes through each checked door again when it is loaded.
#[derive(Serialize, Deserialize)]
struct Save {
    magic: mtg::Setup,
    memories: fm::Setup,
    heroes: feh::Setup,
    fireworks: hanabi::Setup,
    evolving: evo::Setup,
}

/// The checked states. None borrows its setup, so they can be kept, cloned and sent to a thread.
#[derive(Clone)]
struct Tables {
    magic: mtg::Board,
    memories: fm::Position,
    heroes: feh::Battle,
    fireworks: hanabi::Game,
    evolving: evo::Position,
}

/// Answers of the library and of `api` alike are data.
#[derive(Clone, Serialize)]
struct Answers {
    magic: mtg::Decision,
    memories: fm::api::OddsAnswer,
    heroes: feh::api::TurnAnswer,
}

fn new_save(cards: &fm::CardTable) -> Result<Save> {
    let attacker = mtg::Player::new(20, [mtg::Creature::new(6, 4)]);
    let defender = mtg::Player::new(5, [mtg::Creature::new(2, 2).times(2)]);
    let hand = cards.find_all(["Baby Dragon", "Battle Ox", "Time Wizard"])?;
    let unit = |team, tile| {
        feh::UnitSetup::new(team, tile, feh::WeaponType::Axe, 40, feh::Stats::new(45, 30, 25, 20))
    };
    let units = [unit(feh::Team::Enemy, [1, 0]), unit(feh::Team::Player, [0, 2])];
    let wolf = evo::Card::new("Wolf", evo::Family(1), evo::Rank::Corporal).with_figures(10, 3, 1);
    Ok(Save {
        magic: mtg::Setup::new(attacker, defender),
        memories: fm::Setup::new(fm::Opponent::named("Jono")?, hand),
        heroes: feh::Setup::new(["...", ".F.", "..."], units),
        fireworks: hanabi::Setup::new(3),
        evolving: evo::Setup::new(&evo::CardSet::new([wolf])?),
    })
}

impl Tables {
    fn load(save: Save, cards: &fm::CardTable) -> Result<Self> {
        Ok(Self {
            magic: mtg::Board::new(save.magic)?,
            memories: fm::Position::new(save.memories, cards)?,
            heroes: feh::Battle::new(save.heroes)?,
            fireworks: hanabi::Game::seeded(hanabi::Rules::new(save.fireworks)?, 2026, 0),
            evolving: evo::Position::new(save.evolving)?,
        })
    }

    fn answer(&self) -> Result<Answers> {
        let budget = || Budget::new(mtg::Solver::DEFAULT_BUDGET);
        Ok(Answers {
            magic: mtg::Solver::new().block(&self.magic, &mut budget(), &mut ()),
            memories: fm::api::odds(&self.memories, &Default::default()),
            heroes: feh::api::turn(&self.heroes, &Default::default(), &mut budget())?,
        })
    }
}

fn play_with_boxed_players(tables: &Tables, cards: &fm::CardTable, is_hard: bool) -> Result<()> {
    let player: Box<dyn hanabi::DynStrategy> =
        if is_hard { Box::new(hanabi::Tuned) } else { Box::new(hanabi::Spec) };
    println!("Hanabi: {} points", tables.fireworks.final_view(&player)?.score());

    let player: Box<dyn evo::Strategy> =
        if is_hard { Box::new(evo::Policy::Tuned) } else { Box::new(evo::Contender::Random) };
    let decision = evo::Strategy::choose(&player, &tables.evolving, &mut Seeded::new(1), &mut ());
    println!("Evolving cards: {}", decision.reason(&tables.evolving));

    let all: Vec<_> = cards.iter().map(|card| card.id).collect();
    let mut kaiba = fm::duel::Roster::original().find("Kaiba")?.clone();
    let pool = fm::duel::Pool::new(all.iter().map(|&card| (card, 17)))?;
    kaiba.deck = Some(fm::duel::DeckSource::Pool(pool));
    let setup = fm::duel::DuelSetup::new(kaiba, fm::duel::Deck::new(&all[..40], cards)?);
    let player = || Box::new(fm::duel::Sensible::default()) as Box<dyn fm::duel::Strategy>;
    let tally = fm::duel::Duel::new(setup, cards)?.simulate(player, 1, 0..10)?;
    println!("Forbidden Memories: {} of 10 duels won", tally.wins(fm::duel::Seat::Player));
    Ok(())
}

fn main() -> Result<()> {
    let cards = fm::CardTable::sample();
    let saved = serde_json::to_string(&new_save(&cards)?)?;
    let tables = Tables::load(serde_json::from_str(&saved)?, &cards)?;

    let copy = tables.clone();
    let answers = std::thread::spawn(move || copy.answer()).join().expect("nothing panics")?;
    println!("{}\n{}\n{}", answers.memories, answers.heroes, serde_json::to_string(&answers)?);

    for is_hard in [false, true] {
        play_with_boxed_players(&tables, &cards, is_hard)?;
    }

    let object: serde_json::Value = serde_json::from_str(r#"{"b":1,"a":2}"#)?;
    let written = serde_json::to_string(&object)?;
    ensure!(written == r#"{"a":2,"b":1}"#, "a crate has changed the host's serde_json");
    Ok(())
}

#[test]
fn the_host_runs() -> Result<()> {
    main()
}
