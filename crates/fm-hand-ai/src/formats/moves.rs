//! The JSON form of the player's moves. A flat struct keeps the lenient reading and the places of
//! errors, which a tagged enum would lose.

use serde::Deserialize;
use tiebreak_core::ReadError;

use crate::analysis::Move;
use crate::rules::{Slot, Slots, Stance, Star, Zone};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Verb {
    Play,
    Set,
    Activate,
    Use,
    Attack,
    Turn,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveFile {
    action: Verb,
    hand: Option<Slots>,
    zone: Option<Zone>,
    spell: Option<Zone>,
    target: Option<Zone>,
    star: Option<Star>,
    stance: Option<Stance>,
    face_down: Option<bool>,
}

fn need<T>(value: &mut Option<T>, key: &str) -> Result<T, ReadError> {
    value.take().ok_or_else(|| ReadError::new(format_args!("the key `{key}` is missing")))
}

impl MoveFile {
    pub fn resolve(mut self) -> Result<Move, ReadError> {
        let resolved = match self.action {
            Verb::Play => Move::Play {
                hand: need(&mut self.hand, "hand")?,
                zone: need(&mut self.zone, "zone")?,
                star: self.star.take(),
                face_down: self.face_down.take().unwrap_or(false),
            },
            Verb::Set => Move::Set { hand: self.one_card()?, zone: need(&mut self.zone, "zone")? },
            Verb::Activate => Move::Activate { hand: self.one_card()?, star: self.star.take() },
            Verb::Use => Move::Use {
                spell: need(&mut self.spell, "spell")?,
                zone: self.zone.take(),
                star: self.star.take(),
            },
            Verb::Attack => {
                Move::Attack { zone: need(&mut self.zone, "zone")?, target: self.target.take() }
            }
            Verb::Turn => Move::Turn {
                zone: need(&mut self.zone, "zone")?,
                stance: need(&mut self.stance, "stance")?,
            },
        };
        let left = [
            ("hand", self.hand.is_some()),
            ("zone", self.zone.is_some()),
            ("spell", self.spell.is_some()),
            ("target", self.target.is_some()),
            ("star", self.star.is_some()),
            ("stance", self.stance.is_some()),
            ("face_down", self.face_down.is_some()),
        ];
        match left.into_iter().find(|&(_, is_left)| is_left) {
            Some((key, _)) => Err(ReadError::at(key, "this action takes no such key")),
            None => Ok(resolved),
        }
    }

    fn one_card(&mut self) -> Result<[Slot; 1], ReadError> {
        let slots = need(&mut self.hand, "hand")?;
        slots
            .as_slice()
            .try_into()
            .map_err(|_| ReadError::at("hand", "this action takes exactly one card"))
    }
}
