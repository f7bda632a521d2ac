//! Logarithms and exponentials from `+ − × ÷` alone, since the platforms' own differ in their last bits.

use std::f32::consts::{LN_2, LOG2_E, SQRT_2};

/// The natural logarithm of a positive number, to about seven digits.
#[inline]
pub(crate) fn ln(x: f32) -> f32 {
    let bits = x.max(f32::MIN_POSITIVE).to_bits();
    let mantissa = f32::from_bits(bits & 0x007f_ffff | 0x3f80_0000);
    let is_high = mantissa > SQRT_2;
    let exponent = (bits >> 23) as i32 - 127 + i32::from(is_high);
    let mantissa = if is_high { 0.5 * mantissa } else { mantissa };
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    exponent as f32 * LN_2 + 2.0 * ratio * (1.0 + square * (1.0 / 3.0 + square * (0.2 + square / 7.0)))
}

/// *e* to a power, to about five digits. The power is held within ±40, so that products of two are never subnormal.
#[inline]
pub(crate) fn exp(x: f32) -> f32 {
    let power = x.clamp(-40.0, 40.0) * LOG2_E;
    let whole = (power + 64.5) as i32 - 64;
    let rest = (power - whole as f32) * LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest / 120.0))));
    series * f32::from_bits(((whole + 127) as u32) << 23)
}

#[test]
fn both_agree_with_the_standard_library() {
    for step in -390..=390 {
        let x = step as f32 / 10.0;
        assert!((exp(x) / x.exp() - 1.0).abs() < 2e-5, "exp {x}");
        assert!((ln(x.exp()) - x).abs() < 1e-5, "ln {x}");
    }
}
