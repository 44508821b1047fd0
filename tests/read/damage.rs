//! Seeded damage to valid text in each format: one character, or one line inserted, dropped or repeated. The result is
//! a refusal, or what the damaged text really says.
//!
//! What it says is worked out here by plain means that share nothing with the reader. They take the words and the
//! numbers of a text, whatever its punctuation, and give up on any word that the clean text could not have.

use n_queens::format::Reader;
use n_queens::{Board, Square};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::{joined, verdict};

/// A size, queens and blocked squares, from 0. A solution has no blocked squares.
type Said = (u32, Vec<Square>, Vec<Square>);
type Oracle = fn(&str) -> Option<Vec<Said>>;

fn damaged(text: &str, random: &mut Random) -> String {
    let mut lines: Vec<&str> = text.split('\n').collect();
    let line = random.random_range(0..lines.len());
    let strangers =
        ["", "# a remark", "Some words", "rocks: b2", "3", "2,3", "b2", "0 2 1 3 4", ". Q . . .", "]", "-----"];
    match random.random_range(0..8) {
        0 => lines.insert(line + random.random_range(0..2), strangers.choose(random).unwrap()),
        1 => _ = lines.remove(line),
        2 => lines.insert(line, lines[line]),
        _ => {
            // An `e` would make `3,4` the number `3e4`, and `%` or `$` a comment of the rest of the line.
            let new = *b"abcdnqxzQ0123456789 ,;:.=-/*?!#()[]{}\"'\n\t|".choose(random).unwrap();
            let at = random.random_range(0..text.len());
            let (new, end) = [(Some(new), at), (Some(new), at + 1), (None, at + 1)][random.random_range(0..3)];
            return format!("{}{}{}", &text[..at], String::from_iter(new.map(char::from)), &text[end..]);
        }
    }
    lines.join("\n")
}

/// The lines that are not comments, and not the title that the damage may have put on top.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let is_grid = ["..", ". .", "0,0,0"].iter().any(|marks| text.contains(marks));
    let is_row = move |line: &str| is_grid && line.chars().all(|c| "#.Qq01- ,|\t'\"()[]".contains(c));
    let is_comment = move |line: &str| line.trim_start().starts_with('#') && !is_row(line);
    let text = text.strip_prefix("Some words\n").unwrap_or(text);
    text.lines().filter(move |line| !is_comment(line))
}

/// Runs of letters and digits, and `-1`. `3.0` is 3, and a comment may follow the data.
fn words(line: &str) -> Vec<String> {
    let is_remark = |rest: &str| rest.trim_start().chars().take_while(char::is_ascii_alphabetic).count() > 1;
    let data = line.split_once('#').filter(|(_, rest)| is_remark(rest)).map_or(line, |(data, _)| data);
    let words = data.split(|c: char| !c.is_alphanumeric() && !"-.".contains(c));
    let words = words.map(|word| word.trim_matches('.').trim_end_matches(".0").to_lowercase());
    words.filter(|word| word.contains(char::is_alphanumeric)).collect()
}

fn said(n: u32, mut queens: Vec<Square>, mut blocked: Vec<Square>) -> Said {
    for squares in [&mut queens, &mut blocked] {
        squares.sort();
        squares.dedup();
    }
    (n, queens, blocked)
}

fn of_columns(words: &[String]) -> Option<Said> {
    let columns: Vec<i64> = words.iter().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let queens = (0..).zip(&columns).filter(|(_, column)| **column >= 0).map(|(row, &it)| Square::new(row, it as u32));
    Some(said(columns.len() as u32, queens.collect(), Vec::new()))
}

/// A list on each line, after a label or none. A lone number is the size of the list below it.
fn list_a_line(text: &str) -> Option<Vec<Said>> {
    let is_numbered = |line: &str| {
        [". ", ") ", ": "].iter().any(|sign| line.trim_start().get(1..3) == Some(sign)) && !line.contains('-')
    };
    let is_label = |line: &str| line.to_lowercase().contains("solution") || is_numbered(line);
    let lists = lines(text).map(|line| {
        words(if is_label(line) {
            line.split_once(if is_numbered(line) { &[':', '.', ')'][..] } else { &[':', '='] }).unwrap_or_default().1
        } else {
            line
        })
    });
    lists.filter(|words| words.len() > 1).map(|words| of_columns(&words)).collect()
}

fn list_down_the_page(text: &str) -> Option<Vec<Said>> {
    Some(vec![of_columns(&lines(text).flat_map(words).collect::<Vec<_>>())?])
}

