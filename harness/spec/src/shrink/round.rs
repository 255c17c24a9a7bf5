//! The numbers with at most two significant digits, ranked from 0: ..., 99, 100, 110, 120, ...

const PER_DECADE: u64 = 90;

/// The rank of the greatest round number that is at most `number`.
pub fn rank_at_most(number: u64) -> u64 {
    let zeros = number.max(10).ilog10() - 1;
    u64::from(zeros) * PER_DECADE + number / 10u64.pow(zeros)
}

pub fn of_rank(rank: u64) -> u64 {
    let zeros = rank.saturating_sub(10) / PER_DECADE;
    (rank - zeros * PER_DECADE) * 10u64.pow(zeros as u32)
}

#[test]
fn a_number_is_rounded_down_to_two_digits() {
    let rounded =
        [0, 9, 99, 100, 119, 999, 1000, u64::MAX].map(|number| of_rank(rank_at_most(number)));
    assert_eq!(rounded, [0, 9, 99, 100, 110, 990, 1000, 18 * 10u64.pow(18)]);
}
