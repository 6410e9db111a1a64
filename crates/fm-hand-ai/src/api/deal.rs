//! `deal`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Budget, Explanation, NameError, ReadError, Trace};
use tiebreak_support::names::Printable;
use tiebreak_support::show::Why;

use super::text::{name, names};
use super::warnings::{self, Warnings};
use crate::analysis::StateSearch;
use crate::formats::{DeckList, Order, at_json_key};
use crate::rules::{CardId, CardTable, Deal, Deck, GameData, Generator, HELD};

/// The options of [`deal`] and [`find`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DealRequest {
    /// The opponent's name or number.
    pub opponent: String,
    /// How the deck screen was sorted. Under [`Order::Auto`], [`find`] tries all six sorts.
    pub order: Order,
    /// Whether to add the reasons.
    pub explain: bool,
}

/// The answer of [`deal`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DealAnswer {
    /// The player's cards, in draw order.
    pub player_deck: Vec<CardId>,
    /// The opponent's.
    pub ai_deck: Vec<CardId>,
    /// The generator after the deal.
    pub rng_state: Generator,
    /// The order that the shuffle started from.
    pub order: Order,
    /// What a user should know, such as that the deck is not legal in the unmodified game.
    pub warnings: Vec<String>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip)]
    cards: CardTable,
    #[serde(skip)]
    opponent: String,
}

/// The answer of [`find`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FindAnswer {
    /// How many states were tried. No other state among them matches.
    pub searched: u32,
    /// The states that match, the earliest first.
    pub matches: Vec<Match>,
    /// What a user should know, such as that the deck is not legal in the unmodified game.
    pub warnings: Vec<String>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// A state that deals the cards given.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// Its draws since boot.
    pub calls_since_boot: u32,
    /// The generator before the deal.
    pub rng_state: Generator,
    /// The deal.
    pub deal: DealAnswer,
    /// The order that the shuffle started from.
    pub order: Order,
}

/// Both decks as the game deals them from this state of its generator.
///
/// ```
/// use fm_hand_ai::duel::{DeckList, Generator, Order};
/// use fm_hand_ai::{CardTable, GameData, api};
///
/// let data = GameData::new(CardTable::sample());
/// let names: Vec<_> = data.cards.iter().take(40).map(|card| card.name.as_str()).collect();
/// let list = DeckList::from_text(&names.join("\n"), &data.cards)?;
/// let mut request = api::DealRequest::default();
/// request.opponent = "Duel Master K".into();
/// let answer = api::deal(&data, &list, Generator::BOOT, &request)?;
/// assert_eq!((answer.player_deck.len(), answer.order), (40, Order::Number));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails on an unknown opponent, or one with no usable deck pool.
pub fn deal(
    data: &GameData,
    list: &DeckList,
    state: Generator,
    request: &DealRequest,
) -> Result<DealAnswer, ReadError> {
    let (cards, order) = (&data.cards, list.settle(request.order, &data.cards));
    let deck = list.sorted(order, cards);
    let mut warnings = warnings::of_deck(&deck, cards);
    let listed_as = Order::SORTS.into_iter().find(|&other| list.is_exactly(other, cards));
    if let Some(other) = listed_as.filter(|_| {
        request.order == Order::Auto && order == Order::Number && !list.is_exactly(order, cards)
    }) {
        warnings.push(format!("the list is in the order `{other}`, but was dealt by number; if the deck screen had that sort, give --order {other}"));
    }
    Ok(DealAnswer {
        warnings,
        explanation: explain(&[order], request),
        ..dealer(data, request)?(&deck, order, state)
    })
}

