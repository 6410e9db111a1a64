//! Rules text as lines in a uniform wording.

use super::super::Face;

/// What a card may call itself, after `this`.
const OWN_KINDS: &str =
    "creature token Vehicle artifact enchantment land permanent Equipment Aura card spell";
/// Older or longer wordings, with the one that the grammar knows.
const WORDINGS: [(&str, &str); 6] = [
    ("enters the battlefield under your control", "you control enters"),
    ("enter the battlefield under your control", "you control enter"),
    ("enters the battlefield", "enters"),
    ("enter the battlefield", "enter"),
    ("is put into your graveyard from the battlefield", "dies"),
    ("is put into a graveyard from the battlefield", "dies"),
];

/// One ability as it is printed. The modes of a modal one belong to it.
pub(super) struct Paragraph {
    /// Without reminder text.
    pub printed: String,
    /// With `~` for the card itself, and without a label.
    pub text: String,
    pub reminder: String,
    /// It follows a level or a station threshold, and so holds only from there on.
    pub is_conditional: bool,
}

impl Face {
    pub(super) fn lines(&self) -> Vec<Paragraph> {
        let (mut lines, mut is_conditional) = (Vec::<Paragraph>::new(), false);
        for line in self.text.lines() {
            let (printed, reminder) = split_reminder(line);
            is_conditional |= printed.starts_with("LEVEL ") || printed.starts_with("STATION ");
            let mode = printed.strip_prefix('•').map(str::trim);
            let text = self.normalize(without_label(mode.unwrap_or(&printed)));
            match lines.last_mut().filter(|_| mode.is_some()) {
                Some(last) => {
                    last.printed = format!("{} {printed}", last.printed);
                    last.text = format!("{} • {text}", last.text);
                }
                None if printed.is_empty() => {}
                None => lines.push(Paragraph {
                    printed,
                    text,
                    reminder: self.normalize(&reminder),
                    is_conditional,
                }),
            }
        }
        lines
    }

    fn normalize(&self, line: &str) -> String {
        let (name, mut line) = (self.name.replace('’', "'"), line.replace('’', "'"));
        let before = |mark: &str| name.split(mark).next().unwrap_or_default();
        let mut names = vec![&name[..], before(",")];
        // A legend may go by its first name (rule 201.5c), unless that is a type.
        if self.has_type("Legendary") {
            let short = [before(" of "), before(" the "), before(" ")];
            names.extend(
                short
                    .into_iter()
                    .filter(|short| *short != "The" && !self.type_line.contains(short)),
            );
        }
        for name in names.into_iter().filter(|name| !name.is_empty()) {
            line = replace_words(&line, name, "~");
        }
        for kind in OWN_KINDS.split(' ') {
            for this in ["this", "This"] {
                line = replace_words(&line, &format!("{this} {kind}"), "~");
            }
        }
        WORDINGS.iter().fold(line, |line, (old, new)| line.replace(old, new))
    }
}

fn replace_words(line: &str, words: &str, new: &str) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for (at, _) in line.match_indices(words) {
        if !line[..at].ends_with(char::is_alphanumeric)
            && !line[at + words.len()..].starts_with(char::is_alphanumeric)
        {
            result.extend([&line[done..at], new]);
            done = at + words.len();
        }
    }
    result + &line[done..]
}

/// The text outside parentheses, and that within them. One that is never closed hides nothing.
fn split_reminder(line: &str) -> (String, String) {
    let (mut parts, mut depth) = ([String::new(), String::new()], 0_usize);
    for c in line.chars() {
        match c {
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            _ => parts[usize::from(depth > 0)].push(c),
        }
    }
    let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    if depth > 0 { (tidy(line), String::new()) } else { (tidy(&parts[0]), tidy(&parts[1])) }
}

/// Ability words and flavour words mean nothing (rule 207.2c). A few labels do.
fn without_label(line: &str) -> &str {
    let Some((label, rest)) = line.split_once(" — ") else { return line };
    let has_meaning = is_chapter(line)
        || label.contains(['{', ':', '"'])
        || label.to_lowercase().contains("choose")
        || ["Max speed", "Solved", "To solve", "Boast", "Companion", "Forecast", "Visit"]
            .contains(&label)
        || label.starts_with("When")
        || label.starts_with("At ");
    if has_meaning { line } else { rest }
}

/// Whether it is a chapter of a Saga.
pub(super) fn is_chapter(line: &str) -> bool {
    line.split_once(" — ").is_some_and(|(label, _)| label.chars().all(|c| "IVX, ".contains(c)))
}