fn lists_in_brackets(text: &str) -> Option<Vec<Said>> {
    let text = joined(lines(text).map(|line| line.split("]#").next().unwrap().split("}#").next().unwrap()), " ");
    let inside = text.split(['[', '(']).skip(1).map(|list| words(list.split([']', ')']).next().unwrap()));
    inside.map(|words| of_columns(&words)).collect()
}

/// The marks of each N rows, where N is the width of the first.
fn grids(text: &str) -> Option<Vec<Said>> {
    let marks = |line: &str| -> Vec<char> { line.chars().filter(|c| !" \t,;|\"'()[]:".contains(*c)).collect() };
    let rows: Vec<Vec<char>> =
        lines(text).map(marks).filter(|row| row.len() > 1 && row.iter().any(|&c| c != '-')).collect();
    let n = rows.first()?.len();
    let squares = |grid: &[Vec<char>], marks: &str| -> Vec<Square> {
        let all = (0..n * n).filter(|at| marks.contains(grid[at / n][at % n]));
        all.map(|at| Square::new((at / n) as u32, (at % n) as u32)).collect()
    };
    let is_whole = rows.len().is_multiple_of(n)
        && rows.iter().all(|row| row.len() == n && row.iter().all(|&c| "Qq1#.0-".contains(c)));
    is_whole.then(|| rows.chunks(n).map(|grid| said(n as u32, squares(grid, "Qq1"), squares(grid, "#"))).collect())
}

fn fens(text: &str) -> Option<Vec<Said>> {
    let expanded =
        |row: &str| joined(row.to_uppercase().split('Q').map(|run| ".".repeat(run.parse().unwrap_or(0).min(99))), "Q");
    let rows = |line: &str| {
        joined(
            line.trim_matches([' ', '\t', ',', ';', '"', '\''])
                .split([' ', '\t'])
                .next()
                .unwrap()
                .split('/')
                .map(expanded),
            "\n",
        )
    };
    lines(text).filter(|line| line.contains('/')).map(|line| grids(&rows(line))?.pop()).collect()
}

/// Names, each followed by its numbers or its chess squares. Only `blocks` counts from 1.
fn named_squares(text: &str) -> Option<Vec<Said>> {
    let (mut n, mut name, mut numbers) = (None, "queens".to_string(), Vec::new());
    let mut lists: [Vec<(bool, u32, u32)>; 2] = Default::default();
    let mut is_swapped = false;
    let mut is_size = false;
    for word in lines(text).flat_map(words) {
        let list = &mut lists[usize::from(name.starts_with("block"))];
        let base = u32::from(name == "blocks");
        match (word.parse::<u32>(), word.as_bytes()) {
            (Ok(size), _) if std::mem::take(&mut is_size) => n = Some(size),
            (_, b"n" | b"size") => is_size = true,
            (Ok(number), _) => match numbers.pop() {
                Some(first) if is_swapped => list.push((false, number, first)),
                Some(first) => list.push((false, u32::checked_sub(first, base)?, number.checked_sub(base)?)),
                None => numbers.push(number),
            },
            (_, [file @ b'a'..=b'z', b'1'..=b'9', ..]) => {
                for square in word.as_bytes().chunks(2) {
                    list.push((
                        true,
                        u32::from(square.get(1)?.checked_sub(b'0')?),
                        u32::from(square[0].checked_sub(b'a').filter(|_| file.is_ascii())?),
                    ));
                }
            }
            (_, b"letting" | b"row") => {}
            (_, b"col") => is_swapped = true,
            (_, b"queens" | b"queen" | b"init" | b"blocked" | b"block" | b"blocks") if numbers.is_empty() => {
                name = word
            }
            _ => return None,
        }
    }
    let n = n?;
    let square = |&(is_chess, row, column): &(bool, u32, u32)| {
        Square::new(if is_chess { n.wrapping_sub(row) } else { row }, column)
    };
    let [queens, blocked] = lists.map(|list| list.iter().map(square).collect());
    numbers.is_empty().then(|| vec![said(n, queens, blocked)])
}

