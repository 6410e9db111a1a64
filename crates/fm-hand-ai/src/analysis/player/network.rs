//! The value network: two hidden layers of rectified units.
//!
//! It uses only sums and products in a fixed order, so every platform gets the same values.

use std::ops::Range;

/// The inputs come in four groups, each of which is shared by many of a turn's evaluations.
pub const CONTEXT: Range<usize> = 0..26;
pub const BOARD: Range<usize> = CONTEXT.end..CONTEXT.end + 70;
pub const HAND: Range<usize> = BOARD.end..BOARD.end + 24;
pub const FIT: Range<usize> = HAND.end..HAND.end + 4;
/// The number of inputs.
pub const INPUTS: usize = FIT.end;
/// The units of the first hidden layer.
pub const WIDE: usize = 48;
/// The units of the second.
pub const NARROW: usize = 16;

/// The first layer's sums over some of the inputs.
pub type Sums = [f32; WIDE];

/// The weights. The first input is always 1, and each later layer ends with its biases.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the layers, in order")]
pub struct Network {
    pub first: [Sums; INPUTS],
    pub second: [[f32; NARROW]; WIDE + 1],
    pub last: [f32; NARROW + 1],
}

/// `cargo xtask train fm-hand-ai` writes this file.
pub static TRAINED: Network = Network::from_bytes(include_bytes!("weights.bin"));

impl Network {
    /// The weights as little-endian floats, layer by layer. Any that are missing are 0.
    pub const fn from_bytes(bytes: &[u8]) -> Self {
        const fn read<const N: usize>(bytes: &mut &[u8]) -> [f32; N] {
            let (mut row, mut index) = ([0.0; N], 0);
            while index < N
                && let Some((float, rest)) = bytes.split_first_chunk()
            {
                (row[index], *bytes) = (f32::from_le_bytes(*float), rest);
                index += 1;
            }
            row
        }
        const fn read_rows<const N: usize, const ROWS: usize>(
            bytes: &mut &[u8],
        ) -> [[f32; N]; ROWS] {
            let (mut rows, mut index) = ([[0.0; N]; ROWS], 0);
            while index < ROWS {
                rows[index] = read(bytes);
                index += 1;
            }
            rows
        }
        let bytes = &mut { bytes };
        Self { first: read_rows(bytes), second: read_rows(bytes), last: read(bytes) }
    }

    /// Adds some inputs, the first of which has the index `start`, to the first layer's sums.
    #[inline]
    pub fn add(&self, mut sums: Sums, start: usize, inputs: &[f32]) -> Sums {
        for (&input, row) in
            inputs.iter().zip(&self.first[start..]).filter(|&(&input, _)| input != 0.0)
        {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += input * weight);
        }
        sums
    }

    /// The second layer's sums.
    #[inline]
    pub fn narrow(&self, sums: &Sums) -> [f32; NARROW] {
        // Most units are off, and listing the rest without a branch is faster than testing each.
        let (mut active, mut count) = ([0; WIDE + 1], 0);
        for (unit, &sum) in sums.iter().enumerate() {
            active[count] = unit;
            count += usize::from(sum > 0.0);
        }
        let mut narrow = self.second[WIDE];
        for &unit in &active[..count] {
            narrow
                .iter_mut()
                .zip(&self.second[unit])
                .for_each(|(sum, weight)| *sum += sums[unit] * weight);
        }
        narrow
    }

    /// The chance of winning, from the second layer's sums.
    #[inline]
    pub fn value(&self, narrow: &[f32; NARROW]) -> f32 {
        let terms = narrow.iter().zip(&self.last).map(|(sum, weight)| sum.max(0.0) * weight);
        1.0 / (1.0 + exp(-(self.last[NARROW] + terms.sum::<f32>()).clamp(-12.0, 12.0)))
    }
}

/// Near enough to the exponential, whose library versions differ between platforms.
#[inline]
pub fn exp(x: f32) -> f32 {
    (0..7).fold((1.0 + x / 128.0).max(0.0), |power, _| power * power)
}
