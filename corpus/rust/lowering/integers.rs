// Every width at the edges of its range. A digest stands for each table of results.
macro_rules! sweep {
    ($($int:ident)*) => {$({
        let edges = [$int::MIN, $int::MIN + 1, $int::MIN / 3, 0, 1, 7, $int::MAX >> ($int::BITS / 2), $int::MAX / 3, $int::MAX, !0];
        let mut digest = 0u64;
        let mut mix = |value: u128| digest = (digest.rotate_left(7) ^ value as u64 ^ (value >> 64) as u64).wrapping_mul(31);
        for a in edges {
            for b in edges {
                for result in [a.checked_add(b), a.checked_sub(b), a.checked_mul(b), a.checked_div(b), a.checked_rem(b)] {
                    mix(result.map_or(12345, |it| it as u128));
                }
                mix((a.wrapping_mul(b) ^ (a & b) ^ (a | !b)) as u128 + (a < b) as u128 * 0);
                mix((a <= b) as u128 + 2 * (a > b) as u128);
            }
            for count in [0, 1, $int::BITS / 2, $int::BITS - 1] { mix(((a << count) ^ (a >> count)) as u128); }
            for cast in [a as i8 as u128, a as u16 as u128, a as i32 as u128, a as u32 as u128, a as i64 as u128, a as usize as u128] { mix(cast); }
            mix((a as f64).to_bits().into());
            mix((a as f32).to_bits().into());
        }
        for x in [f64::NAN, -1e40, -3e9, -1.9, 200.5, 1e19, 1e30, 2e38, f64::INFINITY] { mix(x as $int as u128); }
        println!("{} {}", stringify!($int), digest);
    })*};
}

#[derive(Clone, Copy)]
enum Level { Low = -1, Middle, High = 300 }

fn main() {
    sweep!(i8 u16 i32 u32 i64 u64 i128 u128);
    println!("{} {} {}", Level::Low as u8, Level::Middle as i64, Level::High as u8);
    println!("{} {} {}", 16777217 as f32, 0.1f32 + 0.2f32, 1.0f32 / 3.0 % 0.25);
    println!("{}", (0x20_0000_2000_0001u64 as f32) as u64);
    println!("{} {}", u128::MAX / 1_000_000_007, i128::MIN % 999_999_999_999_999_999_999);
    let zero = std::hint::black_box(0);
    println!("{}", -(i32::MIN + zero));
}