/// The true variables of a SAT solver's answer for a board of 6 rows.
fn variables(text: &str) -> Option<Vec<Said>> {
    let values = lines(text).filter(|line| !line.trim_start().starts_with(['c', 'd', 's'])).flat_map(words);
    let numbers = values.filter(|word| word != "v").map(|word| word.replace('x', "").parse::<i64>().ok());
    let numbers: Vec<i64> = numbers.collect::<Option<_>>()?;
    let queens = |set: &[i64]| {
        set.iter()
            .filter(|it| (1..=36).contains(*it))
            .map(|&it| Square::new((it as u32 - 1) / 6, (it as u32 - 1) % 6))
            .collect()
    };
    Some(numbers.split_inclusive(|&number| number == 0).map(|set| said(6, queens(set), Vec::new())).collect())
}

fn drawn(n: u32, separator: &str, mark: impl Fn(u32, u32) -> char) -> String {
    joined((0..n).map(|row| joined((0..n).map(|column| mark(row, column)), separator)), "\n")
}

fn fen(grid: &str) -> String {
    let run = |open: &str| if open.is_empty() { String::new() } else { open.len().to_string() };
    joined(grid.lines().map(|row| joined(row.split('Q').map(run), "Q")), "/")
}

fn solution_texts(solutions: &[Vec<u32>]) -> Vec<(String, Oracle)> {
    let each = |between, write: &dyn Fn(usize, &Vec<u32>) -> String| {
        joined((1..).zip(solutions).map(|(at, it)| write(at, it)), between)
    };
    let grid = |columns: &[u32], separator, [open, queen]: [char; 2]| {
        drawn(6, separator, |row, column| if columns[row as usize] == column { queen } else { open })
    };
    let value = |at: u32| format!("{}{}", if solutions[0][at as usize / 6] == at % 6 { "" } else { "-" }, at + 1);
    vec![
        (each("\n", &|_, columns| joined(columns, " ")), list_a_line),
        (each("\n", &|_, columns| joined(columns, ",")), list_a_line),
        (each("\n", &|at, columns| format!("Solution {at}: {}", joined(columns, " "))), list_a_line),
        (each("\n", &|at, columns| format!("Solution {at}:\n{}", joined(columns, " "))), list_a_line),
        (joined(&solutions[0], "\n"), list_down_the_page),
        (each("\n", &|_, columns| format!("{columns:?}")), lists_in_brackets),
        (each("\n", &|_, columns| format!("q = {columns:?};\n----------")), lists_in_brackets),
        (each("\n", &|_, columns| format!("{{\"n\": 6, \"columns\": {columns:?}}}")), lists_in_brackets),
        (each("\n\n", &|_, columns| grid(columns, " ", ['.', 'Q'])), grids),
        (each("\n\n", &|_, columns| grid(columns, "", ['.', 'Q'])), grids),
        (each("\n\n", &|_, columns| grid(columns, ",", ['0', '1'])), grids),
        (each("\n", &|_, columns| fen(&grid(columns, "", ['.', 'Q']))), fens),
        (
            format!(
                "c a log\ns SATISFIABLE\nv {}\nv {} 0",
                joined((0..18).map(value), " "),
                joined((18..36).map(value), " ")
            ),
            variables,
        ),
    ]
}

fn board_texts(board: &Board) -> Vec<(String, Oracle)> {
    let n = board.n();
    let sets = [board.queens().collect::<Vec<_>>(), board.blocked().collect()];
    let both = |separator, write: &dyn Fn(Square) -> String| {
        sets.each_ref().map(|set| joined(set.iter().map(|&at| write(at)), separator))
    };
    let [queens, blocked] = both(", ", &|at| format!("[{}, {}]", at.row, at.column));
    let [_, blocks] = both(",\n", &|at| format!("[{},{}]", at.row + 1, at.column + 1));
    let [named, walls] = both(" ", &|at| format!("{}{}", char::from(b'a' + at.column as u8), n - at.row));
    let [pairs, holes] = both("\n", &|at| at.to_string());
    let [swapped, _] = both("\n", &|at| format!("{},{}", at.column, at.row));
    let [placed, _] = both("\n", &|at| format!("queen({at})."));
    let [_, barred] = both("\n", &|at| format!("block({at})."));
    let mark = |row, column| {
        ['.', 'Q', '#'][usize::from(board.is_given(row, column)) + 2 * usize::from(board.is_blocked(row, column))]
    };
    let column = |row| board.queens().find(|queen| queen.row == row).map_or(-1, |queen| i64::from(queen.column));
    vec![
        (format!("{{\"n\": {n},\n\"queens\": [{queens}],\n\"blocked\": [{blocked}]}}"), named_squares),
        (format!("letting n = {n}\nletting init = [{queens}]"), named_squares),
        (format!("letting blocks = [{blocks}]\nletting n = {n}"), named_squares),
        (format!("blocked: {walls}\nqueens: {named}\nn = {n}"), named_squares),
        (format!("n = {n}\nQueens:\n{pairs}\nBlocked:\n{holes}"), named_squares),
        (format!("Blocked:\n{holes}\nn = {n}"), named_squares),
        (format!("col,row\n{swapped}\nn = {n}"), named_squares),
        (format!("{barred}\n{placed}\nsize({n})."), named_squares),
        (drawn(n, " ", mark), grids),
        (drawn(n, "", mark), grids),
        (fen(&drawn(n, "", mark).replace('#', ".")), fens),
        (joined((0..n).map(column), " "), list_a_line),
    ]
}

