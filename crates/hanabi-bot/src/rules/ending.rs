//! The ways in which a game ends.

tiebreak_support::declare::named_enum! {
    /// How a game ended.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
    #[non_exhaustive]
    Ending {
        /// Every suit is finished.
        Perfect = "a perfect game",
        /// Everyone has had a turn since the last draw.
        FinalRoundOver = "the final round is over",
        /// Each suit's next card is discarded, or held only by players with no turn left.
        NothingPlayable = "nothing more can be played",
        /// Three misplays; the game scores 0.
        Strikeout = "three strikes",
        /// The game was stopped; it scores 0.
        Abandoned = "the game was abandoned",
    }
}
