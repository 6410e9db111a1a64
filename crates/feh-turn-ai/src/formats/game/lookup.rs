//! Finding a hero by the name that a player types.

use tiebreak_core::NameError;
use tiebreak_support::names::{self, Choices, Printable};

use super::GameData;
use super::rows::HeroRow;

/// A key for look-ups: the folded name, without the marks that people put between a name and a
/// title. A `+` counts.
pub(crate) fn name_key(name: &str) -> String {
    let mut key = names::fold(name);
    key.retain(|c| c.is_alphanumeric() || !":;,.()[]!/|·\"“”".contains(c));
    key
}

impl GameData {
    /// By tag, by `Name: Title`, or by a name that only one hero, or else one enemy, has.
    pub(super) fn find_hero(&self, name: &str) -> Result<&HeroRow, NameError> {
        let key = name_key(name);
        let mut found = self.heroes_where(|hero| {
            let tag = &hero.id_tag;
            let title = key.strip_prefix(&name_key(self.hero_name(tag)));
            tag == name
                || title
                    .is_some_and(|it| it.is_empty() || name_key(&self.hero_full_name(tag)) == key)
        });
        // Where two names differ only by an accent, the one that is typed exactly goes first.
        let is_exact = |hero: &&HeroRow| self.hero_full_name(&hero.id_tag) == name;
        if found.iter().any(is_exact) {
            found.retain(is_exact);
        }
        let shown = Printable(name);
        match found[..] {
            [hero] => Ok(hero),
            [] => Err(self.unknown_hero(name)),
            _ => Err(NameError::new(format!(
                "several heroes are called `{shown}`; write {}",
                self.choices(&found)
            ))),
        }
    }

    /// Those that can be played, or the enemies if there is none.
    fn heroes_where(&self, is_meant: impl Fn(&HeroRow) -> bool) -> Vec<&HeroRow> {
        let mut found: Vec<_> = self.heroes.iter().filter(|hero| is_meant(hero)).collect();
        if found.iter().any(|hero| !hero.skills.is_empty()) {
            found.retain(|hero| !hero.skills.is_empty());
        }
        found
    }

    /// A nickname such as `B!Ike` holds a hero's name, so the heroes of that name are offered.
    fn unknown_hero(&self, name: &str) -> NameError {
        let words = |name: &str| -> Vec<String> {
            name.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation())
                .map(name_key)
                .filter(|word| !word.is_empty())
                .collect()
        };
        let typed = words(name);
        let namesakes = self.heroes_where(|hero| {
            let own = words(self.hero_name(&hero.id_tag));
            !own.is_empty() && typed.windows(own.len()).any(|part| part == own)
        });
        if !namesakes.is_empty() {
            let (shown, choices) = (Printable(name), self.choices(&namesakes));
            return NameError::new(format!("unknown hero `{shown}`; did you mean {choices}?"));
        }
        let full: Vec<_> =
            self.heroes.iter().map(|hero| self.hero_full_name(&hero.id_tag)).collect();
        let short = self.heroes.iter().map(|hero| self.hero_name(&hero.id_tag));
        names::unknown("hero", name, short.chain(full.iter().map(String::as_str)))
    }

    /// Their full names, or their tags where two have the same.
    fn choices(&self, heroes: &[&HeroRow]) -> String {
        let full: Vec<_> = heroes.iter().map(|hero| self.hero_full_name(&hero.id_tag)).collect();
        let is_shared = |name| full.iter().filter(|&other| other == name).count() > 1;
        let choices = heroes
            .iter()
            .zip(&full)
            .map(|(hero, name)| if is_shared(name) { hero.id_tag.as_str() } else { name });
        Choices(&choices.collect::<Vec<_>>()).to_string()
    }
}
