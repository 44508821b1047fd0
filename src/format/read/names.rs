//! The names and headings that are known: their role, their base and their axis. A name that is not known never means queens.
//!
//! A name is taken word by word, so `blockedSquares`, `blocked_cells` and `The blocked squares are` are one name.

use crate::board::square::Base;

/// What a list of squares puts on the board.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Queen,
    /// Queens that are part of the problem, not of its solution.
    Given,
    Blocked,
    /// The pairs are CSPLib's diagonals: a number and a direction.
    Diagonal,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Row,
    Column,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Name {
    Size,
    Base,
    DiagonalCount,
    /// Squares, with the base that CSPLib fixes for this name.
    Squares(Role, Option<Base>),
    /// One of two parallel arrays, or a list of columns if it stands alone.
    Axis(Axis, Option<Role>),
    /// A solution or a board, in any shape.
    Answer,
    /// A phrase about an answer, with words that are not known: `best solution`, but also `removed queens`.
    Phrase,
    /// A variable, as a program prints its answer.
    Letter,
    /// Words that say nothing of the data, such as a type's name.
    #[default]
    Neutral,
    Unknown,
}

const BLOCKED: &str = "block blocks blocked wall walls obstacle obstacles forbidden hole holes excluded";
const GIVEN: &str = "given givens fixed preplaced initial start starting";
const QUEEN: &str = "queen queens nqueens reina reinas reine reines dame damen regine rainhas";
const ANSWER: &str = "q qs solution solutions sol sols soln answer answers ans result results res output position \
    positions pos placement placements arrangement configuration assignment permutation perm board boards chessboard \
    grid matrix data puzzle problem instance model state fen found solved success individual case example out it lösung solución \
    solucion soluzione solução решение 解";
const NEUTRAL: &str = "a an the is are be as follows at in on of and to for here n by square squares cell cells place placed no nr \
    id index unnamed my one all first final best unique exists coordinates coords csv x y letting let var val const int integer long uint list lists arraylist linkedlist array \
    arrays arraybuffer buffer ndarray np numpy vector vec seq sequence tuple deque tensor set mutable immutable \
    small static stack queue slice span collection series stream short byte usize \
    function fromlist some just ok right std c d new element point pair";
const NEGATION: &str = "not non without except avoid bad cannot never illegal banned removed attacked \
    invalid anti broken prohibited disallowed restricted unavailable unusable taboo dead closed limits keep";
const PREPOSITION: &str = "of for using by with in after from to at on via per number";

pub fn is_among(word: &str, list: &str) -> bool {
    // The first test is much the quicker, and most words fail it.
    list.contains(word) && list.split(' ').any(|known| known == word)
}

/// The words of a name, in lower case.
pub fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    // No known name is this long, and a name is looked up for each element under it.
    for c in text.chars().take(400) {
        spaced.extend((last.is_lowercase() && c.is_uppercase()).then_some(' '));
        spaced.extend(c.to_lowercase());
        last = c;
    }
    spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(String::from).collect()
}

pub fn axis(word: &str) -> Option<Axis> {
    match word {
        "row" | "rows" => Some(Axis::Row),
        "col" | "cols" | "column" | "columns" => Some(Axis::Column),
        _ => None,
    }
}

/// The axis of one number. As on a screen, `x` is the column.
pub fn coordinate(word: &str) -> Option<Axis> {
    match word.to_lowercase().as_str() {
        "row" | "r" | "y" | "rank" => Some(Axis::Row),
        "col" | "column" | "c" | "x" | "file" => Some(Axis::Column),
        _ => None,
    }
}

/// Whether a text speaks of blocked squares or of queens in so many words.
pub fn subject(text: &str) -> Option<Role> {
    let words = words(text);
    let has = |list| words.iter().any(|word| is_among(word, list));
    (has(QUEEN) || has("given givens preplaced init")).then_some(Role::Queen).or(has(BLOCKED).then_some(Role::Blocked))
}

/// The role that some word of a text speaks of, whatever the others say.
pub fn mentioned(text: &str) -> Option<Role> {
    let words = words(text);
    let has = |list| words.iter().any(|word| is_among(word, list));
    (has(BLOCKED) || has(NEGATION)).then_some(Role::Blocked).or((has(QUEEN) || has(GIVEN)).then_some(Role::Queen))
}

impl Name {
    pub fn of(text: &str) -> Name {
        // These come on every line of a long run of JSON.
        match text {
            "" => Name::Neutral,
            "n" => Name::Size,
            "columns" => Name::Axis(Axis::Column, None),
            "base" => Name::Base,
            "queens" => Name::Squares(Role::Queen, None),
            "given" => Name::Squares(Role::Given, None),
            "blocked" => Name::Squares(Role::Blocked, None),
            _ => Name::of_words(&words(text)),
        }
    }

