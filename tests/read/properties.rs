//! Seeded random boards and solutions in every shape: words never change what is read, and data is never lost.

use n_queens::format::Reader;
use n_queens::{Base, Board, Square};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::placements;

const WORDS: [&str; 12] = [
    "8 queens",
    "Solution 3:",
    "Time: 0.002s",
    "Exported on 2024-01-15",
    "Notes:",
    "Solving...",
    "Walls",
    "# a remark",
    "% 1 2 3 4",
    "// blocked squares",
    "$ a1 b2",
    "",
];

fn joined(parts: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}

fn chess(n: u32, at: Square) -> String {
    format!("{}{}", char::from(b'a' + at.column as u8), n - at.row)
}

fn drawn(n: u32, between: [&str; 2], mark: impl Fn(u32, u32) -> char) -> String {
    joined((0..n).map(|row| joined((0..n).map(|column| mark(row, column)), between[0])), between[1])
}

fn permutation(random: &mut Random) -> Vec<u32> {
    let mut columns: Vec<u32> = (0..random.random_range(5..10)).collect();
    // Columns that rise or fall throughout are also the labels of a table.
    while columns.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1) {
        columns.shuffle(random);
    }
    columns
}

fn solution_shapes(columns: &[u32]) -> Vec<String> {
    let n = columns.len() as u32;
    let from_one = |separator| joined(columns.iter().map(|column| column + 1), separator);
    let each = |separator, write: &dyn Fn(u32, u32) -> String| {
        joined((0..).zip(columns).map(|(row, &column)| write(row, column)), separator)
    };
    let grid = |between, [open, queen]: [char; 2]| {
        drawn(n, between, |row, column| if columns[row as usize] == column { queen } else { open })
    };
    let run = |open: u32| if open == 0 { String::new() } else { open.to_string() };
    vec![
        joined(columns, " "),
        from_one("\n"),
        from_one(""),
        format!("[1] {}", from_one(" ")),
        format!("List({})", from_one(", ")),
        format!("letting q be [{};int(1..{n})]", from_one(", ")),
        format!("Solution 1: {}", from_one(",")),
        format!("{{\"n\": {n},\n\"columns\": {columns:?}}}"),
        format!("row = {:?};\ncol = {columns:?};", (0..n).collect::<Vec<_>>()),
        format!(",row,col\n{}", each("\n", &|row, column| format!("{row},{row},{column}"))),
        format!("S = [{}]", each(", ", &|row, column| format!("{}/{}", row + 1, column + 1))),
        each("\n", &|row, column| format!("{row} {column}")),
        each(" ", &|row, column| format!("({row}, {column})")),
        each("\n", &|row, column| format!("q[{row}] = {column}")),
        each(" ", &|row, column| format!("queen({},{})", row + 1, column + 1)),
        each("\n", &|row, column| format!("Queen at row {row}, column {column}")),
        each(" ", &|row, column| chess(n, Square::new(row, column))),
        each("/", &|_, column| format!("{}Q{}", run(column), run(n - 1 - column))),
        grid(["", "\n"], ['.', 'Q']),
        grid([",", "\n"], ['0', '1']),
        grid([" ", " "], ['0', '1']),
    ]
}

fn board(random: &mut Random) -> Board {
    let n = random.random_range(5..10);
    let mut squares: Vec<_> = (0..n * n).map(|at| Square::new(at / n, at % n)).collect();
    squares.shuffle(random);
    Board::with_squares(
        n,
        squares[..random.random_range(1..4)].to_vec(),
        squares[4..random.random_range(5..9)].to_vec(),
    )
    .unwrap()
}

fn board_shapes(board: &Board) -> Vec<String> {
    let n = board.n();
    let sets = [board.queens().collect::<Vec<_>>(), board.blocked().collect()];
    let both = |separator, write: &dyn Fn(Square) -> String| {
        sets.each_ref().map(|set| joined(set.iter().map(|&at| write(at)), separator))
    };
    let [queens, blocked] = both(", ", &|at| format!("[{at}]"));
    let [named, walls] = both(" ", &|at| chess(n, at));
    let [pairs, holes] = both("\n", &|at| at.to_string());
    let facts = joined(
        ["queen", "block"].iter().zip(&sets).flat_map(|(name, set)| set.iter().map(move |at| format!("{name}({at})."))),
        "\n",
    );
    vec![
        format!("{{\"n\": {n},\n\"queens\": [{queens}],\n\"blocked\": [{blocked}]}}"),
        format!("letting n = {n}\nletting init = [{queens}]\nletting holes = [{blocked}]"),
        format!("n = {n}\nqueens: {named}\nobstacles: {walls}"),
        format!("{n}\nQueens:\n{pairs}\nBlocked:\n{holes}"),
        format!("size({n}).\n{facts}"),
        drawn(n, [" ", "\n"], |row, column| {
            ['.', 'Q', '#'][usize::from(board.is_given(row, column)) + 2 * usize::from(board.is_blocked(row, column))]
        }),
    ]
}

fn read_board(text: &str) -> Option<Board> {
    Reader::new().base(Base::Zero).board(text.as_bytes()).ok()
}

fn inserted(text: &str, more: &str, random: &mut Random) -> String {
    let mut lines: Vec<&str> = text.split('\n').collect();
    lines.insert(random.random_range(0..=lines.len()), more);
    lines.join("\n")
}

