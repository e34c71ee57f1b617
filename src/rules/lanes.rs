//! Bit operations on sixteen words at once.
//!
//! The move generator keeps a column in each lane, and the search a whole candidate. Everything
//! here is `inline(always)`, so that it is compiled with the instructions that [`run`] chooses.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, u16x16, u32x16, u64x8};

pub(crate) const LANES: usize = 16;

/// Work that is compiled once for each instruction set.
pub(crate) trait Kernel {
    type Output;
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// Runs `kernel` with AVX2 if the processor has it, and else with what the target always has.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
    #[cfg_attr(optimised, inline(always))]
    fn with<S: Simd, K: Kernel>(simd: S, kernel: K) -> K::Output {
        simd.vectorize(
            #[cfg_attr(optimised, inline(always))]
            || kernel.run(simd),
        )
    }
    let level = SimdLevel::new();
    // `dispatch!` would compile four copies on x86-64, where two are enough.
    #[cfg(target_arch = "x86_64")]
    return match level.as_avx2() {
        Some(avx2) => with(avx2, kernel),
        None => with(level.as_sse2().expect("x86-64 includes SSE2"), kernel),
    };
    #[cfg(not(target_arch = "x86_64"))]
    fearless_simd::dispatch!(level, simd => with(simd, kernel))
}

/// All bits set in each lane where the two agree.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn equal<S: Simd>(a: u16x16<S>, b: u16x16<S>) -> u16x16<S> {
    a.simd_eq(b).to_vector().cast_unsigned()
}

/// One word of bits, or several that all undergo the same operations.
pub(crate) trait Word:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    /// As many of the low `bits` as fit, in every lane. `self` only names the instruction set.
    fn constant(self, bits: u64) -> Self;
    /// Wraps around, as do the next two.
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    /// 1 in each lane that has a bit set.
    fn at_most_one(self) -> Self;
    /// Whether any lane has a bit set.
    fn any(self) -> bool;
    /// All ones in each lane that has a bit set.
    fn where_any(self) -> Self;
    /// How many bits each lane has set.
    fn count(self) -> Self;
    fn lane(&self, index: usize) -> u64;

    /// Each lane's highest bit and all below it.
    #[cfg_attr(optimised, inline(always))]
    fn and_below(self) -> Self {
        let mut bits = self | self >> 1;
        bits = bits | bits >> 2;
        bits = bits | bits >> 4;
        bits = bits | bits >> 8;
        if Self::BITS > 16 {
            bits = bits | bits >> 16;
        }
        if Self::BITS > 32 {
            bits = bits | bits >> 32;
        }
        bits
    }

    /// The bits below each lane's lowest; all of them if it has none.
    #[cfg_attr(optimised, inline(always))]
    fn below_lowest(self) -> Self {
        self.plus(self.constant(u64::MAX)) & !self
    }
}

macro_rules! single_word {
    ($word:ty) => {
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            #[cfg_attr(optimised, inline(always))]
            fn constant(self, bits: u64) -> Self {
                bits as $word
            }
            #[cfg_attr(optimised, inline(always))]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[cfg_attr(optimised, inline(always))]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
            #[cfg_attr(optimised, inline(always))]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }
            #[cfg_attr(optimised, inline(always))]
            fn at_most_one(self) -> Self {
                self.min(1)
            }
            #[cfg_attr(optimised, inline(always))]
            fn any(self) -> bool {
                self != 0
            }
            #[cfg_attr(optimised, inline(always))]
            fn where_any(self) -> Self {
                if self == 0 { 0 } else { Self::MAX }
            }
            #[cfg_attr(optimised, inline(always))]
            fn count(self) -> Self {
                self.count_ones() as $word
            }
            #[cfg_attr(optimised, inline(always))]
            fn lane(&self, _: usize) -> u64 {
                (*self).into()
            }
            #[cfg_attr(optimised, inline(always))]
            fn and_below(self) -> Self {
                Self::MAX.unbounded_shr(self.leading_zeros())
            }
        }
    };
}

single_word!(u16);
single_word!(u64);

