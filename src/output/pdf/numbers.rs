//! The bytes of streams: short numbers, and compression.

use std::cell::RefCell;

use flate2::{Compress, Compression, FlushCompress, Status};

/// Higher levels take twice the time to save a few per cent.
const LEVEL: u32 = 3;

/// Appends `value` to about `digits` significant figures, and never fewer than two decimal places, then a space.
pub fn number(out: &mut Vec<u8>, value: f32, digits: u32) {
    let value = if value.is_nan() { 0.0 } else { f64::from(value).clamp(-1e9, 1e9) };
    let whole_digits = [1e-4, 1e-2, 1.0, 10.0, 100.0]
        .iter()
        .zip([-4, -2, 0, 1, 2])
        .find(|(below, _)| value.abs() < **below)
        .map_or(3, |(_, digits)| digits);
    let mut places = (digits as i32 - whole_digits).clamp(2, 9) as u32;
    let mut scaled = (value * 10u64.pow(places) as f64).round() as i64;
    while places > 0 && scaled % 10 == 0 {
        (scaled, places) = (scaled / 10, places - 1);
    }
    decimal(out, scaled, places as usize);
    out.push(b' ');
}

/// Appends `scaled` with a point before its last `places` digits.
pub fn decimal(out: &mut Vec<u8>, scaled: i64, places: usize) {
    let (mut digits, mut start, mut rest) = ([b'0'; 20], 20, scaled.unsigned_abs());
    while rest > 0 {
        start -= 1;
        digits[start] += (rest % 10) as u8;
        rest /= 10;
    }
    out.extend((scaled < 0).then_some(b'-'));
    out.extend(&digits[start.min(19 - places)..20 - places]);
    if places > 0 {
        out.push(b'.');
        out.extend(&digits[20 - places..]);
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