    fn of_words(words: &[String]) -> Name {
        let declared = words.iter().skip_while(|word| is_among(word, "letting let int const var param"));
        match declared.filter(|word| *word != "be").map(String::as_str).collect::<String>().as_str() {
            "n" | "size" | "boardsize" | "boardn" => return Name::Size,
            "base" | "indexbase" => return Name::Base,
            "numdiags" => return Name::DiagonalCount,
            "init" => return Name::Squares(Role::Given, Some(Base::Zero)),
            "blocks" => return Name::Squares(Role::Blocked, Some(Base::One)),
            "diags" => return Name::Squares(Role::Diagonal, Some(Base::Zero)),
            "preplaced" | "preplacedqueens" => return Name::Squares(Role::Given, None),
            "xy" => return Name::Neutral,
            // Such a name will do for a solution. On a board, its squares may as well be blocked.
            "x" | "square" | "squares" | "cell" | "cells" | "test" | "run" | "input" => return Name::Phrase,
            // In front of data, `walls` may be edges between squares. Only as a heading does it block them.
            "walls" => return Name::Unknown,
            letter if letter.len() == 1 && !is_among(letter, "q c") => return Name::Letter,
            _ => {}
        }
        let has = |list| words.iter().any(|word| is_among(word, list));
        let says_no = has(NEGATION) || words.len() > 1 && words[0] == "no" && axis(&words[1]).is_none();
        // "Blocked queens" names the puzzle, and "queens forbidden" could be either.
        if says_no || has(BLOCKED) && (has(QUEEN) || has(GIVEN)) {
            return Name::Unknown;
        }
        let is_subject = |word: &str| is_among(word, QUEEN) || is_among(word, ANSWER) || axis(word).is_some();
        let is_known =
            |word: &String| is_subject(word) || [BLOCKED, GIVEN, NEUTRAL].iter().any(|list| is_among(word, list));
        if !words.iter().all(is_known) {
            // The subject comes before the first preposition: `solution by backtracking`, but `number of solutions`.
            let lead = words.iter().take_while(|word| !is_among(word, PREPOSITION));
            let subject = lead.filter(|word| !is_among(word, NEUTRAL)).last();
            let is_phrase = subject.is_some_and(|word| is_subject(word) && axis(word).is_none()) && !has(BLOCKED);
            return if is_phrase { Name::Phrase } else { Name::Unknown };
        }
        let roles = [(BLOCKED, Role::Blocked), (GIVEN, Role::Given), (QUEEN, Role::Queen)];
        let role = roles.into_iter().find(|(list, _)| has(list)).map(|(_, role)| role);
        match (&words.iter().filter_map(|word| axis(word)).collect::<Vec<_>>()[..], role) {
            (&[axis], _) => Name::Axis(axis, role),
            (_, Some(role)) => Name::Squares(role, None),
            _ if has(ANSWER) => Name::Answer,
            _ => Name::Neutral,
        }
    }

    /// The role that the name gives to its data, if it gives one.
    pub fn role(self) -> Option<Role> {
        match self {
            Name::Squares(role, _) => Some(role),
            Name::Axis(_, role) => role,
            Name::Answer | Name::Phrase | Name::Letter => Some(Role::Queen),
            _ => None,
        }
    }

    /// The base that CSPLib gives this name.
    pub fn base(self) -> Option<Base> {
        if let Name::Squares(_, base) = self { base } else { None }
    }

    /// The place of a field in an object: the board comes before the solution that is checked against it.
    pub fn rank(self) -> u8 {
        match self {
            Name::Size | Name::Base | Name::DiagonalCount => 0,
            _ if self.role().is_some_and(|role| role != Role::Queen) => 1,
            _ => 2,
        }
    }

    /// Whether data may stand under the name. On a board, only a name known in full makes squares queens.
    pub fn admits(self, is_board: bool, are_squares: bool) -> bool {
        match self {
            Name::Squares(..) | Name::Axis(..) | Name::Answer | Name::Neutral => true,
            Name::Phrase => !(is_board && are_squares),
            Name::Letter => !is_board,
            Name::Size | Name::Base | Name::DiagonalCount | Name::Unknown => false,
        }
    }
}

/// Whether an array of this name, given element by element, holds the queens.
pub fn is_array_of_queens(text: &str) -> bool {
    text.eq_ignore_ascii_case("x")
        || matches!(
            Name::of(text),
            Name::Answer | Name::Squares(Role::Queen, _) | Name::Axis(_, None | Some(Role::Queen))
        )
}

/// The message for data under `name`, which is in quotes.
pub fn unknown(name: &str) -> String {
    format!(
        "{name} is not a known name, so its data could be queens or blocked squares, or neither: \
         call it `queens`, `given`, `blocked`, `columns`, `solution` or `board`"
    )
}
