//! Sizes and squares from the command line.

use n_queens::support::{parse_size, parse_square};
use n_queens::{Base, Square};

#[test]
fn sizes_are_read_exactly() {
    for text in ["2500000", "2_500_000", "2.5e6", "25E5", "25000000e-1"] {
        assert_eq!(parse_size(text).unwrap(), 2_500_000, "{text}");
    }
    assert_eq!(parse_size("4.294967295e9").unwrap(), u32::MAX);
}

#[test]
fn a_bad_size_names_the_limit() {
    for text in ["0", "-1", "8.5", "abc", "1e30", "", "4294967296", "1e", "1e-1", "1e2147483647", "8.0000000000000001"]
    {
        assert!(parse_size(text).unwrap_err().to_string().contains("1 to 4,294,967,295"), "{text}");
    }
}

#[test]
fn squares_are_pairs_or_chess_squares() {
    for (text, base) in [("4,1", Base::Zero), ("5, 2", Base::One), ("b4", Base::Zero), ("B4", Base::One)] {
        assert_eq!(parse_square(text, 8, base).unwrap(), Square::new(4, 1), "{text}");
    }
    assert_eq!(parse_square("ab30", 30, Base::Zero).unwrap(), Square::new(0, 27));
}

#[test]
fn a_bad_square_is_quoted() {
    for text in ["i9", "a0", "a9", "0,1", "9,1", "-1,2", "99999999999,1", "b", "4", "1,2,3"] {
        assert!(parse_square(text, 8, Base::One).unwrap_err().to_string().contains(text), "{text}");
    }
}
