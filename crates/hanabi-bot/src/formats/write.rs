//! Writing a game in format 3.0.0.

use serde_json::{Value, json};

use super::Replay;
use super::wire::WireAction;
use crate::rules::HandSize;

impl Replay {
    /// The game in format 3.0.0, for the site's replay dialog, which needs at least one action.
    pub fn to_json(&self) -> String {
        self.to_document().to_string()
    }

    pub(crate) fn to_document(&self) -> Value {
        let deal = self.record.start();
        let actions = self.record.actions().iter().map(|&action| WireAction::from(action));
        let mut document = json!({
            "players": self.names,
            "deck": deal.deck().collect::<Vec<_>>(),
            "actions": actions.collect::<Vec<_>>(),
            "options": self.options(),
        });
        if !self.notes.is_empty() {
            document["notes"] = json!(self.notes);
        }
        document
    }

    /// Only what is set: the site's import gives a meaning to some keys that are merely present.
    fn options(&self) -> Value {
        let setup = self.record.start().rules().setup();
        let rules = json!({
            "variant": setup.variant,
            "startingPlayer": setup.starting_player,
            "emptyClues": setup.empty_clues,
            "deckPlays": setup.deck_plays,
            "oneExtraCard": setup.hand_size == HandSize::OneExtra,
            "oneLessCard": setup.hand_size == HandSize::OneLess,
        });
        let comforts = json!(self.comforts);
        let options = [&rules, &comforts].into_iter().filter_map(Value::as_object).flatten();
        let is_set = |value: &Value| !value.is_null() && *value != false && *value != 0;
        options
            .filter(|(_, value)| is_set(value))
            .map(|(key, value)| (key, value.clone()))
            .collect()
    }
}
