//! The ways in which a game ends.

/// How a game ended.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Ending {
    /// Every suit is finished.
    #[strum(to_string = "a perfect game")]
    Perfect,
    /// Everyone has had a turn since the last draw.
    #[strum(to_string = "the final round is over")]
    FinalRoundOver,
    /// Each suit's next card is discarded, or held only by players with no turn left.
    #[strum(to_string = "nothing more can be played")]
    NothingPlayable,
    /// Three misplays; the game scores 0.
    #[strum(to_string = "three strikes")]
    Strikeout,
    /// The game was stopped; it scores 0.
    #[strum(to_string = "the game was abandoned")]
    Abandoned,
    /// A needed card is lost under `speedrun` or `allOrNothing`; the game scores 0.
    #[strum(to_string = "a card is lost, and only a perfect game counts")]
    CardLost,
    /// Under `allOrNothing`, a player has no card and no clue to give; the game scores 0.
    #[strum(to_string = "a player has no card and cannot give a clue")]
    Softlock,
}