/// Reads each text clean and damaged, and returns what was misread. Refusals and readings both have to be common.
fn misread(
    texts: Vec<(String, Oracle)>,
    random: &mut Random,
    read: impl Fn(&str) -> Option<Vec<Said>>,
    relevant: impl Fn(Vec<Said>) -> Vec<Said>,
) -> Vec<String> {
    let mut wrong = Vec::new();
    let mut refused = 0;
    for (clean, says) in &texts {
        let expected = says(clean).expect(clean);
        assert_eq!(read(clean).as_ref(), Some(&expected), "{clean}");
        for text in (0..100).map(|_| damaged(clean, random)) {
            match read(&text) {
                None => refused += 1,
                Some(found) if says(&text).map_or(expected.clone(), &relevant) == found => {}
                // A first line that has become a list picks that format.
                Some(found)
                    if text.lines().next() != clean.lines().next() && list_a_line(&text).as_ref() == Some(&found) => {}
                Some(found) => wrong.push(format!("{text:?} is read as {found:?}").replace("Square ", "")),
            }
        }
    }
    assert!((30..90).contains(&(refused / texts.len())), "{refused}");
    wrong
}

#[test]
fn a_damaged_solution_is_refused_or_read_as_it_stands() {
    let mut random = Random::seed_from_u64(9);
    let mut solutions: Vec<Vec<u32>> = n_queens::solutions(6).unwrap().map(|it| it.unwrap().into()).collect();
    let read = |text: &str| {
        let is_answer = text.contains("\nv ");
        let reader = Reader::new().base(n_queens::Base::Zero);
        let reader = if is_answer { reader.model_size(6) } else { reader };
        let all: Vec<_> = reader.placements(text.as_bytes()).collect::<Result<_, _>>().ok()?;
        let queens = |it: n_queens::format::Placement| match it.columns {
            Ok(columns) => Some(said(it.n, (0..).zip(columns).map(Square::from).collect(), Vec::new())),
            Err(n_queens::Violation::WrongSize { .. }) => None,
            Err(_) => Some(said(it.n, it.squares, Vec::new())),
        };
        (is_answer || verdict(text).is_ok()).then(|| all.into_iter().map(queens).collect())?
    };
    let mut wrong = Vec::new();
    for _ in 0..100 {
        solutions.shuffle(&mut random);
        let only_queens = |all: Vec<Said>| all.into_iter().map(|(n, queens, _)| (n, queens, Vec::new())).collect();
        wrong.extend(misread(solution_texts(&solutions[..2]), &mut random, read, only_queens));
    }
    assert!(wrong.is_empty(), "{} misread:\n{}", wrong.len(), wrong.join("\n"));
}

#[test]
fn a_damaged_board_is_refused_or_read_as_it_stands() {
    let mut random = Random::seed_from_u64(10);
    let read = |text: &str| {
        let reader = if text.contains("blocks") { Reader::new() } else { Reader::new().base(n_queens::Base::Zero) };
        let board = reader.board(text.as_bytes()).ok()?;
        Some(vec![said(board.n(), board.queens().collect(), board.blocked().collect())])
    };
    let mut wrong = Vec::new();
    for _ in 0..100 {
        let n = random.random_range(5..10);
        let mut columns: Vec<u32> = (0..n).collect();
        columns.shuffle(&mut random);
        let mut squares: Vec<Square> = (0..).zip(columns).map(Square::from).collect();
        squares.shuffle(&mut random);
        let board = Board::with_squares(n, squares[..2].to_vec(), squares[2..].to_vec()).unwrap();
        wrong.extend(misread(board_texts(&board), &mut random, read, |all| all));
    }
    assert!(wrong.is_empty(), "{} misread:\n{}", wrong.len(), wrong.join("\n"));
}
