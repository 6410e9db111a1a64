//! The computer's choices, under the labels of the guide that describes them.

mod hand;
mod sight;
