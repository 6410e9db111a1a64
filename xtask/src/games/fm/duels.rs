//! Checking deals, duels and predictions on the real cards and pools.

use std::env::var_os;

use anyhow::{Context, Result, ensure};
use fm_hand_ai::duel::{
    Deal, Deck, Duel, DuelSetup, Duelist, Generator, Ledger, Sensible, StateSearch,
};
use fm_hand_ai::{Budget, CardId, GameData, api};
use serde::Deserialize;

use super::first_plays::disagreements;

const DUELS: u64 = 300;
const FIRST_PLAYS: u64 = 20_000;

/// A deal from an emulator's memory.
#[derive(Deserialize)]
pub struct Dump {
    pub name: String,
    opponent: u8,
    calls_since_boot: u32,
    rng_state: Generator,
    player_deck: Vec<CardId>,
    expect: Dealt,
}

#[derive(Deserialize, PartialEq)]
struct Dealt {
    player_deck: Vec<CardId>,
    ai_deck: Vec<CardId>,
    rng_state: Generator,
}

impl Dump {
    fn deck(&self, data: &GameData) -> Result<Deck> {
        Ok(Deck::as_listed(&self.player_deck, &data.cards)?)
    }

    pub fn check_deal(&self, data: &GameData) -> Result<()> {
        let source = data.roster.find(&self.opponent.to_string())?.deck.as_ref();
        let mut rng_state = self.rng_state;
        let deal = Deal::new(&self.deck(data)?, source.context("no deck pool")?, &mut rng_state);
        let dealt = Dealt { player_deck: deal.player.into(), ai_deck: deal.ai.into(), rng_state };
        ensure!(dealt == self.expect, "the deal differs: {deal:?}");
        Ok(())
    }

    pub fn check_search(&self, data: &GameData) -> Result<()> {
        let opening = &self.expect.player_deck[..5];
        let budget = &mut Budget::new(StateSearch::DEFAULT_BUDGET);
        let search = StateSearch::run(&self.deck(data)?, opening, &data.cards, budget)?;
        ensure!(search.matches.contains(&self.calls_since_boot), "found {:?}", search.matches);
        ensure!(Generator::BOOT.after(self.calls_since_boot) == self.rng_state, "another state");
        Ok(())
    }
}

/// The duels take turns with the decks of the dumps.
pub fn check_duels(duelist: &Duelist, dumps: &[Dump], data: &GameData) -> Result<()> {
    let pairing = |dump: &Dump| {
        Ok(Duel::new(DuelSetup::new(duelist.clone(), dump.deck(data)?), &data.cards)?)
    };
    let duels = dumps.iter().map(pairing).collect::<Result<Vec<_>>>()?;
    for (game, duel) in (0..DUELS).zip(duels.iter().cycle()) {
        let mut ledger = Ledger::default();
        let result =
            duel.play(&mut Sensible::default(), duelist.number.into(), game, &mut ledger)?;
        ensure!(ledger.balances(&result), "duel {game} lost or duplicated a card");
    }
    Ok(())
}

pub fn check_predictions(data: &GameData) -> Result<()> {
    let (mut compared, mut apart) = (0, 0);
    for duelist in data.roster.duelists() {
        let (plays, misses) = disagreements(duelist, &data.cards, FIRST_PLAYS);
        (compared, apart) = (compared + plays, apart + misses);
    }
    println!("  the intervals overlap for {} of {compared} first plays", compared - apart);
    // Chance alone parts about one pair of intervals in 180.
    ensure!(compared > 0 && 60 * apart <= compared, "too many differ");
    Ok(())
}

/// Both players' win rates against the final six, if `FM_CARDS` has the pools and `FM_DECK` a deck.
pub fn final_six() -> Result<String> {
    let Some((cards, deck)) = var_os("FM_CARDS").zip(var_os("FM_DECK")) else {
        return Ok("The win rates need outside data: set FM_CARDS and FM_DECK.\n".into());
    };
    let data = GameData::load(cards)?;
    let deck = Deck::from_text(&std::fs::read_to_string(deck)?, &data.cards)?;
    let mut table = "| Player | Duels each | Sebek | Neku | Heishin 2nd | Seto 3rd | DarkNite | Nitemare | All six |\n".to_string();
    table += "|---|--:|--:|--:|--:|--:|--:|--:|--:|\n";
    for (player, games) in [(api::Player::Fast, 2000), (api::Player::Search, 500)] {
        let (mut request, mut product) = (api::DuelRequest::default(), 100.0);
        (request.player, request.games, request.seed) = (player, games, 1);
        table += &format!("| {player:?} | {games} |");
        for opponent in 33..=38 {
            request.opponent = opponent.to_string();
            let share = api::duel(&data, &deck, &request, &mut ())?.total.win_rate;
            table += &format!(" {:.1} |", 100.0 * share);
            product *= share;
        }
        table += &format!(" {product:.1} |\n");
    }
    Ok(table)
}
