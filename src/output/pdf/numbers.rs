//! The bytes of streams: short numbers, and compression.

use std::cell::RefCell;

use flate2::{Compress, Compression, FlushCompress, Status};

/// Higher levels take twice the time to save a few per cent.
const LEVEL: u32 = 3;
/// Greater numbers would not fit a viewer's integers.
const LARGEST: f64 = 1e9;
const LEAST_PLACES: i32 = 2;
const MOST_PLACES: i32 = 9;
/// The digits of the largest `u64`.
const MOST_DIGITS: usize = 20;

/// Appends `value` to about `digits` significant figures, and never fewer than two decimal places, then a space.
pub fn number(out: &mut Vec<u8>, value: f32, digits: u32) {
    // Most numbers in a stream are small and whole.
    let whole = value as i16;
    if f32::from(whole) == value {
        decimal(out, whole.into(), 0);
        return out.push(b' ');
    }
    let value = if value.is_nan() { 0.0 } else { f64::from(value).clamp(-LARGEST, LARGEST) };
    let mut places = (digits as i32 - magnitude(value)).clamp(LEAST_PLACES, MOST_PLACES) as u32;
    let mut scaled = rounded(value * 10u64.pow(places) as f64);
    while places > 0 && scaled % 10 == 0 {
        scaled /= 10;
        places -= 1;
    }
    decimal(out, scaled, places as usize);
    out.push(b' ');
}

/// `f64::round` is a call to the system's library on most processors.
pub fn rounded(value: f64) -> i64 {
    (value + 0.5_f64.copysign(value)) as i64
}

/// Roughly the digits before the point, or the zeros after it if negative. This is quicker than a logarithm.
fn magnitude(value: f64) -> i32 {
    match value.abs() {
        ..1e-4 => -4,
        ..1e-2 => -2,
        ..1.0 => 0,
        ..10.0 => 1,
        ..100.0 => 2,
        _ => 3,
    }
}

/// Appends `scaled` with a point before its last `places` digits.
pub fn decimal(out: &mut Vec<u8>, scaled: i64, places: usize) {
    if places == 0 && (0..10).contains(&scaled) {
        return out.push(b'0' + scaled as u8);
    }
    let mut digits = [b'0'; MOST_DIGITS];
    let mut start = MOST_DIGITS;
    let mut rest = scaled.unsigned_abs();
    while rest > 0 {
        start -= 1;
        digits[start] += (rest % 10) as u8;
        rest /= 10;
    }
    if scaled < 0 {
        out.push(b'-');
    }
    let point = MOST_DIGITS - places;
    // There is always a digit before the point.
    // So few bytes are quicker to push than to copy.
    for (at, digit) in digits.iter().enumerate().skip(start.min(point - 1)) {
        if at == point {
            out.push(b'.');
        }
        out.push(*digit);
    }
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    thread_local! {
        // Setting a compressor up costs as much as a page does.
        static COMPRESSOR: RefCell<Compress> = RefCell::new(Compress::new(Compression::new(LEVEL), true));
    }
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.reset();
        let mut out = Vec::with_capacity(bytes.len() / 4 + 64);
        while let Ok(Status::Ok | Status::BufError) =
            compressor.compress_vec(&bytes[compressor.total_in() as usize..], &mut out, FlushCompress::Finish)
        {
            out.reserve(out.len());
        }
        out
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_short_and_never_scientific() {
        let mut out = Vec::new();
        for value in [0.0, -0.0, 1.0, -0.5, 252.0, 595.275_6, 2.834_645_7, 0.000_012_34, 1e20, f32::NAN] {
            super::number(&mut out, value, 5);
        }
        assert_eq!(String::from_utf8(out).unwrap(), "0 0 1 -0.5 252 595.28 2.8346 0.00001234 1000000000 0 ");
    }
}