#[test]
fn a_solution_with_words_added_reads_the_same_or_is_refused() {
    let mut random = Random::seed_from_u64(5);
    for _ in 0..300 {
        let columns = permutation(&mut random);
        for clean in solution_shapes(&columns) {
            assert_eq!(placements(&clean).expect(&clean), [Ok(columns.clone())], "{clean}");
            let titled =
                format!("{}\n{clean}\n{}", WORDS[..4].choose(&mut random).unwrap(), WORDS.choose(&mut random).unwrap());
            assert_eq!(placements(&titled).expect(&titled), [Ok(columns.clone())], "{titled}");
            let text = inserted(&titled, WORDS.choose(&mut random).unwrap(), &mut random);
            assert!(placements(&text).ok().is_none_or(|read| read == [Ok(columns.clone())]), "{text}");
        }
    }
}

#[test]
fn a_board_with_words_added_reads_the_same_or_is_refused() {
    let mut random = Random::seed_from_u64(6);
    for _ in 0..1000 {
        let board = board(&mut random);
        for clean in board_shapes(&board) {
            assert_eq!(read_board(&clean).as_ref(), Some(&board), "{clean}");
            // A heading for blocked squares is meant to change those below it.
            let words = WORDS.iter().filter(|&&words| words != "Walls").collect::<Vec<_>>();
            let text = inserted(&clean, words.choose(&mut random).unwrap(), &mut random);
            assert!(read_board(&text).is_none_or(|read| read == board), "{text}");
        }
    }
}

#[test]
fn a_second_solution_is_never_lost() {
    let mut random = Random::seed_from_u64(7);
    for _ in 0..1000 {
        let columns = permutation(&mut random);
        let others = solution_shapes(&permutation(&mut random));
        for clean in solution_shapes(&columns) {
            // In JSON, a list of numbers in a field that is not known is passed over.
            let leads = ["other: ", "", "also ", "Solution 2: "];
            let lead = leads[usize::from(clean.starts_with('{'))..].choose(&mut random).unwrap();
            let text = inserted(&clean, &format!("{lead}{}", others.choose(&mut random).unwrap()), &mut random);
            assert!(placements(&text).ok().is_none_or(|read| read != [Ok(columns.clone())]), "{text}");
        }
    }
}

#[test]
fn another_square_of_a_board_is_never_lost() {
    let mut random = Random::seed_from_u64(8);
    for _ in 0..2000 {
        let board = board(&mut random);
        let at = Square::new(random.random_range(0..board.n()), random.random_range(0..board.n()));
        if board.is_given(at.row, at.column) || board.is_blocked(at.row, at.column) {
            continue;
        }
        let squares = [chess(board.n(), at), at.to_string(), format!("({at})"), format!("[[{at}]]")];
        for clean in board_shapes(&board) {
            let lead = ["", "put one on ", "rocks: ", "blocked: ", "queens = "].choose(&mut random).unwrap();
            let text = inserted(&clean, &format!("{lead}{}", squares.choose(&mut random).unwrap()), &mut random);
            assert!(read_board(&text).is_none_or(|read| read != board), "{text}");
        }
    }
}

/// How many squares a board constrains. A queen on a blocked square counts twice.
fn constraints(board: &Board) -> usize {
    board.queens().len() + board.blocked().len()
}

#[test]
fn one_damaged_character_never_loses_a_constraint_in_silence() {
    let mut random = Random::seed_from_u64(9);
    // An `e` is left out, since it makes `3,4` the number `3e4`.
    let characters: Vec<char> = "abcdnqxzQ0123456789 ,;:.=-_/*?!()[]{}\"'\n".chars().collect();
    let mut lost = Vec::new();
    for _ in 0..4000 {
        let board = board(&mut random);
        for clean in board_shapes(&board) {
            let at = random.random_range(0..clean.len());
            let new = characters.choose(&mut random).filter(|_| random.random_ratio(4, 5)).map(char::to_string);
            let end = at + usize::from(new.is_none() || random.random());
            let text = [&clean[..at], new.as_deref().unwrap_or_default(), &clean[end..]].concat();
            let Some(read) = read_board(&text) else { continue };
            // The damage may move one square, perhaps onto another, or overwrite a mark of a grid.
            let is_mark = !clean.contains(char::is_numeric) && ["Q", "#"].contains(&&clean[at..end]);
            let may_move = new.is_some_and(|it| it.contains(char::is_alphanumeric));
            let has_merged = may_move
                && read
                    .queens()
                    .chain(read.blocked())
                    .all(|at| board.is_given(at.row, at.column) || board.is_blocked(at.row, at.column))
                && (is_square_at(&clean, at) || is_square_at(&clean, at.saturating_sub(1)));
            let is_whole = read.queens().len() == board.queens().len() && constraints(&read) == constraints(&board);
            let is_grid = !clean.contains(char::is_numeric) && constraints(&read) >= constraints(&board);
            if !(is_whole || is_grid || (is_mark || has_merged) && constraints(&read) + 1 >= constraints(&board)) {
                lost.push(format!("{text:?} is read as {read:?}\n"));
            }
        }
    }
    assert!(lost.is_empty(), "{}", lost.concat());
}

/// Whether this byte is a digit, or the letter of a chess square.
fn is_square_at(text: &str, at: usize) -> bool {
    text.bytes().skip(at).take(2).any(|byte| byte.is_ascii_digit())
}