/// A [`Word`] of [`LANES`] lanes.
pub(crate) trait Vector: Word {
    /// The low bits of each of `words`, in reverse order of bits.
    fn load_reversed(self, words: &[u64; LANES]) -> Self;
    /// Moves every lane up to 3 places towards the last, or the first, and brings in zeros.
    fn slid(self, places: i8) -> Self;
    /// The sum of all lanes, which must fit in one.
    fn sum(self) -> u64;
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn narrowed<S: Simd>(words: u32x16<S>) -> u16x16<S> {
    let (low, high) = words.split();
    low.narrow(high)
}

#[cfg_attr(optimised, inline(always))]
fn low_halves<S: Simd>(simd: S, words: &[u64; LANES]) -> u32x16<S> {
    u64x8::from_slice(simd, &words[..8]).narrow(u64x8::from_slice(simd, &words[8..]))
}

macro_rules! vector_lanes {
    ($vector:ident, $element:ty, $narrowed:path) => {
        impl<S: Simd> Word for $vector<S> {
            const BITS: u32 = <$element>::BITS;
            #[cfg_attr(optimised, inline(always))]
            fn constant(self, bits: u64) -> Self {
                Self::splat(self.simd, bits as $element)
            }
            #[cfg_attr(optimised, inline(always))]
            fn plus(self, other: Self) -> Self {
                self + other
            }
            #[cfg_attr(optimised, inline(always))]
            fn minus(self, other: Self) -> Self {
                self - other
            }
            #[cfg_attr(optimised, inline(always))]
            fn times(self, other: Self) -> Self {
                self * other
            }
            #[cfg_attr(optimised, inline(always))]
            fn at_most_one(self) -> Self {
                self.min(1)
            }
            #[cfg_attr(optimised, inline(always))]
            fn any(self) -> bool {
                self.simd_eq(0).any_false()
            }
            #[cfg_attr(optimised, inline(always))]
            fn where_any(self) -> Self {
                !self.simd_eq(0).to_vector().bitcast::<Self>()
            }
            #[cfg_attr(optimised, inline(always))]
            fn count(self) -> Self {
                self.count_ones()
            }
            #[cfg_attr(optimised, inline(always))]
            fn lane(&self, index: usize) -> u64 {
                self[index].into()
            }
        }

        impl<S: Simd> Vector for $vector<S> {
            #[cfg_attr(optimised, inline(always))]
            fn load_reversed(self, words: &[u64; LANES]) -> Self {
                $narrowed(low_halves(self.simd, words)).reverse_bits()
            }
            // A copy for each kick that is not known beforehand would add 0.1 MB to the download.
            #[cfg_attr(target_family = "wasm", inline)]
            #[cfg_attr(all(optimised, not(target_family = "wasm")), inline(always))]
            fn slid(self, places: i8) -> Self {
                let zero = self.constant(0);
                match places {
                    -4 => self.slide::<4>(zero),
                    -3 => self.slide::<3>(zero),
                    -2 => self.slide::<2>(zero),
                    -1 => self.slide::<1>(zero),
                    1 => zero.slide::<15>(self),
                    2 => zero.slide::<14>(self),
                    3 => zero.slide::<13>(self),
                    4 => zero.slide::<12>(self),
                    _ => self,
                }
            }
            #[cfg_attr(optimised, inline(always))]
            fn sum(self) -> u64 {
                self.reduce_sum().into()
            }
        }
    };
}

vector_lanes!(u16x16, u16, narrowed);
vector_lanes!(u32x16, u32, std::convert::identity);

/// Lanes of 64 bits, for the rare stack that no vector holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wide([u64; LANES]);

macro_rules! wide_operator {
    ($operator:ident<$right:ty>::$method:ident, $lane:expr) => {
        impl $operator<$right> for Wide {
            type Output = Self;
            fn $method(self, right: $right) -> Self {
                Self(std::array::from_fn(|index| self.0[index].$method($lane(right, index))))
            }
        }
    };
}

wide_operator!(BitAnd<Wide>::bitand, |right: Wide, index| right.lane(index));
wide_operator!(BitOr<Wide>::bitor, |right: Wide, index| right.lane(index));
wide_operator!(BitXor<Wide>::bitxor, |right: Wide, index| right.lane(index));
wide_operator!(Shl<u32>::shl, |places, _| places);
wide_operator!(Shr<u32>::shr, |places, _| places);

impl Not for Wide {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}

impl Word for Wide {
    const BITS: u32 = 64;
    fn constant(self, bits: u64) -> Self {
        Self([bits; LANES])
    }
    fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].wrapping_add(other.0[index])))
    }
    fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].minus(other.0[index])))
    }
    fn times(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].times(other.0[index])))
    }
    fn at_most_one(self) -> Self {
        Self(self.0.map(Word::at_most_one))
    }
    fn any(self) -> bool {
        self.0 != [0; LANES]
    }
    fn where_any(self) -> Self {
        Self(self.0.map(Word::where_any))
    }
    fn count(self) -> Self {
        Self(self.0.map(Word::count))
    }
    fn lane(&self, index: usize) -> u64 {
        self.0[index]
    }
}

impl Vector for Wide {
    fn load_reversed(self, words: &[u64; LANES]) -> Self {
        Self(words.map(u64::reverse_bits))
    }
    fn slid(self, places: i8) -> Self {
        let from = |index: usize| self.0.get(index.wrapping_add_signed((-places).into()));
        Self(std::array::from_fn(|index| from(index).copied().unwrap_or(0)))
    }
    fn sum(self) -> u64 {
        self.0.iter().sum()
    }
}
