//! The numbers that break programs, alone or next to others.

use crate::random::Random;

/// Where integer types, floats and doubles end, where a square leaves 32 and 64 bits, and the usual
/// moduli. Those of 32 bits and of doubles break the most, so they are here more than once.
const MACHINE_EDGES: &[i128] = &[
    1 << 7,
    1 << 8,
    1 << 15,
    1 << 16,
    1 << 24,
    1 << 31,
    1 << 31,
    1 << 31,
    1 << 32,
    1 << 53,
    1 << 53,
    1 << 63,
    46_341,
    3_037_000_500,
    998_244_353,
    1_000_000_007,
];
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
const ATTEMPTS: usize = 8;

/// A number of a special form in this range, or next to one; failing that, a bound.
pub fn notable(random: &mut Random, (low, high): (i64, i64)) -> i64 {
    let most = low.unsigned_abs().max(high.unsigned_abs()).max(1);
    for _ in 0..ATTEMPTS {
        let size = special(random, most);
        let is_negative = high <= 0 || (low < 0 && random.one_in(2));
        let number = if is_negative { -size } else { size } + random.pick(&[0, 0, 0, -1, -1, 1]);
        if let Some(number) = within(number, (low, high)) {
            return number;
        }
    }
    random.pick(&[low, high])
}

/// A number that stands in a simple relation to one or two of `others`, if the range has one.
pub fn related(random: &mut Random, others: &[i64], bounds: (i64, i64)) -> Option<i64> {
    let last = *others.last()?;
    (0..ATTEMPTS).find_map(|_| {
        let a = i128::from(if random.one_in(3) { last } else { random.pick(others) });
        let b = i128::from(random.pick(others));
        let factor = random.pick(&[2, 2, 2, 3, 4, 5, 10]);
        let exact = match random.below(16) {
            0..=5 => a,
            6 => a + random.pick(&[-3, -2, 2, 3]),
            7 | 8 => a * factor,
            9 => a / factor,
            10 | 11 => a + b,
            12 => (a - b).abs(),
            13 => a * b,
            14 => others.iter().rev().take(2 + random.below(6)).map(|&it| i128::from(it)).sum(),
            _ => random.pick(&[-a, i128::from(bounds.1) - a, a.midpoint(b)]),
        };
        within(exact + random.pick(&[0, 0, 0, 0, -1, 1]), bounds)
    })
}

/// The greatest prime up to `number`, or `number` itself if there is none.
pub fn prime_at_most(number: u64) -> u64 {
    (2..=number).rev().find(|&candidate| is_prime(candidate)).unwrap_or(number)
}

fn within(number: i128, (low, high): (i64, i64)) -> Option<i64> {
    i64::try_from(number).ok().filter(|number| (low..=high).contains(number))
}

/// Mostly up to `most`.
fn special(random: &mut Random, most: u64) -> i128 {
    // Precision is lost at the top of a range, and cases are forgotten at its bottom.
    let cap = if random.one_in(3) { most } else { most >> random.below(most.ilog2() as usize + 1) };
    let near = cap - random.below((cap / 2) as usize + 1) as u64;
    let power = |base: u64| i128::from(base.pow(cap.ilog(base)));
    match random.below(16) {
        0..=3 => {
            let fits = |edge: &i128| *edge <= i128::from(most) + 1;
            let edges: Vec<i128> = MACHINE_EDGES.iter().copied().filter(fits).collect();
            if edges.is_empty() { cap.into() } else { random.pick(&edges) }
        }
        4 | 5 => power(2),
        6 | 7 => power(10),
        8 => power(10) * random.pick(&[2, 3, 4, 5, 5, 9]),
        9 | 10 => near.isqrt().pow(2).into(),
        11 => prime_at_most(near).into(),
        12 => {
            let root = prime_at_most(near.isqrt());
            i128::from(root) * i128::from(random.pick(&[root, prime_at_most(root - 1)]))
        }
        13 => with_many_divisors(random, cap).into(),
        14 => {
            let (root, side) = (i128::from(near.isqrt()), cube_root(near));
            random.pick(&[root * (root + 1) / 2, side.pow(3), power(3)])
        }
        _ => (power(10) * 10 - 1) / 9 * random.pick(&[1, 1, 2, 3, 4, 5, 7, 9]),
    }
}

fn cube_root(number: u64) -> i128 {
    (0..22).rev().fold(0, |root, bit| {
        let larger = root | 1i128 << bit;
        if larger.pow(3) <= number.into() { larger } else { root }
    })
}

fn with_many_divisors(random: &mut Random, cap: u64) -> u64 {
    let mut product = 1u64;
    loop {
        match product.checked_mul(random.pick(&[2, 2, 2, 3, 3, 5, 7])) {
            Some(next) if next <= cap => product = next,
            _ => return product,
        }
    }
}

/// Miller and Rabin's test, which is exact for 64 bits with these bases.
pub fn is_prime(number: u64) -> bool {
    if let Some(&divisor) = SMALL_PRIMES.iter().find(|&&prime| number.is_multiple_of(prime)) {
        return number == divisor;
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    // This is the least composite that passes for the first four bases.
    let bases = if number < 3_215_031_751 { &SMALL_PRIMES[..4] } else { &SMALL_PRIMES[..] };
    bases.iter().all(|&base| {
        let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
            times(times(power, power), if odd >> bit & 1 == 1 { base } else { 1 })
        });
        let squares = std::iter::successors(Some(power), |&power| Some(times(power, power)));
        power == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}

#[test]
fn primes_are_told_from_composites() {
    let tops = [0, 1, 2, 4, 100, 1681, 3_215_031_751, 10u64.pow(18), u64::MAX];
    let primes = [0, 1, 2, 3, 97, 1669, 3_215_031_749, 10u64.pow(18) - 11, u64::MAX - 58];
    assert_eq!(tops.map(prime_at_most), primes);
}

#[test]
fn notable_numbers_stay_in_their_range_and_reach_the_edges_of_types() {
    let mut random = Random::new(1);
    let mut draw = |bounds| (0..3000).map(|_| notable(&mut random, bounds)).collect::<Vec<_>>();
    for (low, high) in [(0, 0), (1, 1), (-5, -3), (1000, 1001), (0, i64::MAX)] {
        assert!(draw((low, high)).iter().all(|number| (low..=high).contains(number)));
    }
    let all = draw((i64::MIN, i64::MAX));
    for edge in [-(1 << 31), (1 << 31) - 1, (1 << 53) + 1, i64::MIN, 1_000_000_007] {
        assert!(all.contains(&edge), "{edge}");
    }
}
