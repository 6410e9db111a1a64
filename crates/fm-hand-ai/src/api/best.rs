//! `best`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Budget, Explanation, Rate, ReadError, Trace};
use tiebreak_support::show::{Color, Palette, Why};

use super::text::{held, name, numbered_line, share, veiled_board};
use super::warnings::{self, Warnings};
use crate::analysis::{Advice, Move, Summonable, Tabletop};
use crate::formats::at_json_key;
use crate::rules::{CardId, Deck, PlayKind, Slot, Star, Stats, Zone};

/// The text lists this many monsters.
const SHOWN_MONSTERS: usize = 8;

/// The options of [`best`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BestRequest {
    /// The seed of the advice's simulations.
    pub seed: u64,
    /// Whether to add the reasons.
    pub explain: bool,
}

/// The answer of [`best`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BestAnswer {
    /// Every different monster that one play can bring or equip, the strongest first.
    pub monsters: Vec<Buildable>,
    /// The first of those.
    pub strongest: Option<Buildable>,
    /// Moves that win this turn, whatever the AI's unseen cards are.
    pub lethal: Option<Vec<Move>>,
    /// Whether the search for those ended, so that `None` means that there are none.
    pub lethal_proved: bool,
    /// The moves with the best chance of winning the duel, if the deck was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<Advised>,
    /// What a user should know, such as that the deck is not legal in the unmodified game.
    pub warnings: Vec<String>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip)]
    table: Tabletop,
}

/// A monster, and the shortest play that gives it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Buildable {
    /// `Play`, or `Activate` for a ritual.
    pub action: PlayKind,
    /// The cards, in order.
    pub hand: Vec<Slot>,
    /// The zone. A monster that is already there starts the chain.
    pub zone: Zone,
    /// The monster's card.
    pub card: CardId,
    /// Its name.
    pub name: String,
    /// The sum of its equips and curses.
    pub modifier: i16,
    /// Its true stats.
    pub stats: Stats,
}

/// Advice for one turn.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Advised {
    /// The play, and then the likeliest course of the turn.
    pub moves: Vec<Move>,
    /// The chance of winning the duel after that play, with the fast player playing on.
    pub win_rate: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
    /// The simulated duels that it rests on; 0 for a sure win.
    pub games: u64,
}

/// What to play from the player's hand. With the player's whole deck it adds advice, on which the
/// budget is spent: see [`Tabletop::advise`] and [`Tabletop::ADVICE_BUDGET`].
///
/// ```
/// use fm_hand_ai::{Budget, CardTable, GameData, api, duel::Tabletop};
///
/// let text = r#"{"player": {"hand": ["Baby Dragon", "Kuriboh", "Time Wizard"]}, "ai": {"lp": 2400}}"#;
/// let table = Tabletop::from_json(text, &GameData::new(CardTable::sample()))?;
/// let answer = api::best(&table, None, &Default::default(), &mut Budget::new(0))?;
/// assert_eq!(answer.monsters[0].name, "Thousand Dragon");
/// assert_eq!(answer.lethal.map(|moves| moves.len()), Some(2));
/// # Ok::<(), fm_hand_ai::ReadError>(())
/// ```
///
/// # Errors
///
/// With a deck, fails on an empty hand, a missing opponent or pool, and an impossible history.
pub fn best(
    table: &Tabletop,
    deck: Option<&Deck>,
    request: &BestRequest,
    budget: &mut Budget<'_>,
) -> Result<BestAnswer, ReadError> {
    let cards = &table.cards;
    let buildable = |Summonable { play, zone, monster, stats }| {
        let (card, modifier, name) =
            (monster.card, monster.modifier, cards.label(monster.card).into());
        Buildable {
            action: play.kind(),
            hand: play.slots().into(),
            zone,
            card,
            name,
            modifier,
            stats,
        }
    };
    let monsters: Vec<_> = table.monsters().into_iter().map(buildable).collect();
    let lethal = table.lethal(&mut Budget::new(Tabletop::LETHAL_BUDGET));
    let mut explanation = request.explain.then(Explanation::new);
    explanation.note("monsters", "every order of the hand was tried on every zone; the highest true ATK leads, then DEF, then fewest cards");
    let advice =
        deck.map(|deck| table.advise(deck, request.seed, budget, &mut explanation)).transpose();
    let advice = advice.map_err(at_json_key)?.map(|Advice { moves, wins }| Advised {
        moves,
        win_rate: wins.map_or(1.0, Rate::share),
        interval: wins.map_or([1.0; 2], Rate::interval),
        games: wins.map_or(0, |wins| wins.trials),
    });
    let mut warnings = table.glitches();
    if let Some(deck) = deck {
        warnings.extend(warnings::of_deck(deck, cards));
        let strangers = table.setup.hand.iter().filter(|card| !deck.cards().contains(card));
        warnings.extend(
            strangers
                .map(|&card| format!("the hand has {}, but the deck does not", cards.label(card))),
        );
    }
    Ok(BestAnswer {
        strongest: monsters.first().cloned(),
        monsters,
        lethal_proved: lethal.is_ok(),
        lethal: lethal.ok().flatten(),
        advice,
        warnings,
        explanation,
        table: table.clone(),
    })
}