/// The states since boot that deal the player these first cards. Each item of `opening` is a card,
/// or several with commas between. A unit of the budget is one state, and the command's default is
/// [`StateSearch::DEFAULT_BUDGET`].
///
/// ```
/// use fm_hand_ai::{Budget, CardTable, GameData, api, duel::DeckList};
///
/// let data = GameData::new(CardTable::sample());
/// let names: Vec<_> = data.cards.iter().take(40).map(|card| card.name.as_str()).collect();
/// let list = DeckList::from_text(&names.join("\n"), &data.cards)?;
/// let mut request = api::DealRequest::default();
/// request.opponent = "Duel Master K".into();
/// let answer = api::find(&data, &list, &["Zanki".into()], &request, &mut Budget::new(2000))?;
/// assert_eq!(answer.matches[0].deal.player_deck[0], data.cards.find("Zanki")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails as [`deal`] does, and on opening cards that are unknown or not in the deck.
pub fn find(
    data: &GameData,
    list: &DeckList,
    opening: &[String],
    request: &DealRequest,
    budget: &mut Budget<'_>,
) -> Result<FindAnswer, ReadError> {
    let (cards, deal) = (&data.cards, dealer(data, request)?);
    let orders = if request.order == Order::Auto { &Order::SORTS[..] } else { &[request.order] };
    let decks: Vec<_> = orders.iter().map(|&order| list.sorted(order, cards)).collect();
    let opening = opening_cards(opening, cards)?;
    let search = StateSearch::run_on_any(&decks, &opening, cards, budget)?;
    let mut matches = Vec::new();
    for calls_since_boot in search.matches {
        let rng_state = Generator::BOOT.after(calls_since_boot);
        let deals = decks.iter().zip(orders).map(|(deck, &order)| deal(deck, order, rng_state));
        let fitting = deals.filter(|deal| deal.player_deck.starts_with(&opening));
        matches.extend(fitting.map(|deal| Match {
            calls_since_boot,
            rng_state,
            order: deal.order,
            deal,
        }));
    }
    let (warnings, explanation) = (warnings::of_deck(&decks[0], cards), explain(orders, request));
    Ok(FindAnswer { searched: search.searched, matches, warnings, explanation })
}

fn dealer(
    data: &GameData,
    request: &DealRequest,
) -> Result<impl Fn(&Deck, Order, Generator) -> DealAnswer, ReadError> {
    let duelist = data.roster.find(&request.opponent)?;
    let source = duelist.check(&data.cards).map_err(at_json_key)?;
    Ok(|deck: &Deck, order, mut rng_state| {
        let deal = Deal::new(deck, source, &mut rng_state);
        let (cards, opponent) = (data.cards.clone(), duelist.name.clone());
        let (player_deck, ai_deck) = (deal.player.into(), deal.ai.into());
        DealAnswer {
            player_deck,
            ai_deck,
            rng_state,
            order,
            warnings: Vec::new(),
            explanation: None,
            cards,
            opponent,
        }
    })
}

fn explain(orders: &[Order], request: &DealRequest) -> Option<Explanation> {
    let mut why = request.explain.then(Explanation::new);
    let order = orders.iter().map(Order::to_string).collect::<Vec<_>>().join(" or ");
    why.note(
        "deal.1",
        format_args!("your deck starts in the order {order}, and is shuffled by 160 swaps"),
    );
    why.note("deal.2", "the opponent's deck is built, then shuffled in the same way");
    why
}

/// One card has a comma in its name, so two neighbours are first tried as one.
fn opening_cards(arguments: &[String], cards: &CardTable) -> Result<Vec<CardId>, NameError> {
    let mut opening = Vec::new();
    for argument in arguments {
        let mut pieces = argument.split(',').filter(|piece| !piece.trim().is_empty()).peekable();
        while let Some(piece) = pieces.next() {
            let joined = |next: &str| format!("{piece},{next}");
            let name = pieces.next_if(|next| cards.recognises(&joined(next))).map(joined);
            opening.push(cards.find(name.as_deref().unwrap_or(piece).trim())?);
        }
    }
    Ok(opening)
}

impl Display for DealAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "    {:<36}{}", "Player", Printable(&self.opponent))?;
        for (index, (&player, &ai)) in self.player_deck.iter().zip(&self.ai_deck).enumerate() {
            let gap = if index == HELD { "\n" } else { "" };
            let [player, ai] = [player, ai].map(|card| name(&self.cards, card));
            writeln!(f, "{gap}{:>2}  {player:<35} {ai}", index + 1)?;
        }
        writeln!(
            f,
            "\nThis is for a deck screen left in the order `{}`; another gives a wholly different deal.",
            self.order
        )?;
        writeln!(f, "The generator's state is then {}.", self.rng_state.state())?;
        Warnings(&self.warnings).fmt(f)?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}

impl Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "state {}, {} draws after boot, order `{}`",
            self.rng_state.state(),
            self.calls_since_boot,
            self.order
        )
    }
}

impl Display for FindAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = format!("the first {} states since boot", self.searched);
        match &self.matches[..] {
            [] => writeln!(
                f,
                "None of {states} matches. Check the cards and --order, or raise --budget."
            )?,
            [one] => write!(f, "One of {states} matches: {one}.\n\n{}", one.deal)?,
            matches => {
                writeln!(f, "{} of {states} match; give more cards.", matches.len())?;
                for one in matches {
                    let next = names(&one.deal.cards, &one.deal.player_deck[HELD..HELD + 3]);
                    writeln!(f, "  {one}: cards 6 to 8 are {next}")?;
                }
            }
        }
        Warnings(&self.warnings).fmt(f)?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}