impl BestAnswer {
    fn write_moves(&self, f: &mut fmt::Formatter<'_>, moves: &[Move]) -> fmt::Result {
        let Tabletop { cards, setup, .. } = &self.table;
        let used = |slots: &[Slot]| held(cards, &setup.hand, slots);
        let under =
            |star: Option<Star>| star.map_or_else(String::new, |star| format!(", under {star}"));
        for (number, &next) in (1..).zip(moves) {
            let words = match next {
                Move::Play { hand, zone, star, face_down } => {
                    let face = if face_down { ", face-down" } else { "" };
                    format!("play {} in monster {zone}{}{face}", used(hand.as_slice()), under(star))
                }
                Move::Set { hand, zone } => format!("set {} in spell {zone}", used(&hand)),
                Move::Activate { hand, star } => format!("activate {}{}", used(&hand), under(star)),
                Move::Use { spell, zone, star } => {
                    let taker = zone.map_or_else(String::new, |zone| format!(" on monster {zone}"));
                    format!("use the card in spell {spell}{taker}{}", under(star))
                }
                Move::Attack { zone, target: Some(target) } => {
                    format!("attack its {target} from {zone}")
                }
                Move::Attack { zone, target: None } => format!("attack directly from {zone}"),
                Move::Turn { zone, stance } => format!("turn {zone} to {stance}"),
            };
            writeln!(f, "  {number}. {words}")?;
        }
        Ok(())
    }
}

impl Display for BestAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Tabletop { cards, setup, board }, palette) = (&self.table, Palette::of(f));
        f.write_str(&veiled_board(cards, board, &self.table.narrator().ai_name))?;
        writeln!(
            f,
            "Your hand:\n{}",
            numbered_line("cards", setup.hand.iter().map(|&card| name(cards, card)).enumerate())
        )?;
        match (&self.lethal, &self.advice) {
            (Some(moves), _) if moves.is_empty() => writeln!(f, "You have already won.")?,
            (Some(moves), _) => {
                writeln!(f, "{}", palette.paint(Color::GREEN, "A sure win this turn:"))?;
                self.write_moves(f, moves)?;
            }
            (None, advice) => {
                let verdict = if self.lethal_proved {
                    "There is no sure win this turn."
                } else {
                    "No sure win was found before the search's limit."
                };
                writeln!(f, "{verdict}")?;
                if let Some(Advised { moves, win_rate, interval, games }) = advice {
                    let rate = palette.paint(Color::BOLD, share(*win_rate, *interval));
                    writeln!(f, "\nThe best moves win {rate} of {games} simulated duels:")?;
                    self.write_moves(f, moves)?;
                }
            }
        }
        writeln!(
            f,
            "\n{}",
            if self.monsters.is_empty() {
                "This hand makes no monster."
            } else {
                "The strongest monsters:"
            }
        )?;
        for one in self.monsters.iter().take(SHOWN_MONSTERS) {
            let occupant =
                setup.board.player.monsters[one.zone].filter(|_| one.action == PlayKind::Play);
            let start = occupant.map_or_else(String::new, |old| {
                format!("{} in {} + ", name(cards, old.card), one.zone)
            });
            writeln!(
                f,
                "{:>11}  {}: {start}{}",
                one.stats.to_string(),
                name(cards, one.card),
                held(cards, &setup.hand, &one.hand)
            )?;
        }
        write!(f, "{}{}", Warnings(&self.warnings), Why(self.explanation.as_ref()))
    }
}
